// Which lines, and parts of lines, belong together. It serves to show and revise a difference, and decides no verdict.
import { diffArrays } from 'diff';
import { elision, shorten } from '../base/text/visible.ts';
import { type ExpectedLine, lineMatches, TooCostly, workMeter } from './match.ts';
import { type CompareOptions, partsDigits } from './options.ts';
import type { DialogueLine } from './prompts.ts';

export type Pair = [ExpectedLine | undefined, DialogueLine | undefined];

const MAX_EDITS = 160;
/** For aligning whole texts, which is done only when one is to be rewritten or shown whole. */
export const MAX_LINE_EDITS = 2000;
const WHOLE_LINE_LENGTH = 120;
const LEAD_LENGTH = 30;

/** Pairs up the lines that differ. The first lines given are known to differ. */
export function align(expected: ExpectedLine[], actual: DialogueLine[], options: CompareOptions): Pair[] {
  const first: Pair[] = [[expected[0], actual[0]]];
  const wildcard = expected.findIndex((line) => !line.test);
  const spend = workMeter(1_000_000);
  const fits = (wanted: ExpectedLine, got: DialogueLine) => lineMatches(wanted, got, options, spend);
  try {
    const hunks = hunksOf(wildcard < 0 ? expected : expected.slice(0, wildcard), actual, fits, MAX_EDITS) ?? [];
    const pairs = hunks.flatMap(({ missing, extra, agreed }) => {
      const counted = extra.filter((line) => !line.optional);
      // What follows the last expected line here is for `{{lines}}` to match.
      return sideBySide(missing, agreed.length === 0 && wildcard >= 0 ? counted.slice(0, missing.length) : counted);
    });
    const [wanted, got] = pairs[0] ?? [];
    return (wanted && wanted === expected[0]) || (got && got === actual[0]) ? pairs : first;
  } catch (error) {
    if (error instanceof TooCostly) return first;
    throw error;
  }
}

export function sideBySide(missing: ExpectedLine[], extra: DialogueLine[]): Pair[] {
  return Array.from({ length: Math.max(missing.length, extra.length) }, (_, at) => [missing[at], extra[at]]);
}

/** Each run of lines that differ, with the expected ones that agree after it. The last has none. Undefined past `maxEditLength`. */
export function hunksOf<Wanted, Got>(
  expected: Wanted[],
  actual: Got[],
  fits: (wanted: Wanted, got: Got) => boolean,
  maxEditLength = MAX_LINE_EDITS,
) {
  const comparator = (wanted: unknown, got: unknown) => fits(wanted as Wanted, got as Got);
  const changes = diffArrays<unknown>(expected, actual, { comparator, maxEditLength });
  if (!changes) return undefined;
  const [wanted, got] = [[...expected], [...actual]];
  const hunks: { missing: Wanted[]; extra: Got[]; agreed: Wanted[] }[] = [];
  let [missing, extra] = [0, 0];
  for (const { added = false, removed = false, count } of [...changes, { count: 0 }]) {
    if (added) extra += count;
    else if (removed) missing += count;
    else {
      hunks.push({ missing: wanted.splice(0, missing), extra: got.splice(0, extra), agreed: wanted.splice(0, count) });
      got.splice(0, count);
      [missing, extra] = [0, 0];
    }
  }
  return hunks;
}

/** How far into each line the two agree, passing over what the options ignore. */
export function commonPrefixLength(expected: string, actual: string, options: CompareOptions): [number, number] {
  const fold = (character: string) => (options.letterCase === 'ignore' ? character.toLowerCase() : character);
  let expectedAt = 0;
  let actualAt = 0;
  while (expectedAt < expected.length && actualAt < actual.length) {
    if (fold(expected.charAt(expectedAt)) === fold(actual.charAt(actualAt))) {
      expectedAt++;
      actualAt++;
      continue;
    }
    const [wanted, got] = [pastIgnored(expected, expectedAt, options), pastIgnored(actual, actualAt, options)];
    const bothSpaces = /^\s\s$/.test(expected.charAt(expectedAt) + actual.charAt(actualAt));
    if (wanted > expectedAt || got > actualAt) [expectedAt, actualAt] = [wanted, got];
    else if (bothSpaces && options.spaces === 'ignore') [expectedAt, actualAt] = [expectedAt + 1, actualAt + 1];
    else break;
  }
  // Two emoji often share the first of their two halves.
  const half = Number(/[\ud800-\udbff]/.test(expected.charAt(expectedAt - 1)));
  return [expectedAt - half, actualAt - half];
}

/** A line as it is if short, or else the part of it around an index. */
export function windowAround(line: string, index: number): string {
  if (line.length <= WHOLE_LINE_LENGTH) return line;
  const start = index > 2 * LEAD_LENGTH ? index - LEAD_LENGTH : 0;
  return (start ? elision(start) : '') + shorten(line.slice(start), index - start + 40);
}

/** The index after the white space here, if that does not count. */
function pastIgnored(line: string, index: number, { spaces }: CompareOptions): number {
  if (spaces !== 'ignore' && spaces !== 'collapse') return index;
  const space = spaces === 'ignore' ? /\s/ : /[ \t]/;
  let end = index;
  while (space.test(line.charAt(end))) end++;
  const counts = spaces === 'ignore' ? partsDigits(line, index, end) : index > 0 && !space.test(line.charAt(index - 1));
  return counts ? index : end;
}
