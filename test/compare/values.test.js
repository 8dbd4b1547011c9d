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
  ['py', '9.0', '9'],
  ['py', '1e22', '10000000000000000000000'],
  ['py', "float('inf')", 'inf'],
  ['py', '98.6', '98.60000000000001'],
  ['py', '{0.3: [{0.3}]}', '{0.30000000000000004: [{0.29999999999999993}]}'],
  ['py', '0.0', '5.551115123125783e-17'],
  ['py', '0.0', '-2.9103830456733704e-11'],
  ['py', '5.551115123125783e-17', '0'],
  ['py', '3.061616997868383e-16', '-1.1102230246251565e-16'],
  ['py', 'Point(98.6)', '@"Point(98.60000000000001)"'],
  ['py', 'array([1, 0.33333333])', 'array([1.0, 0.3333333333333333])'],
  ['py', 'array([1.0, 3.3127845190243217e-17])', 'array([1.0, -1.7e-16])'],
  ['py', 'array([0.3], dtype=float32)', 'array([0.30000004], dtype=float32)'],
  ['py', 'pd.Series([1, 2], index=[0, 1])', 'pd.Series([1, 2])'],
  ['java', '98.6f', '98.600006f'],
  ['java', '0.0f', '-8.742278E-8f'],
  ['java', '-8.742278E-8f', '0.0f'],
  ['c', '4', '4.0'],
  ['js', '100', '100.00000000000001'],
  ['py', "'é\\n'", '"\\xe9\\n"'],
  ['py', '[{{number}}, {{any}}]', "[-2.5, ('a', 1)]"],
  ['py', "'took {{number}} ms'", "'took 12 ms'"],
  ['py', '[Point(1, 2)]', '[@"Point(1, 2)"]'],
  ['py', '[Ann, 20]', '[@"Ann, 20"]'],
  ['java', 'new int[] {1, 2}', '{1, 2}'],
  ['java', 'List.of(1L, 2.5f)', '[1, 2.5]'],
  ['java', '{"b": 2, "a": 1}', 'Map.of("a", 1, "b", 2)'],
  ['c', "'a'", '97'],
  ['py', "Decimal('2.50')", `@"Decimal('2.5')"`],
  ['py', "[Decimal('1E+2'), Decimal('0.00')]", `[@"Decimal('100.0')", @"Decimal('-0')"]`],
  ['py', "Timestamp('2015-01-02 03:00:00')", '@"datetime.datetime(2015, 1, 2, 3, 0)"'],
  ['py', 'Point(x=0.0, y=[1.5, 2.0])', '@"Point(x=0, y=[1.5, 2])"'],
  ['py', 'array([1.0, 1.22464680e-16])', 'array([1.0, 0.0])'],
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
  ['py', '0.3', '0.300000001'],
  ['py', '4', '4.0'],
  ['py', 'True', '1'],
  ['py', '1', 'True'],
  ['py', '1.0', 'True'],
  ['py', '{1: 2}', '{True: 2}'],
  ['py', '{4}', '{4.0}'],
  ['py', '1.602e-19', '0.0'],
  ['py', '2.307077552341736e-16', '4.614155104683472e-16'],
  ['py', '0.0', '1e-8'],
  ['py', 'inf', '1e308'],
  ['py', 'Money(1.50)', '@"Money(1.5)"'],
  ['py', 'a b', '@"a\\nb"'],
  ['py', 'array([1, 2])', '[1, 2]'],
  ['py', 'array([1, 2])', 'array([[1, 2]])'],
  ['py', 'array([1, 2])', '@"array([1, 2])"'],
  ['py', "pd.DataFrame({'a': [1]})", "pd.DataFrame({'a': [1]}, index=[1])"],
  ['java', "'B'", '66'],
  ['java', '66', "'B'"],
  ['java', '98.6', '98.600006'],
  ['cpp', 'true', '1'],
  ['js', '10000000000', '10000000001'],
  ['py', '9007199254740993', '9007199254740992'],
  ['java', 'true', '1'],
  ['java', "'a'", '"a"'],
  ['js', 'null', 'undefined'],
  ['js', '{a: 1}', 'new Map([["a", 1]])'],
  ['js', 'new Map([])', '{}'],
  ['py', "Decimal('2.5')", `@"Decimal('25')"`],
  ['py', "Decimal('0.10')", `@"Decimal('0.010')"`],
  ['py', "Timestamp('2015-01-02 03:00:00')", '@"datetime.datetime(2015, 1, 2, 3, 0, 0, 1)"'],
  ['py', 'Fraction(1, 2)', '@"Fraction(1.0, 2.0)"'],
  ['py', 'Version 2.0', '@"Version 2"'],
  ['py', 'array([1.0, 1.6e-19])', 'array([1.0, 3.2e-19])'],
  ['py', 'array([1.0, 1e-15])', 'array([1.0, 0.0])'],
])('in %s, %s is not %s', (language, expected, actual) => {
  expect(difference(language, expected, actual)).toBeDefined();
});

test('types can be ignored, and a tolerance of 0 leaves no room for rounding', () => {
  expect(difference('py', '[4, True, {1}]', '[4.0, 1, {True}]', { types: 'ignore' })).toBeUndefined();
  expect(difference('java', "'B'", '66', { types: 'ignore' })).toBeUndefined();
  expect(difference('py', '0.3', '0.3000000000001', { tolerance: 0 })).toBeDefined();
});

test('at any scale, the order of a calculation does not count, and one part in a million does', () => {
  const digits = fc.integer({ min: 1, max: 99_999 });
  holds(digits, digits, fc.integer({ min: -40, max: 40 }), (a, b, exponent) => {
    const scale = 1.1 * 10 ** exponent;
    const differs = (actual) => difference('py', ((a * scale) / b).toExponential(), actual.toExponential());
    expect(differs(a * (scale / b))).toBeUndefined();
    expect(differs(a * (scale / b) * 1.000001)).toBeDefined();
  });
});

test('what is left of decimals that should cancel passes for zero, either way round', () => {
  const cents = fc.integer({ min: 1, max: 1_000_000 });
  holds(cents, cents, (a, b) => {
    const residue = (a / 100 + b / 100 - (a + b) / 100).toExponential();
    expect([difference('py', '0.0', residue), difference('py', residue, '0.0')]).toEqual([undefined, undefined]);
  });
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
  ['>>> f()\n{{nothing}}\nHi', 3, 'cannot print both'],
  ['', 1, 'no call'],
])('%j is a mistake on line %i', (text, line, message) => {
  expect(parseCalls(text).mistakes).toEqual([{ line, message: expect.stringContaining(message) }]);
});
