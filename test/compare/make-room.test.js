import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.ts';
import { caseWith, runWith } from '../support/cases.js';

const anyOrder = (contains, compare) => caseWith({ contains, compare: { 'line-order': 'ignore', ...compare } });

test.each([
  [['1 2', '2 3', '3 1'], '3 1\n2 3\n1 2\n', {}, 'passed'],
  [['1 2', '2 3'], '1 2 3\n', {}, 'wrong-output'],
  [['x 1.1', 'x 1.0'], 'x 1.0\nx 1.2\n', { tolerance: 0.15 }, 'passed'],
  [['x 1.1', '0.9'], 'x 1.0\nx 1.2\n', { tolerance: 0.15 }, 'passed'],
  [['prime', 'not prime'], 'not prime\n', {}, 'wrong-output'],
  [Array(40).fill('is prime'), 'is prime\n'.repeat(39), {}, 'wrong-output'],
])('case %#: values that compete for a place', (values, output, compare, verdict) => {
  expect(judge(anyOrder(values, compare), runWith(output)).verdict).toBe(verdict);
});

function allFit([value, ...rest], words) {
  if (!value) return true;
  const isAt = (at) => value.every((word, step) => words[at + step] === word);
  return words.some((_, at) => isAt(at) && allFit(rest, [...words].fill(null, at, at + value.length)));
}

test('a case passes just when some choice of places fits all its values', () => {
  const words = (maxLength) => fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength, size: 'max' });
  const testCase = anyOrder(['a']);
  const agrees = fc.property(fc.array(words(3), { minLength: 2, maxLength: 4 }), words(12), (values, output) => {
    const contains = values.map((value) => value.join(' '));
    const { verdict } = judge({ ...testCase, contains }, runWith(`${output.join(' ')}\n`));
    expect(verdict).toBe(allFit(values, output) ? 'passed' : 'wrong-output');
  });
  fc.assert(agrees, { seed: 1, numRuns: 400 });
});
