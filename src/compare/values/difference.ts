// Holds a returned value against the expected one. Both are data by now, so no object gets a say in what it equals.

import { groupBy } from '../../base/group-by.ts';
import { Pairing } from '../../base/pairing.ts';
import { shorten } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { isClose } from '../line.ts';
import { fitsLine, TooCostly } from '../match.ts';
import { type CompareOptions, DEFAULT_COMPARE, hasTolerance } from '../options.ts';
import { hasPattern } from '../pattern.ts';
import type { Value } from './literal.ts';

export interface ValueDifference {
  /** The way to it from the top, such as `[2]['name']`. */
  path: string;
  expected: Value;
  actual: Value;
  /** For two collections: what one has and the other has not. */
  detail?: string;
}

// Members that differ only within a tolerance are paired by trying, which is quadratic.
const MAX_TRIES = 1_000_000;

/** Undefined if they are equal. Of the options, only the tolerance applies: a space in a string is part of its value. */
export function valueDifference(
  expected: Value,
  actual: Value,
  options: CompareOptions,
  path = '',
): ValueDifference | undefined {
  const here = { path, expected, actual };
  if (expected.type === 'object') {
    const mayFit = hasPattern(expected.text) || actual.type === 'object';
    return mayFit && fitsPattern(expected.text, actual.text, options) ? undefined : here;
  }
  // An object's text may hold commas, and then the list that it is in reads as more items than it has.
  if (expected.text === actual.text && holdsObject(expected)) return undefined;
  // So may what a pattern stands for.
  if (
    'items' in expected &&
    expected.type === actual.type &&
    expected.items.some(({ text }) => text === '{{any}}') &&
    fitsPattern(expected.text, actual.text, options)
  ) {
    return undefined;
  }
  if (expected.type === 'map' && actual.type === 'map') {
    return mapDifference(expected.entries, actual.entries, options, here);
  }
  if ('items' in expected && 'items' in actual && expected.type === actual.type) {
    if (expected.type !== 'set') return listDifference(expected.items, actual.items, options, here);
    const { missing, extra } = pairUp(expected.items, actual.items, options);
    if (missing) return { ...here, detail: `lacks ${shorten(missing.text, 60)}` };
    return extra && { ...here, detail: `should not hold ${shorten(extra.text, 60)}` };
  }
  if (expected.type !== actual.type || !('content' in expected && 'content' in actual)) return here;
  if (canonical(expected) === canonical(actual)) return undefined;
  if (expected.type === 'number') {
    return hasTolerance(options) && isClose(expected.content, actual.content, options) ? undefined : here;
  }
  return expected.content.includes('{{') && fitsPattern(expected.content, actual.content) ? undefined : here;
}

function fitsPattern(pattern: string, text: string, options = DEFAULT_COMPARE): boolean {
  return fitsLine(pattern, text, { ...options, spaces: 'exact', letterCase: 'exact', anyWording: [] });
}

function listDifference(
  expected: Value[],
  actual: Value[],
  options: CompareOptions,
  here: ValueDifference,
): ValueDifference | undefined {
  for (const [index, wanted] of expected.entries()) {
    const got = actual[index];
    const difference = got && valueDifference(wanted, got, options, `${here.path}[${index}]`);
    if (difference) return difference;
  }
  if (expected.length === actual.length) return undefined;
  return { ...here, detail: `has ${plural(actual.length, 'item')}, and should have ${expected.length}` };
}

function mapDifference(
  expected: [Value, Value][],
  actual: [Value, Value][],
  options: CompareOptions,
  here: ValueDifference,
): ValueDifference | undefined {
  const values = new Map(actual);
  const { pairs, missing, extra } = pairUp([...new Map(expected).keys()], [...values.keys()], options);
  if (missing) return { ...here, detail: `lacks the key ${shorten(missing.text, 60)}` };
  if (extra) return { ...here, detail: `should not have the key ${shorten(extra.text, 60)}` };
  for (const [key, wanted] of expected) {
    const got = values.get(pairs.get(key) ?? key);
    const difference = got && valueDifference(wanted, got, options, `${here.path}[${shorten(key.text, 40)}]`);
    if (difference) return difference;
  }
  return undefined;
}

function pairUp(expected: Value[], actual: Value[], options: CompareOptions) {
  let extra: Value | undefined;
  let tries = 0;
  const pairing = new Pairing<Value, Value>(expected, {
    isLoose: (wanted) => hasTolerance(options) || wanted.text.includes('{{') || holdsObject(wanted),
    keyOf: canonical,
    fits(wanted, got) {
      if (++tries <= MAX_TRIES) return !valueDifference(wanted, got, options);
      // Once one is left over, the rest only decides which is named.
      if (extra) return false;
      throw new TooCostly('Too many members of a set or dictionary are only nearly equal to the expected ones.');
    },
  });
  // A key that is just as expected goes first, so that one which is only near does not take its value.
  const exact = new Set(expected.map(canonical));
  const byExactness = groupBy(actual, (got) => exact.has(canonical(got)));
  for (const got of [true, false].flatMap((isExact) => byExactness.get(isExact) ?? [])) {
    if (!pairing.place(got)) extra ??= got;
  }
  const pairs = pairing.pairs();
  return { pairs, missing: expected.find((wanted) => !pairs.has(wanted)), extra };
}

/** The same for values that are equal with no tolerance, such as 2 and 2.0. */
function canonical(value: Value): string {
  if (value.type === 'object') return `object ${value.text}`;
  if (value.type === 'map') return `{${value.entries.map((entry) => entry.map(canonical).join(':')).sort()}}`;
  if ('items' in value) {
    const items = value.items.map(canonical);
    return `${value.type}(${value.type === 'set' ? items.sort() : items})`;
  }
  if (value.type !== 'number') return value.type + JSON.stringify(value.content);
  const [, sign = '', whole] = /^(-?)(\d+|0x[\da-f]+)$/i.exec(value.content) ?? [];
  const number = Number(value.content);
  if (whole) return String(sign ? -BigInt(whole) : BigInt(whole));
  return Number.isInteger(number) ? String(BigInt(number)) : String(number);
}

function holdsObject(value: Value): boolean {
  if (value.type === 'map') return value.entries.flat().some(holdsObject);
  return 'items' in value ? value.items.some(holdsObject) : value.type === 'object';
}
