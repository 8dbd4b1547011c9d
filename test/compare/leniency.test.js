import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findValues } from '../../src/compare/contains/contains.ts';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { check, dialogue } from '../support/dialogues.js';

const PROMPTS = { prompts: 'ignore' };
const SPACES = { spaces: 'ignore' };

test.each([
  ['Total 4\n\n{{lines}}', 'Total 4\n\n', {}, true],
  ['Total 4\n\n{{lines}}', 'Total 4', {}, true],
  ['Total 4\n\n{{lines}}\n\n{{lines}}', 'Total 4\n\nmore', {}, true],
  ['Total 4\n\n{{lines}}', 'Total 4\nmore', {}, false],
  ['Total 4\n\n{{lines}}', 'Total 5\n\n', {}, false],
  ['Total 4\n{{any}}', 'Total 4\n\n', {}, true],
  ['Total 4\n{{any}}', 'Total 4\n', {}, false],
  ['a\n{{any}}\nb', 'a\n\nb', { blankLines: 'ignore' }, true],

  ['The square is 25\n\n', 'The square is 99\n«»\n', PROMPTS, false],
  ['The square is 25\n\n', 'The square is 25\n«»\n', PROMPTS, true],
  ['The square is 25\n', 'The square is 25\nPress Enter«»\n', PROMPTS, true],
  ['The square is 25\n', 'Press Enter«»\n', PROMPTS, false],
  ['The square is 25\n\nBye', 'The square is 99\n«»\nBye', PROMPTS, false],
  ['The square is 25\nBye', 'The square is 99\n«»\nBye', { ...PROMPTS, blankLines: 'ignore' }, false],
  ['The square is 25\nBye', 'The square is 25\n«»\nBye', { ...PROMPTS, blankLines: 'ignore' }, true],
  ['The square is {{number}}\n', 'The square is big\n«»\n', PROMPTS, false],
  ['The square is 25\n{{lines}}', 'The square is 99\n«»\n', PROMPTS, false],
  ['Input is valid\n', 'Input is invalid\n«»\n', PROMPTS, false],
  ['25\nHit return to leave\n', '25\nDone?«»\n', PROMPTS, true],
  ['25\nHit return to leave\n', '99\n«»\n', PROMPTS, false],
  ['(more)\nBye', 'Next page«»\nBye', PROMPTS, true],

  ['12 3', '1 23', SPACES, false],
  ['12 3', '123', SPACES, false],
  ['123', '1\t23', SPACES, false],
  ['a 12 3', 'a12\t \u00a03 ', SPACES, true],
  ['{{any}}: 12 3', 'x: 1 23', SPACES, false],
  ['{{any}}: 12 3', 'x:12   3', SPACES, true],
  ['{{number}} {{number}}', '12', SPACES, false],
  ['{{number}} {{number}}', '1  2', SPACES, true],
  ['{{number}} 5', '15', SPACES, false],
  ['{{any}} 3', 'a 13', SPACES, false],
  ['{{any}} 3', 'a3', SPACES, true],
  ['{{any}} 3', '1 3', SPACES, true],
  ['3 {{any}}', '31', SPACES, false],
  ['1 {{any}} 3', '1 3', SPACES, true],
  ['1 {{any}} 3', '13', SPACES, false],
  ['{{any}}: 1 2', 'x: 12', { ...SPACES, tolerance: 0.1 }, false],
  ['{{any}}: 1 2', 'x:1.01 2', { ...SPACES, tolerance: 0.1 }, true],
])('%j against %j with %j passes: %s', (expected, actual, options, passes) => {
  expect(check(expected, actual, options) === undefined).toBe(passes);
});

test('under spaces: ignore, a line means the same with a pattern in it as without', () => {
  const line = fc.string({ unit: fc.constantFrom('1', '2', ' ', 'a'), maxLength: 4 });
  fc.assert(
    fc.property(line, line, (expected, actual) => {
      const passes = (start) => !check(start + expected, `x${actual}`, SPACES);
      return passes('{{/x/}}') === passes('x');
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['3 apples left', '3 apple left', 'The program printed "apple" where "apples" was expected.'],
  ['3 apple left', '3 apples left', 'The program printed "apples" where "apple" was expected.'],
  ['3 apples', '3  apple ', 'The program printed "apple" where "apples" was expected.'],
  ['3 apples.', '3 apple .', 'The program printed "apple" where "apples" was expected.'],
  ['3 red apples', '3 apples', '"red" is missing from this line.'],
  ['12 3', '1 23', 'The program printed "1 23" where "12 3" was expected.'],
  ['1 2', '12', 'The program printed "12" where "1 2" was expected.'],
  ['1 2 a', '1\t2 b', 'The program printed "b" where "a" was expected.'],
])('under spaces: ignore, explains %j against %j', (expected, actual, diagnosis) => {
  expect(check(expected, actual, SPACES).diagnosis).toBe(diagnosis);
});

test.each([
  ['5 0 5', '-5 0 -5', '5 0 5', '-5 0 -5'],
  ['x = -5 m', 'x = -6 m', '-5', '-6'],
  ['x = -5 m', 'x = 5 m', '-5', '5'],
  ['x = 12 m', 'x = 12.5 m', '12', '12.5'],
  ['x = -0.25', 'x = -0.2', '-0.25', '-0.2'],
  ['3-5', '3+5', '-', '+'],
])('quotes whole numbers of %j against %j', (expected, actual, wanted, got) => {
  expect(check(expected, actual).diagnosis).toBe(`The program printed "${got}" where "${wanted}" was expected.`);
});

test.each([
  ['Pick 1 to 9: «3»\n0\n', false],
  ['Pick 1 to 9:\n«3»\n0\n', false],
  ['From 1 to 9?\n> «3»\n0\n', false],
  ['n? «3»\n0\nPick 1 to 9: …', false],
  ['n? «3»\n0\nPick 1 to 9:\n…', false],
  ['Pick 1 to 9: «3»\n9\n', true],
  ['n? «3»\nIt is 9\n«»\n', true],
  ['n? «3»\nIt is 9\n…', true],
])('under prompts: ignore, 9 is found in %j: %s', (actual, found) => {
  const mismatch = findValues(['9'], dialogue(actual), { ...DEFAULT_COMPARE, ...PROMPTS });
  const diagnosis = `The program's output should hold "9", but has it only in a prompt.`;
  expect(mismatch?.diagnosis).toBe(found ? undefined : diagnosis);
});

test('the prompt that got ^D is a prompt too', () => {
  const actual = { ...dialogue('Pick 1 to 9: Sum 0\n'), endOfInput: { line: 1, column: 13 } };
  const finds = (value) => !findValues([value], actual, { ...DEFAULT_COMPARE, ...PROMPTS });
  expect([finds('9'), finds('0')]).toEqual([false, true]);
});
