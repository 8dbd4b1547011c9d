import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { revise } from '../../src/compare/revise.ts';
import { compare } from '../../src/index.ts';
import { judge } from '../../src/judge/judge.ts';
import { markDifference } from '../../src/report/marks.ts';
import { symptomsOf } from '../../src/results/mistakes/symptoms.ts';
import { caseWith, runWith, specWith } from '../support/cases.js';

test.each([
  ['tokens', 'a b\nc', ' a\n\nb\tc ', true],
  ['tokens', 'a b', 'ab', false],
  ['tokens', 'a, b', 'a b', false],
  ['tokens', '1.5', '1.50', false],
  ['tokens', 'a', 'a b', false],
  ['tokens', '', '\n \n', true],
  ['tokens', 'Yes', 'YES', false],
  ['tokens', 'Yes', 'YES', true, { letterCase: 'ignore' }],
  ['tokens', 'x=1.5 2', 'x=1.504\n2', true, { tolerance: 0.01 }],
  ['tokens', 'x=1.5 2', 'x=1.52\n2', false, { tolerance: 0.01 }],
  ['tokens', 'id={{number}} {{/[a-c]+|x y/}}', 'id=7\nabc', true],
  ['tokens', 'id={{number}}', 'id=x', false],
  ['tokens', 'a {{any}} z', 'a z', true],
  ['tokens', 'a {{any}} z', 'a b\nc z', true],
  ['tokens', '{{lines}}\nb c', 'b a b\nc', true],
  ['tokens', '{{lines}}\nb c', 'b c d', false],
  ['tokens', '{{=a}} is {{=a}}', 'x\nis\nx', true],
  ['tokens', '{{=a}} is {{=a}}', 'x\nis\ny', false],
  ['tokens', '{{"{{"}}lines}}', 'other', false],
  ['tokens', '{{"{{"}}lines}}', '{{lines}}', true],
  ['tokens', '1 2 2', '2 1\n2', true, { lineOrder: 'ignore' }],
  ['tokens', '1 2 2', '2 1\n1', false, { lineOrder: 'ignore' }],
  ['tokens', 'Bad input\n3', 'No, try again 3', true, { anyWording: ['Bad input'] }],
  ['tokens', 'Bad input\n3', '3', false, { anyWording: ['Bad input'] }],
  ['words', 'Hello, world!', '* Hello\nworld *', true],
  ['words', 'café', 'cafe\u0301.', true],
  ['words', 'café', 'caf', false],
  ['words', 'x = -5', 'x: 5', false],
  ['words', '3.5 kg', '3 5 kg', false],
  ['words', '3.5kg', '3.51kg', true, { tolerance: 0.1 }],
  ['words', 'Hi, {{any}}! ({{number}})', 'Hi Al Bo -2.5', true],
  ['numbers', 'Sum: 5, mean: 2.5', 'total=5\navg=+2.50.', true],
  ['numbers', '1000', '1e3', true],
  ['numbers', '5', '-5', false],
  ['numbers', '5', '−5', false],
  ['numbers', '$5.00', '-$5.00', false],
  ['numbers', '-$5.00', '-5', true],
  ['numbers', '-€ 5', '€-5', true],
  ['numbers', '5 10 3', '$5-$10\n- $3', true],
  ['words', 'Owed $5.00', 'Owed -$5.00', false],
  ['words', 'Owed -5.00', 'Owed -£5.00', true],
  ['numerals', '5', '-$5.00', true],
  ['numerals', '5', '-5', false],
  ['numbers', '5', '.5', false],
  ['numbers', '5', 'wait...5', true],
  ['numbers', '2026 12 25', '2026-12-25', true],
  ['numbers', '1 2', '12', false],
  ['numbers', '1 2', '2 1', false],
  ['numbers', '12345678901234567890', '12345678901234567891', false],
  ['numbers', '3.14', 'pi is 3.1416', true, { tolerance: 0.01 }],
  ['numbers', 'took {{number}}s for 3', '0.25 3', true],
  ['numbers', 'took {{number}}s for 3', '3', false],
])('as %s, %j against %j: %s', (as, expected, actual, passes, options) => {
  expect(compare(expected, actual, { as, ...options }) === undefined).toBe(passes);
});

