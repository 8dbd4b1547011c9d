import { expect, test } from 'vitest';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { revise } from '../../src/compare/revise.ts';
import { check, dialogue } from '../support/dialogues.js';

const ANY_ORDER = { lineOrder: 'ignore' };
const PROMPTS = { prompts: 'ignore' };

test.each([
  ['a\nb\nn? 1\nc\nd', 'b\na\nn? «1»\nd\nc', {}, true],
  ['a\nb\nn? 1\nc\nd', 'c\na\nn? «1»\nd\nb', {}, false],
  ['n? 1\nm? 2', 'm? «2»\nn? «1»', {}, false],
  ['n? 1\na\nb\nn? 1\nc', 'n? «1»\nb\na\nn? «1»\nc', {}, true],
  ['{{any}}\na', 'a\nb', {}, true],
  ['1.0\n0.9', '1.0\n1.1', { tolerance: 0.1 }, true],
  ['Bad.\na', 'a\nNope', { anyWording: ['Bad.'] }, true],
  ['a\nB  c', 'b c\n\nA', { spaces: 'collapse', letterCase: 'ignore', blankLines: 'ignore' }, true],
  ['a\n{{lines}}\nb\nn? 1\nc', 'b\nx\na\ny\nn? «1»\nc', {}, true],
  ['a\n{{lines}}\nn? 1\nc', 'a\nn? «1»\nc\nx', {}, false],
  ['{{lines}}\nn? 1\nc', 'c\nn? «1»', {}, false],
  ['{{lines}}\nn? 2\na\nb', 'n? «1»\nx\nn? «2»\nb\na', {}, true],
  ['a\nb\nAge: 5\nc\nd', 'b\na\nHow old?\n«5»\nd\nc', PROMPTS, true],
  ['a\nb\nAge:\n5\nc', 'b\na\nHow old? «5»\nc', PROMPTS, true],
  ['a\nb\n', 'b\na\n«»\n', PROMPTS, true],
  ['a\nb\n', 'b\nx\n«»\n', PROMPTS, false],
  ['a\nb\nn? ', 'b\na\nNext: …', PROMPTS, true],
])('in any order, %j against %j with %j passes: %s', (expected, actual, options, passes) => {
  expect(check(expected, actual, { ...ANY_ORDER, ...options }) === undefined).toBe(passes);
});

test.each([
  ['a\nb\nc', 'c\na', 'the line "b" is missing'],
  ['a\nb', 'b\nx\na', 'the line "x" should not be there'],
  ['a\nb', 'b\na\nb', 'the line "b" is one too many here'],
  ['a 1\nb', 'b\na 2', 'the line "a 1" is missing, and the line "a 2" should not be there'],
  ['a {{number}}\nb', 'b', 'a line that fits "a {{number}}" is missing'],
  ['a\nb\nn? 1', 'b\nn? «1»\na', 'the line "a" is missing here, though it is printed in another place'],
])('in any order, explains %j against %j', (expected, actual, finding) => {
  expect(check(expected, actual, ANY_ORDER).diagnosis).toBe(`The lines may come in any order, but ${finding}.`);
});

test('a wrong prompt is explained as ever', () => {
  expect(check('a\nb\nAge? 1', 'b\na\nName? «1»', ANY_ORDER)).toMatchObject({
    diagnosis: 'The program printed "Name" where "Age" was expected.',
    agreedLines: 2,
    expectedLine: 3,
  });
});

test('--update keeps a pattern whose line has moved', () => {
  const options = { ...DEFAULT_COMPARE, ...ANY_ORDER };
  expect(revise('pid {{number}}\na\nb\n', dialogue('a\nb\nnew\npid 7\n'), options)).toBe('a\nb\nnew\npid {{number}}\n');
});
