// Runs the reference in the page's own Python, to find the cases that right work would fail there. Pyodide under Node
// is no sandbox, so nothing but the teacher's own code ever comes here.
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { inDist } from '../../base/package.ts';
import { submissionRules } from '../../grade/grader.ts';
import { programSource, typedIn } from '../../grade/reference/source.ts';
import { usedFiles } from '../../languages/uses.ts';
import { type Submission, submissionAt, submissionOfFiles } from '../../lms/submission/submission.ts';
import { headline } from '../../report/facts.ts';
import type { Host } from '../../run/host.ts';
import type { Spec } from '../../spec/types.ts';
import { Checking } from '../../web/checking.ts';
import type { LeftOut } from '../../web/contents.ts';
import type { StartThread } from '../../web/python/protocol.ts';
import { Python } from '../../web/python/python.ts';

const AS_IN_A_BROWSER = `
const { parentPort } = require('node:worker_threads');
Object.assign(globalThis, { self: globalThis, WorkerGlobalScope: Object, location: 'https://page.invalid/' });
globalThis.postMessage = (message) => parentPort.postMessage(message);
parentPort.on('message', (data) => onmessage({ data }));
`;

/** The cases of `forPage` that the reference of `spec` fails. `detail` is for the teacher. Undefined with no reference. */
export async function tryReference(spec: Spec, forPage: Spec, { scratch }: Host) {
  const reference = referenceOf(spec);
  if (!reference) return undefined;
  if (forPage.cases.length === 0) return [];
  const python = new Python(startThread, {
    wasm: await WebAssembly.compile(readFileSync(inDist('web/pyodide.asm.wasm'))),
    library: readFileSync(inDist('web/python_stdlib.zip')),
    compiled: new Map(),
  });
  try {
    await python.ready();
    const alone = { ...forPage, checks: [], cases: forPage.cases.map((each) => ({ ...each, needs: undefined })) };
    const { cases } = await new Checking(alone, python, scratch).check(reference);
    return cases
      .filter(({ verdict }) => verdict !== 'passed')
      .map((failure): LeftOut & { detail: string } => ({
        name: failure.name,
        why: 'Even a right program fails it in a browser’s Python.',
        detail: `For the reference, it shows: ${headline(failure)}`,
      }));
  } finally {
    python.close();
  }
}

function referenceOf(spec: Spec): Submission | undefined {
  if (spec.solution) return submissionAt(spec.solution);
  const { asked, beside = [] } = programSource(spec, submissionRules(spec)) ?? {};
  return asked && submissionOfFiles([...asked, ...usedFiles(asked, beside, typedIn(spec))]);
}

const startThread: StartThread = (hear) => {
  const worker = new Worker(AS_IN_A_BROWSER + readFileSync(inDist('web/worker.js'), 'utf8'), { eval: true });
  worker.on('message', hear).on('error', (error) => hear({ failure: String(error) }));
  return { send: (message) => worker.postMessage(message), end: () => void worker.terminate() };
};
