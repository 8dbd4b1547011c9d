// For programs that word everything themselves: values that their own output must hold, in order, as whole tokens.
import { type Dialogue, linesOf, splitTyped, typedByLine } from '../base/transcript.ts';
import { quote } from '../base/visible.ts';
import type { Mismatch } from './compare.ts';
import { isClose, UNSIGNED } from './line.ts';
import type { CompareOptions } from './options.ts';

// A number keeps its sign, fraction and digit groups, so 253 is not found in -253, 253.5 or 1,253.
const TOKEN = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}-])-)?(?:\d{1,3}(?:,\d{3}){1,6}(?:\.\d+)?(?!\d)|(?<![\p{L}\p{N}.])(?=\.)\.\d+|(?=\d)${UNSIGNED})|[\p{L}_][\p{L}\p{M}\p{N}_]*|\S`,
  'gu',
);

export function findValues(values: readonly string[], actual: Dialogue, options: CompareOptions): Mismatch | undefined {
  const typed = typedByLine(actual.typed);
  const lines = linesOf(actual.transcript);
  // 100,200 may be one number or two. It is two if both are among the values.
  const wantedTokens = new Set(values.flatMap((value) => tokenise(value, options)));
  const ungrouped = (token: string) =>
    token.length > 1 && token.split(',').every((part) => wantedTokens.has(part)) ? token.split(/(,)/) : [token];
  const output = lines.flatMap((line, index) => {
    const { before, after } = splitTyped(line, typed.get(index + 1));
    return tokenise(`${before} ${after}`, options).flatMap(ungrouped);
  });
  let from = 0;
  for (const [index, value] of values.entries()) {
    const wanted = tokenise(value, options);
    const find = (start: number) =>
      output.findIndex(
        (_, at) => at >= start && wanted.every((token, step) => isSame(token, output[at + step], options)),
      );
    const found = find(from);
    if (found < 0) {
      const diagnosis =
        find(0) < 0
          ? `The program's output should hold ${quote(value)}, but does not.`
          : `The program's output should hold ${quote(value)} after ${quote(values[index - 1] ?? '')}, but has it only earlier.`;
      return {
        diagnosis,
        differences: [{ expected: { line: index + 1, text: value }, actual: null }],
        agreedLines: lines.length,
        expectedLine: index + 1,
      };
    }
    from = found + wanted.length;
  }
  return undefined;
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
