// For programs that word everything themselves: values that their own output must hold, or must not, as whole tokens.

import { Pairing } from '../base/pairing.ts';
import { linesOf } from '../base/text/transcript.ts';
import { quote, shorten } from '../base/text/visible.ts';
import type { Mismatch } from './compare.ts';
import { isClose } from './line.ts';
import { type CompareOptions, hasLeeway } from './options.ts';
import { withRoomMade } from './order/make-room.ts';
import { UNSIGNED } from './pattern.ts';
import { type Actual, ownOutput } from './prompts.ts';

// A number keeps its sign, fraction and digit groups, so 253 is not found in -253, 253.5 or 1,253.
const TOKEN = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}-])-)?(?:\d{1,3}(?:,\d{3}){1,6}(?:\.\d+)?(?!\d)|(?<![\p{L}\p{N}.])(?=\.)\.\d+|(?=\d)${UNSIGNED})|[\p{L}_][\p{L}\p{M}\p{N}_]*|\S`,
  'gu',
);

/** `contains`. The values must come in order, unless the lines need not. */
export function findValues(values: readonly string[], actual: Actual, options: CompareOptions): Mismatch | undefined {
  const lines = tokensByLine(values, actual, options);
  const output = lines.flat();
  const index = findInTurn(values, output, options).indexOf(false);
  const value = values[index];
  if (value === undefined) return undefined;
  let problem = ', but does not';
  if (indexOf(tokenise(value, options), output, 0, options) >= 0) {
    const before = quote(values[index - 1] ?? '');
    problem = options.lineOrder === 'ignore' ? ' once more than it does' : ` after ${before}, but has it only earlier`;
  } else if (options.prompts === 'ignore' && !findValues([value], actual, { ...options, prompts: 'exact' })) {
    problem = ', but has it only in a prompt';
  }
  return {
    diagnosis: `The program's output should hold ${quote(value)}${problem}.`,
    differences: [{ expected: { line: index + 1, text: value }, actual: null }],
    agreedLines: lines.length,
    expectedLine: index + 1,
  };
}

/** `lacks`. Words that merely meet across a line break are not the value, unless it has a line break itself. */
export function findUnwanted(values: readonly string[], actual: Actual, options: CompareOptions): Mismatch | undefined {
  const lines = tokensByLine(values, actual, options);
  for (const [index, value] of values.entries()) {
    const unwanted = tokenise(value, options);
    const span = linesOf(value.trim()).length;
    const at = lines.findIndex((tokens, first) => {
      const found = indexOf(unwanted, span > 1 ? lines.slice(first, first + span).flat() : tokens, 0, options);
      return found >= 0 && found < tokens.length;
    });
    if (at < 0) continue;
    const text = linesOf(actual.transcript)[at] ?? '';
    return {
      diagnosis: `The program's output should not hold ${quote(value)}, but does in line ${at + 1}: ${quote(text)}.`,
      differences: [{ expected: null, actual: { line: at + 1, text: shorten(text, 200) } }],
      agreedLines: at,
      expectedLine: index + 1,
    };
  }
  return undefined;
}

/** The indexes of as many of the values as the output holds in order, or in any where that does not count. */
export function longestInOrder(values: readonly string[], actual: Actual, options: CompareOptions): number[] {
  const output = tokensByLine(values, actual, options).flat();
  if (options.lineOrder === 'ignore') {
    return findInTurn(values, output, options).flatMap((found, index) => (found ? index : []));
  }
  // For each number of values, the choice of them that ends soonest.
  const best = [{ chosen: [] as number[], end: 0 }];
  for (const [index, value] of values.entries()) {
    const wanted = tokenise(value, options);
    const { length } = wanted;
    const places = [...output.keys()].filter((at) => isAt(wanted, output, at, options));
    const find = (start: number) => places.find((at) => at >= start) ?? -1;
    for (const { chosen, end } of find(0) < 0 ? [] : best.toReversed()) {
      const found = find(end);
      const rival = best[chosen.length + 1];
      if (found >= 0 && found + length < (rival?.end ?? Infinity)) {
        best[chosen.length + 1] = { chosen: [...chosen, index], end: found + length };
      }
    }
  }
  return best.at(-1)?.chosen ?? [];
}