test('a difference is shown on its own lines, with only the item marked', () => {
  const found = compare('Count: 3\nSum: 10, mean: 2.5\n', 'Hello\n3 values\n\ntotal 10\naverage 2.25!\n', {
    as: 'numbers',
  });
  expect(found).toMatchObject({
    diagnosis: 'The program printed "2.25" where "2.5" was expected. Only the numbers count.',
    agreedLines: 4,
    expectedLine: 2,
  });
  const marked = Object.values(markDifference(found.differences[0])).map((side) => side.find((each) => each.marked));
  expect(marked.map(({ text }) => text)).toEqual(['2.5', '2.25']);
});

test.each([
  ['a b c', 'a\nc', 'The program should print "b" after "a", but does not.', 2],
  ['a b c', 'a\nb', 'The program should print "c" after "b", but does not.', undefined],
  ['a b', 'a\nx b', 'The program printed "x" after "a", which should not be there.', 2],
  ['a', '', 'The program should print "a", but does not.', undefined],
  ['{{number}}', 'x', 'The program printed "x" where something that fits "{{number}}" was expected.', 1],
])('%j against %j is explained', (expected, actual, diagnosis, line) => {
  const found = compare(expected, actual, { as: 'tokens' });
  expect([found.diagnosis, found.differences[0].actual?.line]).toEqual([`${diagnosis} Only the tokens count.`, line]);
});

test('a long line is cut to the part around the item', () => {
  const numbers = Array.from({ length: 5000 }, (_, index) => index);
  const { actual } = compare(numbers.join('\n'), numbers.with(4000, 'oops').join(' '), { as: 'tokens' }).differences[0];
  expect(actual.text.length).toBeLessThan(250);
  expect(actual.text.slice(...actual.focus)).toBe('oops');
});

test('tokens pass just when the lists are equal, however they are laid out, and an update always passes', () => {
  const list = fc.array(fc.tuple(fc.constantFrom('a', '-1', 'b,'), fc.constantFrom(' ', '\n', '\t', ' \n\n ')), {
    maxLength: 2,
  });
  const agrees = fc.property(list, list, (...lists) => {
    const [expected, transcript] = lists.map((each) => each.flat().join(''));
    const [wanted, got] = lists.map((each) => each.map(([token]) => token).join(' '));
    expect(!compare(expected, transcript, { as: 'tokens' })).toBe(wanted === got);
    const revised = revise(expected, { transcript, typed: [] }, { ...DEFAULT_COMPARE, as: 'tokens' });
    expect(compare(revised, transcript, { as: 'tokens' })).toBeUndefined();
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
});

test('the same wrong number is one mistake, whatever the wording around it', () => {
  const testCase = caseWith({ io: 'pipe', expect: 'Sum: 10', compare: { as: 'numbers' } });
  const idOf = (output) => symptomsOf({ name: 'case', ...judge(testCase, runWith(output)) })[0].id;
  expect(idOf('total = 9\n')).toBe(idOf('It is 9.\n'));
  expect(idOf('total = 9\n')).not.toBe(idOf('total = 8\n'));
});

test.each([
  [{ expect: 'Invalid', compare: { as: 'numbers' } }, 'a program that prints nothing would pass'],
  [{ input: [1], expect: 'N? 1', compare: { as: 'words', prompts: 'ignore' } }, 'a prompt cannot be told'],
  [{ terminal: '80x24', expect: 'a', compare: { as: 'words', styles: 'exact' } }, 'styles cannot be compared'],
  [{ io: 'pipe', expect: 'a', compare: { as: 'words', bytes: 'exact' } }, '"as" would do nothing'],
])('%j is refused', (keys, message) => {
  expect(() => specWith(keys)).toThrow(message);
});
