import { expect, test } from 'vitest';
import { compare } from '../../src/compare/compare.ts';
import { expectation } from '../../src/compare/match.ts';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { revise } from '../../src/compare/revise.ts';

const AS_TEXT = { ...DEFAULT_COMPARE, as: 'text' };
const mismatch = (expected, transcript, options) =>
  compare(expectation(expected, { ...AS_TEXT, ...options }), { transcript, typed: [] });

test('a pattern spans lines, and only the white space at both ends is passed over', () => {
  expect(mismatch('a{{any}}d', '\n ab\r\ncd \n')).toBeUndefined();
  expect(mismatch('a\n{{lines}}\nd\n{{lines}}', 'a\nd')).toBeUndefined();
  expect(mismatch('a\nb', 'a \nb')).toBeDefined();
  expect(mismatch('a', 'a\n', { spaces: 'exact' })?.diagnosis).toContain('newline');
});

test('a difference is shown on its own line of each text', () => {
  expect(mismatch('\na\nb\n', '\n\na\nc').differences).toEqual([
    { expected: { line: 3, text: 'b' }, actual: { line: 4, text: 'c' } },
  ]);
});

test.each([
  ['{{any}}Total: 4{{any}}', 'The output should contain "Total: 4", but does not.'],
  ['{{any}}{{/\\d+/}}', 'The output should end with something that fits "/\\d+/", but does not.'],
])('the search for %s says what it did not find', (expected, diagnosis) => {
  expect(mismatch(expected, 'none\n').diagnosis).toBe(diagnosis);
});

test('an updated text matches, though the output has no last newline', () => {
  const options = { ...AS_TEXT, spaces: 'exact' };
  expect(revise('a\n', { transcript: 'b ', typed: [] }, options)).toBe('b ');
});
