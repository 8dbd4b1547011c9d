// Holds a returned value against the expected one. Both are data by now, so no object gets a say in what it equals.

import { groupBy } from '../../base/group-by.ts';
import { Pairing } from '../../base/pairing.ts';
import { shorten } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { fitsLine, TooCostly } from '../match.ts';
import { type CompareOptions, DEFAULT_COMPARE, hasLeeway, hasTolerance } from '../options.ts';
import { hasPattern } from '../pattern.ts';
import { leavesOf } from './arrays.ts';
import type { Value } from './literal.ts';
import { exactly, hasWrongType, isNear } from './numbers.ts';
import { standardText, withExpectedTypes } from './objects.ts';

export interface ValueDifference {
  /** The way to it from the top, such as `[2]['name']`. */
  path: string;
  expected: Value;
  actual: Value;
  /** For two collections: what one has and the other has not. */
  detail?: string;
}

/** `largest` is the size of the largest number in the array that is being compared. */
type Options = CompareOptions & { largest?: number };
type Table = Value & { type: 'series' | 'table' };

// Members that differ only within a tolerance are paired by trying, which is quadratic.
const MAX_TRIES = 1_000_000;

/** Undefined if they are equal. Of the options, only those about numbers apply: a space in a string is part of its value. */
export function valueDifference(
  expected: Value,
  actual: Value,
  options: Options,
  path = '',
): ValueDifference | undefined {
  const here = { path, expected, actual };
  if (expected.type === 'object') {
    if (!hasPattern(expected.text) && actual.type !== 'object') return here;
    if (standardText(expected.text) === standardText(actual.text)) return undefined;
    const shown = withExpectedTypes(expected.text, actual.text, options.types === 'ignore');
    const fits = (text: string) => fitsPattern(expected.text, text, { ...options, rounding: 'either' });
    return fits(actual.text) || (shown !== actual.text && fits(shown)) ? undefined : here;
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
    if (expected.isRecord !== actual.isRecord && options.types !== 'ignore') return here;
    return mapDifference(expected.entries, actual.entries, options, here);
  }
  if ('columns' in expected && 'columns' in actual && expected.type === actual.type) {
    return tableDifference(expected, actual, options, here);
  }
  if (expected.type === 'array' && actual.type === 'array') {
    return listDifference(expected.items, actual.items, { ...options, largest: largestIn(expected) }, here);
  }
  if ('items' in expected && 'items' in actual && expected.type === actual.type) {
    if (expected.type !== 'set') return listDifference(expected.items, actual.items, options, here);
    const { missing, extra } = pairUp(expected.items, actual.items, options);
    if (missing) return { ...here, detail: `lacks ${shorten(missing.text, 60)}` };
    return extra && { ...here, detail: `should not hold ${shorten(extra.text, 60)}` };
  }
  if (expected.type !== actual.type || !('content' in expected && 'content' in actual)) return here;
  if (expected.type === 'number' && actual.type === 'number') {
    const isRight = !hasWrongType(expected, actual, options) && isNear(expected, actual, options, options.largest);
    return isRight ? undefined : here;
  }
  if (expected.content === actual.content) return undefined;
  const asPrinted = { ...DEFAULT_COMPARE, rounding: options.rounding };
  const mayFit = expected.content.includes('{{') || hasLeeway(expected.content, asPrinted);
  return mayFit && fitsPattern(expected.content, actual.content, asPrinted) ? undefined : here;
}

function fitsPattern(pattern: string, text: string, options: CompareOptions): boolean {
  return fitsLine(pattern, text, { ...options, spaces: 'exact', letterCase: 'exact', anyWording: [] });
}

function listDifference(
  expected: Value[],
  actual: Value[],
  options: Options,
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

function tableDifference(
  expected: Table,
  actual: Table,
  options: CompareOptions,
  here: ValueDifference,
): ValueDifference | undefined {
  const namesOf = ({ columns }: Table) => columns.flatMap(({ name }) => name ?? []);
  const detail =
    labelDifference('column', namesOf(expected), namesOf(actual), options) ??
    labelDifference('row', expected.rows, actual.rows, options);
  if (detail) return { ...here, detail };
  for (const [column, { name, cells }] of expected.columns.entries()) {
    for (const [row, wanted] of cells.entries()) {
      const got = actual.columns[column]?.cells[row];
      const labels = [expected.rows[row], name].flatMap((label) => (label ? shorten(label.text, 40) : []));
      const difference = got && valueDifference(wanted, got, options, `${here.path}.loc[${labels.join(', ')}]`);
      if (difference) return difference;
    }
  }
  return undefined;
}

function labelDifference(
  noun: string,
  expected: Value[],
  actual: Value[],
  options: CompareOptions,
): string | undefined {
  if (expected.length !== actual.length)
    return `has ${plural(actual.length, noun)}, and should have ${expected.length}`;
  for (const [index, wanted] of expected.entries()) {
    const got = actual[index];
    if (got && valueDifference(wanted, got, options)) {
      return `has the ${noun} ${shorten(got.text, 60)} where the ${noun} ${shorten(wanted.text, 60)} should be`;
    }
  }
  return undefined;
}

function largestIn(array: Value): number {
  const sizes = leavesOf(array).map((leaf) => (leaf.type === 'number' ? Math.abs(Number(leaf.content)) : 0));
  return sizes.filter(Number.isFinite).reduce((largest, size) => Math.max(largest, size), 0);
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
  const isLoose = (leaf: Value) =>
    leaf.type === 'object' || leaf.type === 'number' || ('content' in leaf && hasLeeway(leaf.content, options));
  const pairing = new Pairing<Value, Value>(expected, {
    isLoose: (wanted) => hasTolerance(options) || wanted.text.includes('{{') || leavesOf(wanted).some(isLoose),
    keyOf: canonical,
    fits(wanted, got) {
      if (wanted.text === got.text) return true;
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
    if (extra && tries > MAX_TRIES) break;
  }
  const pairs = pairing.pairs();
  return { pairs, missing: expected.find((wanted) => !pairs.has(wanted)), extra };
}

/** The same for values that are equal with no tolerance, such as 2 and 2.0. */
function canonical(value: Value): string {
  if (value.type === 'object' || 'columns' in value) return `object ${value.text}`;
  if (value.type === 'map') return `{${value.entries.map((entry) => entry.map(canonical).join(':')).sort()}}`;
  if ('items' in value) {
    const items = value.items.map(canonical);
    return `${value.type}(${value.type === 'set' ? items.sort() : items})`;
  }
  return value.type === 'number' ? exactly(value) : value.type + JSON.stringify(value.content);
}

function holdsObject(value: Value): boolean {
  return leavesOf(value).some(({ type }) => type === 'object');
}
