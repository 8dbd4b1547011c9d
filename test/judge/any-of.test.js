import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.ts';
import { caseOutcome } from '../../src/replay/run-case.ts';
import { caseFingerprint, specHash } from '../../src/spec/fingerprint.ts';
import { caseWith, runWith, specWith } from '../support/cases.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const either = (texts, keys) => ({ io: 'pipe', expect: { 'any-of': texts }, ...keys });
const PATHS = ['Path\nA B D\ncost 3\n', 'Path\nA C D\ncost {{number}}\n', 'No path\n'];

test.each([
  ['Path\nA B D\ncost 3\n', 'passed', undefined],
  ['Path\nA C D\ncost 9\n', 'passed', undefined],
  ['Path\nA B D\ncost 9\n', 'wrong-output', 1],
  ['Path\nA C D\n', 'wrong-output', 2],
  ['no path\n', 'wrong-layout', 3],
  ['No way\n', 'wrong-output', 3],
])('%j is %s, against output %s', (output, verdict, number) => {
  const outcome = judge(caseWith(either(PATHS)), runWith(output));
  expect([outcome.verdict, outcome.mismatch?.anyOf.number]).toEqual([verdict, number]);
  expect(outcome.expected).toBe(PATHS[number - 1]);
});

test('the place in the spec is that of the closest, and another fault is not laid to a right output', () => {
  const testCase = caseWith(either(['one\n', 'two\n'], { lacks: 'w' }));
  const lineFor = (output) => caseOutcome(testCase, judge(testCase, runWith(output))).expectedAt.line;
  expect(lineFor('twa\n') - lineFor('ona\n')).toBe(2);
  const { mismatch } = judge(caseWith(either(['one', 'two'], { contains: 'three' })), runWith('two\n'));
  expect(mismatch.in).toBe('contains');
});

test('each output counts in the hashes', () => {
  const [one, other] = ['b', 'c'].map((last) => specWith(either(['a', last])));
  expect(specHash(one)).not.toBe(specHash(other));
  expect(caseFingerprint(one.cases[0])).not.toBe(caseFingerprint(other.cases[0]));
});

test.each([
  [{ 'any-of': [] }, 'List the outputs that are right'],
  [{ anyof: ['a'] }, 'Did you mean "any-of"?'],
  [{ 'any-of': 'a' }, '"any-of" must be a list'],
  [{ 'any-of': [{ Total: 5 }] }, 'An item of "any-of" must be text'],
  [{ Total: 5 }, '"expect" must be text'],
  [{ 'any-of': ['a', { file: 'nowhere.txt' }] }, 'There is no nowhere.txt'],
])('expect: %j is one mistake', (written, message) => {
  expect(() => specWith({ expect: written })).toThrow(message);
  expect(() => specWith({ expect: written })).toThrow('has 1 mistake');
});

test('an update fills in a new file and replaces no right output, and steps keep the words of the one that fitted', async () => {
  const cases = [
    { name: 'fits', expect: { 'any-of': ['no', 'yes'] } },
    { name: 'stale', expect: { 'any-of': ['no', 'never'] } },
    { name: 'new', expect: { 'any-of': ['no', { file: 'new.txt' }] } },
    {
      name: 'steps',
      steps: [
        { run: 'echo made a7', expect: { 'any-of': ['new {{=id}}', 'made {{=id}}'] } },
        { run: 'echo a8 it is', lacks: '{{=id}}' },
      ],
    },
  ];
  const cwd = folder({ 'spec.yaml': { program: 'echo yes', cases } });
  const before = read(cwd, 'spec.yaml');
  const { stdout } = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect([read(cwd, 'spec.yaml'), read(cwd, 'new.txt')]).toEqual([before, 'yes\n']);
  expect(stdout).toContain('Its output is none of those in "any-of"');
  expect(stdout).toContain('Any of 2 outputs would be right');
  expect(stdout).toContain('3 of 4 cases passed');
});
