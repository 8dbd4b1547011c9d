// Which lines of two texts belong together. It is for showing and revising a difference, and never decides a verdict.
import { diffArrays } from 'diff';
import { type ExpectedLine, lineMatches, TooCostly, workMeter } from './match.ts';
import type { CompareOptions } from './options.ts';
import type { DialogueLine } from './prompts.ts';

export type Pair = [ExpectedLine | undefined, DialogueLine | undefined];

/** Pairs up the lines that differ. The first lines given are known to differ. */
export function align(
  expected: ExpectedLine[],
  actual: DialogueLine[],
  options: CompareOptions,
  maxEdits: number,
): Pair[] {
  const first: Pair[] = [[expected[0], actual[0]]];
  const wildcard = expected.findIndex((line) => !line.test);
  const spend = workMeter(1_000_000);
  const fits = (wanted: ExpectedLine, got: DialogueLine) => lineMatches(wanted, got, options, spend);
  try {
    const hunks = hunksOf(wildcard < 0 ? expected : expected.slice(0, wildcard), actual, fits, maxEdits) ?? [];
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
  maxEditLength: number,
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
