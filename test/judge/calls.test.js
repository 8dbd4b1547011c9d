import { expect, test } from 'vitest';
import { reviseCalls } from '../../src/author/update/revise-calls.ts';
import { nearestInWords } from '../../src/judge/call-faults.ts';
import { judge } from '../../src/judge/judge.ts';
import { caseWith, runWith } from '../support/cases.js';

/** Each call is what it printed, and the literal that it returned. */
function runOf(made, written = {}) {
  const calls = made.map(([printed, literal]) => ({ printed, typed: [], result: { kind: 'returned', literal } }));
  return runWith('', { report: { calls: new Map(calls.entries()), skipped: [] }, written });
}

const returning = (...literals) => runOf(literals.map((literal) => ['', literal]));
const callsCase = (calls, keys) => caseWith({ module: 'lab.py', calls, ...keys });

test.each([
  ['{{=id}}', '17', '17', 'passed'],
  ['{{=id}}', '17', '18', 'wrong-output'],
  ["'no. {{=id}}'", "'no. a'", "'no. a'", 'passed'],
  ["'no. {{=id}}'", "'no. a'", "'no. b'", 'wrong-output'],
  ['"{{=id}}"', "'a'", "'a'", 'passed'],
  ['"{{=id}}"', "'a'", "'b'", 'wrong-output'],
  ['[1, {{=id}}]', '[1, 5]', '[1, 5]', 'passed'],
  ['[1, {{=id}}]', '[1, 5]', '[1, 6]', 'wrong-output'],
])('where two calls must both return %s, %s and %s is %s', (value, first, second, verdict) => {
  const testCase = callsCase(`>>> f()\n=> ${value}\n>>> g()\n=> ${value}\n`);
  expect(judge(testCase, returning(first, second)).verdict).toBe(verdict);
});

test('a name stands for one word in what calls print, return and write', () => {
  const testCase = callsCase('>>> f()\nOpened {{=id}}\n>>> g()\n=> {{=id}}\n', { writes: { log: 'id {{=id}}\n' } });
  const passed = (returned, log) => {
    const made = [
      ['Opened 7\n', 'None'],
      ['', returned],
    ];
    return judge(testCase, runOf(made, { log })).parts.map((part) => part.passed);
  };
  expect(passed('7', 'id 7\n')).toEqual([true, true, true]);
  expect(passed('8', 'id 7\n')).toEqual([true, false, true]);
  expect(passed('7', 'id 8\n')).toEqual([true, true, false]);
});

test('an update keeps the names that still hold', () => {
  const calls = '>>> f()\n=> {{=id}}\n>>> g()\n=> {{=id}}\n';
  expect(reviseCalls(callsCase(calls), returning('7', '7'))).toBe(calls);
  expect(reviseCalls(callsCase(calls), returning('7', '8'))).toBe('>>> f()\n=> {{=id}}\n>>> g()\n=> 8\n');
});

test('a skipped statement is blamed for a missing name only if no other name is near', () => {
  const skipped = [{ place: 'a.py:2', reason: 'it raised ZeroDivisionError' }];
  const said = (...names) => nearestInWords('normalise', { skipped, names: () => ['normalise', ...names] });
  expect([said(), said('normalize')]).toEqual([
    ' It may be made at a.py:2, which was skipped because it raised ZeroDivisionError.',
    ' The nearest name in your code is "normalize".',
  ]);
});
