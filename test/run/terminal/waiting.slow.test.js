import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { withHost } from '../../../src/run/host.ts';
import { allNeed } from '../../support/needs.js';
import { replay } from '../../support/replay.js';
import { expectIdenticalRuns, expectToPass, HABITS, unhooked } from '../../support/waiting.js';

allNeed('python3', 'linux');

describe.concurrent.each(['auto', 'guess', 'no-terminal'])(
  'with --driver %s, a correct program passes when it',
  (driver) => {
    test.for(HABITS)('%s', (row) => expectToPass(driver, row));
  },
);

test('500 runs, 16 at a time, give 500 identical transcripts', () => expectIdenticalRuns(500));

describe.concurrent.each(['guess', 'no-terminal'])(
  'with --driver %s and no hook, a correct program passes when it',
  (driver) => {
    test.for(HABITS)('%s', (row) => expectToPass(driver, row, unhooked));
  },
);

test('a program that holds its output back from a pipe is an error, not a zero', async () => {
  const result = await replay(
    'read a; read b; echo "a? b? done"',
    { input: [1, 2], expect: 'a? 1\nb? 2\ndone' },
    { driver: 'no-terminal' },
  );
  expect(result).toMatchObject({ verdict: 'error', score: null });
});

test('a program that fills its pipe while we are held up is not taken to be waiting', async () => {
  const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
  let outputs = 0;
  const typist = { next: () => undefined, watch: () => outputs++ === 0 && setTimeout(() => setImmediate(stall), 15) };
  const input = { io: 'terminal', typist, end: 'waiting' };
  const limits = { ...DEFAULT_LIMITS, outputBytes: 2 ** 23 };
  const run = await withHost({ driver: 'no-terminal' }, (host) =>
    host.run({ command: 'echo; sleep 0.06; exec yes', env: {}, input, limits, folder: [] }),
  );
  expect(run.ending.kind).toBe('too-much-output');
});

test("the time that we are held up is not the program's", async () => {
  const typist = {
    next: (index) => (index < 8 ? 'x' : undefined),
    watch: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400),
  };
  const input = { io: 'terminal', typist, end: 'exit' };
  const limits = { ...DEFAULT_LIMITS, wallMs: 2000 };
  const run = await withHost({}, (host) => host.run({ command: ['cat'], env: {}, input, limits, folder: [] }));
  expect([run.ending, run.typed.length]).toEqual([{ kind: 'exited', status: 0 }, 8]);
});
