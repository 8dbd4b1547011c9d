import { expect } from 'vitest';
import { python, replay } from './replay.js';

export const ASKS = 'print(input("n? "))\n';
export const ECHO = { input: [1], expect: 'n? 1\n1\n' };

/** A verdict, what the program does to earn it, its source, and the case's keys. */
export const VERDICTS = [
  ['passed', 'is right', ASKS, {}],
  ['wrong-layout', 'differs in spaces and capitals', 'print(); print(input("N?  "))', {}],
  ['wrong-output', 'prints a wrong value', 'input("n? "); print(2)', {}],
  ['wrong-output', 'prints a line before', `print("hi")\n${ASKS}`, {}],
  ['wrong-output', 'prints a line after', `${ASKS}print("bye")`, {}],
  ['wrong-output', 'ends before any output', 'pass', {}],
  ['wrong-output', 'prints the whole transcript and reads nothing', 'print("n? 1\\n1")', {}],
  ['crashed', 'is right and then crashes', `${ASKS}raise SystemExit(3)`, {}],
  ['crashed', 'exits with 127, which is its own doing', 'raise SystemExit(127)', {}],
  ['passed', 'exits as the case says', `${ASKS}raise SystemExit(3)`, { exit: 3 }],
  ['passed', 'exits with any status', `${ASKS}raise SystemExit(3)`, { exit: 'any' }],
  ['crashed', 'dies by a signal under exit: any', `${ASKS}import os; os.abort()`, { exit: 'any' }],
  ['wants-more-input', 'asks once too often', `${ASKS}input("More? ")`, {}],
  ['wants-more-input', 'asks in a catch-all loop', `${ASKS}while True:\n try: input("More? ")\n except: pass`, {}],
  ['wants-more-input', 'asks once too often and shrugs', `${ASKS}try: input("More? ")\nexcept: pass`, {}],
  ['too-much-output', 'prints without end', `${ASKS}while True: print("x" * 99)`, {}],
  ['timed-out', 'loops in silence', `${ASKS}while True: pass`, { limits: { time: '500ms' } }],
  ['out-of-memory', 'grows without end', 'a = []\nwhile True: a.append("x" * 10**6)', { limits: { memory: '64MB' } }],
  ['out-of-memory', 'asks for the impossible', '"x" * 10**15', {}],
  [
    'passed',
    'is left waiting, as the case says',
    `${ASKS}input("More? ")`,
    { end: 'waiting', expect: 'n? 1\n1\nMore?' },
  ],
  ['wrong-output', 'ends where it should be waiting', ASKS, { end: 'waiting' }],
];

export async function expectVerdict(driver, [verdict, , source, keys]) {
  const result = await replay(python(source), { ...ECHO, ...keys }, { driver });
  expect(result.verdict, result.transcript.slice(0, 500)).toBe(verdict);
  expect(result.score).toBe(verdict === 'passed' ? 1 : 0);
}
