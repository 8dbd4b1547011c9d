import { expect, test } from 'vitest';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { escapeLine } from '../../src/compare/pattern.ts';
import { revise } from '../../src/compare/revise.ts';
import { compare } from '../../src/index.ts';

test.each([
  ['made {{=id}}.\nshowing {{=id}}', 'made 3f-a9.\nshowing 3f-a9', true],
  ['made {{=id}}.\nshowing {{=id}}', 'made 3f-a9.\nshowing 3f-a8', false],
  ['{{=a}} {{=a}}', 'x x', true],
  ['{{=a}} {{=a}}', 'x y', false],
  ['{{=a}} {{=b}}\n{{=b}} {{=a}}', 'x y\ny x', true],
  ['{{=a}} {{=b}}', 'x x', true],
  ['id {{=a}}', 'id two words', false],
  ['id {{=a}}', 'id ', false],
  ['{{lines}}\nnew {{=a}}\n{{lines}}\nkept {{=a}}', 'new x\nnew y\nnew z\nkept y', true],
  ['{{lines}}\nnew {{=a}}\n{{lines}}\nkept {{=a}}', 'new x\nnew y\nkept z', false],
  ['{{=a}}\n{{=a}}', '{{any}}\nother', false],
  ['{{=a}}\n{{=a}}', '{{lines}}\n{{lines}}', true],
  ['{{=a}}\n{{=a}}any}}', '{{\nother', false],
  ['{{=a}}\n{{=a}}{any}}', '{\nother', false],
  ['{{= a}} {{=}}', '{{= a}} {{=}}', true],
])('%j against %j: %s', (expected, actual, passes) => {
  expect(compare(expected, actual) === undefined).toBe(passes);
});

test('a word is the same word, whatever the tolerance', () => {
  const expected = 'order {{=id}} costs 2.50\npaid {{=id}}';
  expect(compare(expected, 'order 1001 costs 2.6\npaid 1001', { tolerance: 5 })).toBeUndefined();
  expect(compare(expected, 'order 1001 costs 2.6\npaid 1002', { tolerance: 5 })).toBeDefined();
});

test('lines in any order may have names', () => {
  const inAnyOrder = (actual) => compare('new {{=a}}\nnew {{=b}}\nkept {{=a}}', actual, { lineOrder: 'ignore' });
  expect(inAnyOrder('kept y\nnew x\nnew y')).toBeUndefined();
  expect(inAnyOrder('kept z\nnew x\nnew y')).toBeDefined();
});

test('a wrong word is named beside the one that was due', () => {
  expect(compare('made {{=id}}\ngot {{=id}}', 'made abc\ngot xyz').diagnosis).toBe(
    'The program printed "xyz" where "abc" was expected.',
  );
});

test('an update keeps a name wherever it still stands for the same word', () => {
  const revised = (expected, transcript, known) => revise(expected, { transcript, typed: [] }, DEFAULT_COMPARE, known);
  expect(revised('made {{=id}}\ngot {{=id}} ok\nend {{=id}}\n', 'made a\ngot a ok!\nend b\n')).toBe(
    'made {{=id}}\ngot {{=id}} ok!\nend b\n',
  );
  expect(revised('got {{=id}}\n', 'got b\n', new Map([['id', 'a']]))).toBe('got b\n');
  expect(compare(escapeLine('{{=id}}'), 'x')).toBeDefined();
});
