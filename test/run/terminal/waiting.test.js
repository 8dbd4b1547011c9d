import { describe, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { withHost } from '../../../src/run/host.ts';
import { typistOf } from '../../../src/run/types.ts';
import { loadSpec } from '../../../src/spec/load.ts';
import { allNeed } from '../../support/needs.js';
import { NIM_SPEC, ROOT } from '../../support/nim.js';
import { python, replay } from '../../support/replay.js';

allNeed('python3', 'linux');

describe.concurrent.each(['auto', 'guess', 'no-terminal'])(
  'with --driver %s, a correct program passes when it',
  (driver) => {
    test.each([
      ['starts with 4 s asleep', 'import time; time.sleep(4); print(input("n? "))', [1], 'n? 1\n1'],
      [
        'pauses after half a line',
        'import time; print("Your ", end="", flush=True); time.sleep(1); print(input("n? "))',
        [1],
        'Your n? 1\n1',
      ],
      ['computes before it asks', 'sum(range(20_000_000)); print(input())', [1], '1\n1'],
      ['has no prompt', 'a = input(); b = input(); print(a + b)', [1, 2], '1\n2\n12'],
      [
        'reads two values from a line',
        'a, b = input("Pick 1 or 2: ").split(); print(b)',
        ['1 2'],
        'Pick 1 or 2: 1 2\n2',
      ],
      [
        'takes a bare Enter and a tab',
        'print(repr(input("? ")), repr(input("? ")))',
        ['', 'a\tb'],
        "?\n? a\tb\n'' 'a\\tb'",
      ],
      ['reads to the end of its input', 'import sys; print(len(sys.stdin.read().split()))', ['a b', 'c'], 'a b\nc\n3'],
      [
        'reads a line of 10,000 characters',
        'print(len(input()))',
        ['é'.repeat(10_000)],
        `${'é'.repeat(10_000)}\n10000`,
      ],
      ['pauses before it ends', 'import time; input("? "); time.sleep(0.6); print("bye")', [1], '? 1\nbye'],
      ['writes to stderr too', 'import sys; print("a"); print("b", file=sys.stderr); print("c")', [], 'a\nb\nc'],
    ])('%s', async (_, source, input, expected) => {
      const { verdict, message, transcript } = await replay(python(source), { input, expect: expected }, { driver });
      expect(verdict, `${message} ${transcript}`).toBe('passed');
    });
  },
);

describe.concurrent('the kernel is asked about', () => {
  const late = 'import sys, time, select, selectors, threading; time.sleep(0.3); print("n? ", end="", flush=True)\n';
  test.each([
    ['select', `${late}select.select([0], [], []); print(input())`],
    ['poll', `${late}p = select.poll(); p.register(0, select.POLLIN); p.poll(); print(input())`],
    ['epoll', `${late}p = select.epoll(); p.register(0, select.EPOLLIN); p.poll(); print(input())`],
    ['/dev/tty', `${late}print(open("/dev/tty").readline())`],
    ['a thread', `${late}t = threading.Thread(target=lambda: print(input())); t.start(); t.join()`],
    [
      'a reader beside a long sleeper',
      `${late}threading.Thread(target=time.sleep, args=(999,), daemon=True).start(); print(input())`,
    ],
    ['a child process', `${late}import os; os.system("head -n 1")`],
  ])('%s', async (_, source) => {
    expect(await replay(python(source), { input: [7], expect: 'n? 7\n7' })).toMatchObject({
      verdict: 'passed',
      guessed: false,
    });
  });

  test('a password, which is not echoed', async () => {
    const result = await replay(python('import getpass; print(len(getpass.getpass("Key: ")))'), {
      input: ['secret'],
      expect: 'Key:\n6',
    });
    expect(result).toMatchObject({ verdict: 'passed', guessed: false });
  });

  test('a Node program that listens while a timer has yet to print the prompt', async () => {
    const source =
      'process.stdin.once("data", () => process.exit()); setTimeout(() => process.stdout.write("n? "), 700)';
    expect(await replay(['node', '-e', source], { input: [7], expect: 'n? 7' })).toMatchObject({ verdict: 'passed' });
  });
});

test('a program that holds its output back from a pipe is an error, not a zero', async () => {
  const source = 'import sys; sys.stdin.readline(); sys.stdin.readline(); print("a? b? done")';
  const result = await replay(python(source), { input: [1, 2], expect: 'a? 1\nb? 2\ndone' }, { driver: 'no-terminal' });
  expect(result).toMatchObject({ verdict: 'error', score: null });
});

test('500 runs, 16 at a time, give 500 identical transcripts', { timeout: 600_000 }, async () => {
  const { input, limits, transcript } = loadSpec(NIM_SPEC).cases[3];
  const command = ['/usr/bin/python3', `${ROOT}/examples/class/correct/proj02.py`];
  const request = {
    command,
    env: {},
    limits,
    folder: ROOT,
    input: { io: 'terminal', typist: typistOf(input), end: 'exit' },
  };
  const runs = await withHost({ jobs: 16 }, (host) =>
    Promise.all(Array.from({ length: 500 }, () => host.run(request))),
  );
  expect([...new Set(runs.map((run) => run.transcript))]).toEqual([transcript.text]);
  expect(runs.filter((run) => run.guessed)).toEqual([]);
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
