// For programs that word everything themselves: values that their own output must hold, in order, as whole tokens.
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
  const lines = ownOutput(actual, options);
  // 100,200 may be one number or two. It is two if both are among the values.
  const wantedTokens = new Set(values.flatMap((value) => tokenise(value, options)));
  const ungrouped = (token: string) =>
    token.length > 1 && token.split(',').every((part) => wantedTokens.has(part)) ? token.split(/(,)/) : [token];
  const output = lines.flatMap((line) => tokenise(line, options).flatMap(ungrouped));
  let from = 0;
  for (const [index, value] of values.entries()) {
    const wanted = tokenise(value, options);
    const find = (start: number) =>
      output.findIndex(
        (_, at) => at >= start && wanted.every((token, step) => isSame(token, output[at + step], options)),
      );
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
