// One run of Python in a worker: its files, its terminal or pipes, its clock and its limits.
import type { PyodideAPI } from 'pyodide';
import { draw } from '../../base/random.ts';
import { attachStreams } from './devices.ts';
import type { End, Files, Happening, Job, Report } from './protocol.ts';

/** Python in WebAssembly is up to this many times slower, and a program must not lose by it. */
const SLOWNESS = 3;

const COMPILED = '/lib/compiled';
// A longer gap between two looks is taken for time in which another program had the processor.
const LONGEST_GAP_MS = 2;
const STEPS_A_LOOK = 8;
// What is not yet sent is lost if the worker has to be ended, but a message for each line of a flood would take long.
const SENT_AT_ONCE = 2000;
const BATCH_MS = 20;
const STOP = new Error('The run is over.');

const realNow = performance.now.bind(performance);
const realDate = Date.now;

export function runJob(python: PyodideAPI, job: Job, compiled: Files, send: (report: Report) => void): void {
  const { FS } = python;
  const { limits, root } = job;
  const folder = `${root}/work`;
  // biome-ignore lint/suspicious/noExplicitAny: Emscripten's module has no types.
  const core = (python as any)._module;
  const pending: Happening[] = [];
  let [count, sentAt, sleptMs, isOver] = [0, 0, 0, false];
  const flush = () => {
    if (pending.length > 0) send({ happenings: pending.splice(0) });
    sentAt = realNow();
  };
  const note = (happening: Happening) => {
    if (isOver) return;
    pending.push(happening);
    if (count++ < SENT_AT_ONCE) flush();
  };
  const end = (ending: End['ending'], isStuck = false) => {
    if (isOver) return;
    flush();
    isOver = true;
    send({ end: { ending, isStuck, files: job.keepsFiles ? filesBelow(FS, root, '', new Map()) : undefined } });
  };
  // Python cannot catch what is thrown through it, as it could an exception of its own.
  const stop = (ending: End['ending']): never => {
    end(ending);
    throw STOP;
  };

  for (const each of [folder, `${root}/home`, COMPILED]) FS.mkdirTree(each);
  for (const [name, bytes] of compiled) FS.writeFile(`${COMPILED}/${name}`, bytes);
  for (const [name, bytes] of job.files) {
    FS.mkdirTree(`${root}/${name.replace(/[^/]*$/, '')}`);
    if (!name.endsWith('/')) FS.writeFile(`${root}/${name}`, bytes);
  }
  const { args, env, keepsFiles } = job;
  FS.writeFile('/lib/job.json', JSON.stringify({ args, env, keepsFiles, folder }));
  attachStreams(FS, job, note, stop, (message) => {
    if (message.kind === 'exit') stop({ kind: 'exited', status: message.status });
    else if (message.kind === 'lack') note(message);
    else if (message.kind === 'sleep') {
      sleptMs += message.ms;
      if (sleptMs > limits.wallMs) stop({ kind: 'timed-out', clock: 'wall' });
    } else {
      const bytes = FS.readFile(`${COMPILED}/${message.name}`);
      compiled.set(message.name, bytes);
      note({ ...message, bytes });
    }
  });

  // A sleep moves the clock on, and takes no time.
  performance.now = () => realNow() + sleptMs;
  Date.now = () => realDate() + Math.round(sleptMs);
  let drawn = { value: 0, seed: job.seed };
  crypto.getRandomValues = (view) => {
    const bytes = view as unknown as Uint8Array;
    for (const at of bytes.keys()) {
      drawn = draw(drawn.seed, 256);
      bytes[at] = drawn.value;
    }
    return view;
  };

  let [steps, usedMs, lookedAt] = [0, 0, realNow()];
  const look = () => {
    const now = realNow();
    usedMs += Math.min(now - lookedAt, LONGEST_GAP_MS);
    lookedAt = now;
    if (now - sentAt > BATCH_MS) flush();
    if (usedMs > SLOWNESS * limits.timeMs) end({ kind: 'timed-out', clock: 'cpu' }, true);
    if (core.HEAP8.length > limits.memoryBytes) end({ kind: 'out-of-memory' }, true);
  };
  // Python reads this every few steps, to learn of a Ctrl-C. Nothing else lets us in while it runs.
  const signals = Object.defineProperty({}, 0, {
    get() {
      if (++steps % STEPS_A_LOOK === 0) look();
      return 0;
    },
    set() {},
  });
  python.setInterruptBuffer(signals as Int32Array);

  try {
    core._PyRun_SimpleString(core.stringToNewUTF8('__import__("sys").modules.pop("nim_page").main()'));
    end({ kind: 'error', reason: "The page's Python ended without saying how." });
  } catch (error) {
    // Chromium and Safari throw the one, and Firefox the other.
    if (error instanceof RangeError || (error as Error).name === 'InternalError') {
      note({ kind: 'lack', lack: { kind: 'stack' } });
    }
    end({ kind: 'error', reason: `The page's Python failed: ${error}.` });
  }
}

function filesBelow(FS: PyodideAPI['FS'], root: string, prefix: string, files: Files): Files {
  for (const child of FS.readdir(`${root}/${prefix}`)) {
    if (child === '.' || child === '..') continue;
    const name = prefix + child;
    const { mode } = FS.lstat(`${root}/${name}`);
    FS.chmod(`${root}/${name}`, 0o755, true);
    if (FS.isDir(mode)) filesBelow(FS, root, `${name}/`, files.set(`${name}/`, new Uint8Array()));
    else if (FS.isFile(mode)) files.set(name, FS.readFile(`${root}/${name}`));
  }
  return files;
}
