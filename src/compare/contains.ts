// For programs that word everything themselves: values that their own output must hold, in order, as whole tokens.

import { linesOf } from '../base/transcript.ts';
import { quote } from '../base/visible.ts';
import type { Mismatch } from './compare.ts';
import { isClose } from './line.ts';
import type { CompareOptions } from './options.ts';
import { UNSIGNED } from './pattern.ts';
import { type Actual, ownOutput } from './prompts.ts';

// A number keeps its sign, fraction and digit groups, so 253 is not found in -253, 253.5 or 1,253.
const TOKEN = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}-])-)?(?:\d{1,3}(?:,\d{3}){1,6}(?:\.\d+)?(?!\d)|(?<![\p{L}\p{N}.])(?=\.)\.\d+|(?=\d)${UNSIGNED})|[\p{L}_][\p{L}\p{M}\p{N}_]*|\S`,
  'gu',
);

export function findValues(values: readonly string[], actual: Actual, options: CompareOptions): Mismatch | undefined {
  const search = searchIn(actual, values, options);
  let from = 0;
  for (const [index, value] of values.entries()) {
    const { find, length } = search(value);
    const found = find(from);
    if (found < 0) {
      let problem = ', but does not';
      if (find(0) >= 0) problem = ` after ${quote(values[index - 1] ?? '')}, but has it only earlier`;
      else if (options.prompts === 'ignore' && !findValues([value], actual, { ...options, prompts: 'exact' })) {
        problem = ', but has it only in a prompt';
      }
      const diagnosis = `The program's output should hold ${quote(value)}${problem}.`;
      return {
        diagnosis,
        differences: [{ expected: { line: index + 1, text: value }, actual: null }],
        agreedLines: linesOf(actual.transcript).length,
        expectedLine: index + 1,
      };
    }
    from = found + length;
  }
  return undefined;
}

/** The indexes of as many of the values as the output holds in order. */
export function longestInOrder(values: readonly string[], actual: Actual, options: CompareOptions): number[] {
  const search = searchIn(actual, values, options);
  // For each number of values, the choice of them that ends soonest.
  const best = [{ chosen: [] as number[], end: 0 }];
  for (const [index, value] of values.entries()) {
    const { find, length } = search(value);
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

/** For a value: how many tokens it has, and a search for it from a token of the output on, which gives -1 for none. */
function searchIn(actual: Actual, values: readonly string[], options: CompareOptions) {
  // 100,200 may be one number or two. It is two if both are among the values.
  const wantedTokens = new Set(values.flatMap((value) => tokenise(value, options)));
  const ungrouped = (token: string) =>
    token.length > 1 && token.split(',').every((part) => wantedTokens.has(part)) ? token.split(/(,)/) : [token];
  const output = ownOutput(actual, options).flatMap((line) => tokenise(line, options).flatMap(ungrouped));
  return (value: string) => {
    const wanted = tokenise(value, options);
    const isAt = (at: number) => wanted.every((token, step) => isSame(token, output[at + step], options));
    const places = [...output.keys()].filter(isAt);
    return { length: wanted.length, find: (start: number) => places.find((at) => at >= start) ?? -1 };
  };
}

function tokenise(text: string, options: CompareOptions): string[] {
  const composed = text.normalize('NFC');
  return (options.letterCase === 'ignore' ? composed.toLowerCase() : composed).match(TOKEN) ?? [];
}

function isSame(expected: string, actual: string | undefined, options: CompareOptions): boolean {
  if (expected === actual || (actual?.includes(',') && actual.length > 1 && expected === actual.replaceAll(',', ''))) {
    return true;
  }
  if (options.tolerance === undefined || actual === undefined) return false;
  return (
    /^-?\.?\d/.test(expected) &&
    /^-?\.?\d/.test(actual) &&
    isClose(expected.replaceAll(',', ''), actual.replaceAll(',', ''), options)
  );
}
