// The script of a worker. Each job gets an interpreter of its own, restored from a snapshot while the worker is idle.
import { loadPyodide, type PyodideAPI } from 'pyodide';
import createPyodideModule from 'pyodide/pyodide.asm.mjs';
import { runJob } from './job.ts';
import launcher from './nim_page.py';
import type { Job, Report, Runtime } from './protocol.ts';

const scope = globalThis as unknown as {
  onmessage(event: { data: Runtime | Job }): void;
  postMessage(report: Report): void;
};
let runtime: Runtime;
let spare: Promise<PyodideAPI>;

scope.onmessage = ({ data }) => {
  ('wasm' in data ? start(data) : run(data)).catch(fail);
};

function fail(error: unknown): never {
  scope.postMessage({ failure: String(error) });
  throw error;
}

async function start(given: Runtime): Promise<void> {
  runtime = given;
  // Pyodide loads its parts only by address.
  globalThis.fetch = async () => new Response(runtime.library);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: runtime.wasm,
    // Pyodide would only log a failure, and then wait for ever.
    instance: await WebAssembly.instantiate(runtime.wasm, imports).catch(fail),
  });
  if (!runtime.snapshot) {
    const first = await load({ _makeSnapshot: true });
    first.FS.writeFile('/lib/nim_page.py', launcher);
    first.runPython('import sys; sys.path.append("/lib"); import nim_page; sys.path.pop()');
    runtime.snapshot = first.makeMemorySnapshot();
    scope.postMessage({ snapshot: runtime.snapshot });
  }
  await prepare();
}

async function run(job: Job): Promise<void> {
  runJob(await spare, job, runtime.compiled, (report) => scope.postMessage(report));
  await prepare();
}

async function prepare(): Promise<void> {
  spare = load({ _loadSnapshot: runtime.snapshot });
  await spare;
  scope.postMessage({ isReady: true });
}

function load(options: object): Promise<PyodideAPI> {
  return loadPyodide({
    indexURL: 'https://page.invalid/',
    lockFileContents: LOCK_FILE,
    createPyodideModule,
    env: { PYTHONHASHSEED: '0', PYTHONINSPECT: '' },
    jsglobals: {},
    ...options,
  });
}

/** Pyodide's own, without its packages. The build puts it in. */
declare const LOCK_FILE: string;
