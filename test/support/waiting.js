import { expect } from 'vitest';
import { withHost } from '../../src/run/host.ts';
import { typistOf } from '../../src/run/types.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { NIM_SPEC, ROOT } from './nim.js';
import { python, replay } from './replay.js';

/** What a correct program does that makes it hard to tell when it waits, its source, its input and its transcript. */
export const HABITS = [
  ['starts with 4 s asleep', 'import time; time.sleep(4); print(input("n? "))', [1], 'n? 1\n1'],
  [
    'pauses after half a line',
    'import time; print("Your ", end="", flush=True); time.sleep(1); print(input("n? "))',
    [1],
    'Your n? 1\n1',
  ],
  ['computes before it asks', 'sum(range(20_000_000)); print(input())', [1], '1\n1'],
  ['has no prompt', 'a = input(); b = input(); print(a + b)', [1, 2], '1\n2\n12'],
  ['reads two values from a line', 'a, b = input("Pick 1 or 2: ").split(); print(b)', ['1 2'], 'Pick 1 or 2: 1 2\n2'],
  [
    'takes a bare Enter and a tab',
    'print(repr(input("? ")), repr(input("? ")))',
    ['', 'a\tb'],
    "?\n? a\tb\n'' 'a\\tb'",
  ],
  ['reads to the end of its input', 'import sys; print(len(sys.stdin.read().split()))', ['a b', 'c'], 'a b\nc\n3'],
  ['reads a line of 10,000 characters', 'print(len(input()))', ['é'.repeat(10_000)], `${'é'.repeat(10_000)}\n10000`],
  ['pauses before it ends', 'import time; input("? "); time.sleep(0.6); print("bye")', [1], '? 1\nbye'],
  ['writes to stderr too', 'import sys; print("a"); print("b", file=sys.stderr); print("c")', [], 'a\nb\nc'],
];

/** It runs no start-up hook, and so stands for the languages whose waiting is guessed. */
export const unhooked = (source) => ['python3', '-I', '-u', '-c', source];

export async function expectToPass(driver, [, source, input, expected], command = python) {
  const { verdict, message, transcript } = await replay(command(source), { input, expect: expected }, { driver });
  expect(verdict, `${message} ${transcript}`).toBe('passed');
}

export async function expectIdenticalRuns(count) {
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
    Promise.all(Array.from({ length: count }, () => host.run(request))),
  );
  expect([...new Set(runs.map((run) => run.transcript))]).toEqual([transcript.text]);
  expect(runs.filter((run) => run.guessed)).toEqual([]);
}
