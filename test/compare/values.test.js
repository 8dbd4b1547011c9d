import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCalls } from '../../src/compare/calls-text.ts';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { valueDifference } from '../../src/compare/values/difference.ts';
import { parseValue } from '../../src/compare/values/literal.ts';
import { languageOf } from '../../src/languages/index.ts';
import { holds } from '../support/outcomes.js';

function difference(language, expected, actual, options) {
  const { notation } = languageOf(`a.${language}`).calls;
  return valueDifference(parseValue(expected, notation), parseValue(actual, notation), {
    ...DEFAULT_COMPARE,
    ...options,
  });
}

test.each([
  ['py', "{'a': 1, 'b': 2}", '{"b": 2, "a": 1}'],
  ['py', '{1, 2}', '{2, 1}'],
  ['py', 'frozenset({1})', '{1}'],
  ['py', '9', '9.0'],
  ['py', '1e22', '10000000000000000000000'],
  ['py', "float('inf')", 'inf'],
  ['py', 'True', '1'],
  ['py', "'é\\n'", '"\\xe9\\n"'],
  ['py', '[{{number}}, {{any}}]', "[-2.5, ('a', 1)]"],
  ['py', "'took {{number}} ms'", "'took 12 ms'"],
  ['py', '[Point(1, 2)]', '[@"Point(1, 2)"]'],
  ['py', '[Ann, 20]', '[@"Ann, 20"]'],
  ['java', 'new int[] {1, 2}', '{1, 2}'],
  ['java', 'List.of(1L, 2.5f)', '[1, 2.5]'],
  ['java', '{"b": 2, "a": 1}', 'Map.of("a", 1, "b", 2)'],
  ['c', "'a'", '97'],
  ['c', 'true', '1'],
  ['js', "{ b: [1], 'a': null }", '{a: null, b: [1]}'],
  ['js', 'new Map([[1, "a"], [2, "b"]])', 'new Map([[2, "b"], [1, "a"]])'],
])('in %s, %s equals %s', (language, expected, actual) => {
  expect(difference(language, expected, actual)).toBeUndefined();
});

test.each([
  ['py', '9', "'9'"],
  ['py', '9', '@"9"'],
  ['py', '[1, 2]', '[@"1, 2"]'],
  ['py', '{{number}}', "'9'"],
  ['py', '{{number}}', '@"9"'],
  ['py', 'Point(1, 2)', "'Point(1, 2)'"],
  ['py', '[1]', '(1,)'],
  ['py', '{}', 'set()'],
  ['py', "'a'", "'a '"],
  ['py', "'a'", "b'a'"],
  ['py', 'None', '0'],
  ['py', '0.3', '0.30000000000000004'],
  ['py', '9007199254740993', '9007199254740992'],
  ['java', 'true', '1'],
  ['java', "'a'", '"a"'],
  ['js', 'null', 'undefined'],
])('in %s, %s is not %s', (language, expected, actual) => {
  expect(difference(language, expected, actual)).toBeDefined();
});

test('a tolerance reaches every number, also in sets and keys', () => {
  expect(difference('py', '{0.3: [{1.0, 2.0}]}', '{0.3001: [{2.001, 0.999}]}', { tolerance: 0.01 })).toBeUndefined();
  expect(difference('py', '[0.3]', '[0.32]', { tolerance: 0.01 })).toBeDefined();
});

test('members that may each fit several are paired in whichever way works', () => {
  expect(difference('py', '{1.0, 1.1}', '{1.05, 0.95}', { tolerance: 0.06 })).toBeUndefined();
  expect(difference('py', '{1.0, 1.1}', '{1.1, 1.2}', { tolerance: 0.1 })).toBeUndefined();
  expect(difference('py', "{'{{any}}', 'a{{any}}'}", "{'ab', 'b'}")).toBeUndefined();
  expect(difference('py', '{1.0, 1.1}', '{1.15, 1.16}', { tolerance: 0.06 })).toMatchObject({ detail: 'lacks 1.0' });
});

test('a large set is held to the tolerance like a small one', () => {
  const setOf = (fraction) => `{${Array.from({ length: 600 }, (_, index) => index + fraction)}}`;
  expect(difference('py', setOf(0.5), setOf(0.501), { tolerance: 0.01 })).toBeUndefined();
  expect(difference('py', setOf(0.5), setOf(0.6), { tolerance: 0.01 })).toMatchObject({ detail: 'lacks 0.5' });
});

test('a difference says where it is', () => {
  expect(difference('py', "[1, {'a': (2, 3)}]", "[1, {'a': (2, 4)}]")).toMatchObject({
    path: "[1]['a'][1]",
    actual: { text: '4' },
  });
  expect(difference('py', "{'a': [1, 2]}", "{'a': [1]}")).toMatchObject({
    path: "['a']",
    detail: 'has 1 item, and should have 2',
  });
});

test('JSON values are equal just when they are, and any text can be read and shown', () => {
  const sorted = (value) =>
    JSON.stringify(value, (_, each) =>
      each?.constructor === Object
        ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)))
        : each,
    );
  const json = fc.jsonValue({ maxDepth: 3 }).filter((value) => !JSON.stringify(value).includes('{{'));
  holds(json, json, (one, other) => {
    expect(difference('js', JSON.stringify(one, null, 1).replaceAll('\n', ''), sorted(one))).toBeUndefined();
    expect(difference('js', sorted(one), sorted(other)) === undefined).toBe(sorted(one) === sorted(other));
  });
  holds(fc.string({ unit: fc.constantFrom(...'[](){}\'",:@\\1a ') }), (text) => {
    expect(difference('py', '[7]', text)).toBeDefined();
  });
});

test.each([
  ['square(3)', 1, 'before any call'],
  ['>>>f()', 1, 'Put a space after ">>>"'],
  ['>>> f()\n=>9', 2, 'Put a space after "=>"'],
  ['>>> f()\n=>', 2, 'No value follows'],
  ['>>> f()\n=> [1, 2', 2, 'not closed'],
  [">>> f()\n=> 'a", 2, 'not closed'],
  ['>>> f()\n=> 1\n=> 2', 3, 'has its result already'],
  ['>>> f()\n!! it fails', 2, 'type of exception'],
  ['>>> f()\n  >>> g()', 2, 'indented'],
  ['', 1, 'no call'],
])('%j is a mistake on line %i', (text, line, message) => {
  expect(parseCalls(text).mistakes).toEqual([{ line, message: expect.stringContaining(message) }]);
});