/** Whether each value has a place of its own in the output. */
function findInTurn(values: readonly string[], output: string[], options: CompareOptions): boolean[] {
  const wanted = values.map((value) => tokenise(value, options));
  if (options.lineOrder === 'ignore') {
    const starts = placeInAnyOrder(wanted, output, options);
    return values.map((_, index) => starts.has(index));
  }
  let from = 0;
  return wanted.map((tokens) => {
    const at = indexOf(tokens, output, from, options);
    if (at >= 0) from = at + tokens.length;
    return at >= 0;
  });
}

/** The index of each value that has a place → where that starts. */
function placeInAnyOrder(wanted: string[][], output: string[], options: CompareOptions): Map<number, number> {
  // "prime" must not take the place of "not prime".
  const phrases = [...wanted.entries()]
    .filter(([, { length }]) => length > 1)
    .sort(([, a], [, b]) => b.length - a.length);
  const unused: (string | undefined)[] = [...output];
  const starts = new Map<number, number>();
  for (const [index, tokens] of phrases) {
    const at = indexOf(tokens, unused, 0, options);
    if (at < 0) continue;
    starts.set(index, at);
    unused.fill(undefined, at, at + tokens.length);
  }
  // As many values of one token as can each have their own. A number may be near to several.
  const tokenAt = (index: number) => wanted[index]?.[0] ?? '';
  const singles = [...wanted.keys()].filter((index) => wanted[index]?.length === 1);
  const pairing = new Pairing<number, { token: string; at: number }>(singles, {
    isLoose: (index) => /\d/.test(tokenAt(index)),
    keyOf: (item) => (typeof item === 'number' ? tokenAt(item) : item.token),
    fits: (index, { token }) => isSame(tokenAt(index), token, options),
  });
  for (const [at, token] of unused.entries()) if (token !== undefined) pairing.place({ token, at });
  for (const [index, { at }] of pairing.pairs()) starts.set(index, at);
  if (phrases.length === 0) return starts;
  // The first place of a phrase may overlap the only place of another value.
  return withRoomMade(wanted, starts, (tokens) => [...output.keys()].filter((at) => isAt(tokens, output, at, options)));
}

function tokensByLine(values: readonly string[], actual: Actual, options: CompareOptions): string[][] {
  // 100,200 may be one number or two. It is two if both are among the values.
  const wantedTokens = new Set(values.flatMap((value) => tokenise(value, options)));
  const ungrouped = (token: string) =>
    token.length > 1 && token.split(',').every((part) => wantedTokens.has(part)) ? token.split(/(,)/) : [token];
  return ownOutput(actual, options).map((line) => tokenise(line, options).flatMap(ungrouped));
}

function indexOf(wanted: string[], output: (string | undefined)[], from: number, options: CompareOptions): number {
  return output.findIndex((_, at) => at >= from && isAt(wanted, output, at, options));
}

function isAt(wanted: string[], output: (string | undefined)[], at: number, options: CompareOptions): boolean {
  return wanted.every((token, step) => isSame(token, output[at + step], options));
}

function tokenise(text: string, options: CompareOptions): string[] {
  const composed = text.normalize('NFC');
  return (options.letterCase === 'ignore' ? composed.toLowerCase() : composed).match(TOKEN) ?? [];
}

function isSame(expected: string, actual: string | undefined, options: CompareOptions): boolean {
  if (expected === actual || (actual?.includes(',') && actual.length > 1 && expected === actual.replaceAll(',', ''))) {
    return true;
  }
  if (!hasLeeway(expected, options) || actual === undefined) return false;
  return (
    /^-?\.?\d/.test(expected) &&
    /^-?\.?\d/.test(actual) &&
    isClose(expected.replaceAll(',', ''), actual.replaceAll(',', ''), options)
  );
}
