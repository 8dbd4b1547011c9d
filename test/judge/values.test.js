import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { specFiles } from '../../src/export/spec-folder.ts';
import { judge } from '../../src/judge/judge.ts';
import { caseFingerprint, specHash } from '../../src/spec/fingerprint.ts';
import { caseWith, runWith, specWith } from '../support/cases.js';
import { dialogue } from '../support/dialogues.js';

const judged = (keys, output) => judge(caseWith(keys), runWith('', dialogue(output)));
const SHARE = { tolerance: '0.1%' };

test.each([
  [{ lacks: ['prime'] }, 'primes and unprime', 'passed'],
  [{ lacks: ['prime'] }, 'It is prime.', 'wrong-output'],
  [{ lacks: [7] }, '17 -7 7.5', 'passed'],
  [{ lacks: [7], input: [7] }, 'n? «7»\nno', 'passed'],
  [{ lacks: [7], input: [7] }, 'n? «7»\n7', 'wrong-output'],
  [{ lacks: [9], input: [7] }, '1 to 9? «7»', 'wrong-output'],
  [{ lacks: [9], input: [7], compare: { prompts: 'ignore' } }, '1 to 9? «7»', 'passed'],
  [{ lacks: 'not prime' }, 'or not\nprime', 'passed'],
  [{ lacks: 'not\nprime' }, 'or not\nprime', 'wrong-output'],
  [{ lacks: 'error' }, 'ERROR', 'passed'],
  [{ lacks: 'error', compare: { 'letter-case': 'ignore' } }, 'ERROR', 'wrong-output'],
  [{ lacks: 'error', expect: 'No ERROR' }, 'No  ERROR', 'wrong-layout'],
  [{ lacks: 'no', contains: 'yes' }, 'yes no', 'wrong-output'],

  [{ expect: '1000.0', compare: SHARE }, '1001', 'passed'],
  [{ expect: '1000.0', compare: SHARE }, '1001.1', 'wrong-output'],
  [{ expect: '-2.5e-9', compare: SHARE }, '-2.502e-9', 'passed'],
  [{ expect: '2.5e-9', compare: SHARE }, '2.6e-9', 'wrong-output'],
  [{ expect: '0.0', compare: SHARE }, '0.0001', 'wrong-output'],
  [{ expect: '10000', compare: SHARE }, '10001', 'wrong-output'],
  [{ expect: '10000', compare: SHARE }, '10000.0', 'passed'],
  [{ expect: '12345678901234567890', compare: SHARE }, '12345678901234567891', 'wrong-output'],
  [{ expect: '{{any}}: 10000 at 3.141', compare: SHARE }, 'x: 10000 at 3.142', 'passed'],
  [{ expect: '{{any}}: 10000 at 3.141', compare: SHARE }, 'x: 10001 at 3.142', 'wrong-output'],
  [{ contains: '5000.0', compare: SHARE }, 'It is 5,004.9', 'passed'],
  [{ contains: '5000', compare: SHARE }, 'It is 5001', 'wrong-output'],

  [{ contains: ['a', 'b'], compare: { 'line-order': 'ignore' } }, 'b\na', 'passed'],
  [{ contains: ['a', 'not a'], compare: { 'line-order': 'ignore' } }, 'not a\na', 'passed'],
  [{ contains: ['a', 'a'], compare: { 'line-order': 'ignore' } }, 'b\na', 'wrong-output'],
  [{ contains: ['1.0', '1.1'], compare: { 'line-order': 'ignore', tolerance: 0.06 } }, '1.05\n0.95', 'passed'],
  [{ contains: ['1.0', '1.1'], compare: { 'line-order': 'ignore', tolerance: 0.06 } }, '1.05\n0.9', 'wrong-output'],
  [{ expect: 'a b\nc', compare: { 'line-order': 'ignore' } }, 'c\na  b', 'wrong-layout'],
])('with %j, the output %j is %s', (keys, output, verdict) => {
  expect(judged(keys, output).verdict).toBe(verdict);
});

test('with credit: parts, lines and values in any order cost only what is missing', () => {
  const keys = { credit: 'parts', compare: { 'line-order': 'ignore' } };
  const passed = (more, output) => judged({ ...keys, ...more }, output).parts.map((part) => part.passed);
  expect(passed({ contains: ['a', 'b', 'c'] }, 'c\na')).toEqual([true, false, true]);
  expect(passed({ input: [1], expect: 'a\nb\nn? 1\nc\nd' }, 'b\na\nn? «1»\nd\nx')).toEqual([true, false]);
  expect(passed({ input: [1], expect: 'a\nb\nn? 1\nc\nd' }, 'b\nx\nn? «1»\nd\nc')).toEqual([false, true]);
});

test('a value that should be lacking is reported with its line', () => {
  expect(judged({ lacks: ['a', 'None'] }, 'ok\nIt is None\n').mismatch).toMatchObject({
    in: 'contains',
    diagnosis: `The program's output should not hold "None", but does in line 2: "It is None".`,
  });
});

test("a case's tolerance replaces the one at the top, of either kind", () => {
  const own = (top, tolerance) =>
    specWith({ exit: 0, compare: { tolerance } }, { compare: { tolerance: top } }).cases[0];
  expect(own('1%', 2).compare).toMatchObject({ tolerance: 2, relativeTolerance: undefined });
  expect(own(2, '1 %').compare).toMatchObject({ tolerance: undefined, relativeTolerance: 0.01 });
  expect(() => own(2, '-1%')).toThrow('Write a number that is 0 or more, such as 0.01, or a share such as 0.1%.');
});

test('these keys go into a kit, and into both hashes', () => {
  const all = [
    { lacks: ['a'] },
    { lacks: ['b'] },
    { lacks: ['a'], compare: { tolerance: '0.7%' } },
    { lacks: ['a'], compare: { tolerance: 0.7 } },
    { lacks: ['a'], compare: { 'line-order': 'ignore' } },
  ];
  const specs = all.map((keys) => specWith(keys));
  const kits = specs.map((spec) => parse(specFiles(spec, spec.cases).get('spec.yaml')));
  expect(kits.map(({ compare, cases: [{ lacks }] }) => ({ lacks, compare }))).toEqual(all);
  expect(new Set(specs.flatMap((spec) => [specHash(spec), caseFingerprint(spec.cases[0])])).size).toBe(2 * all.length);
});
