// `compare: { as: text }`. The output is one long line, so that a pattern may span its line breaks. Where it is wrong, the
// comparison by lines shows the place.

import { linesOf } from '../base/text/transcript.ts';
import { quote, shorten } from '../base/text/visible.ts';
import type { Mismatch } from './compare.ts';
import type { CompareOptions } from './options.ts';
import { parseLine } from './pattern.ts';

const ANY = '{{any}}';

/** The text that counts, and how many lines before it do not. */
export function wholeText(given: string, { spaces }: CompareOptions): { text: string; skipped: number } {
  const text = given.replaceAll('\r\n', '\n');
  if (spaces === 'exact') return { text, skipped: 0 };
  return { text: text.trim(), skipped: text.slice(0, text.length - text.trimStart().length).split('\n').length - 1 };
}

/** Expected text as the one line, and the options for it. Within the text, every character counts unless they say otherwise. */
export function asOneLine(expected: string, options: CompareOptions): [line: string, options: CompareOptions] {
  const { text } = wholeText(expected, options);
  const line = text
    .replace(/^\{\{lines\}\}\n/gm, '{{/(?:.*\\n)?/}}')
    .replace(/(^|\n)\{\{lines\}\}$/, (_, before) => (before ? '{{/(?:\\n.*)?/}}' : ANY));
  const spaces = options.spaces === 'trim' ? 'exact' : options.spaces;
  return [line, { ...options, as: undefined, spaces, bytes: 'exact', rounding: undefined, hasTabStops: false }];
}

/** For two texts that are known to differ. `byLines` compares byte for byte. */
export function textMismatch(
  given: string,
  transcript: string,
  options: CompareOptions,
  byLines: (expected: string, actual: string) => Mismatch | undefined,
): Mismatch {
  const [expected, actual] = [wholeText(given, options), wholeText(transcript, options)];
  const [isOpenBefore, isOpenAfter] = [expected.text.startsWith(ANY), expected.text.endsWith(ANY)];
  const inner = expected.text.slice(isOpenBefore ? ANY.length : 0, isOpenAfter ? -ANY.length : undefined);
  const [first, ...others] = parseLine(inner);
  const isSearch = isOpenBefore && linesOf(inner).length < 2;
  if (!isSearch && [first, ...others].every((part) => part?.kind !== 'regex')) {
    const end = options.spaces === 'exact' ? '' : '\n';
    const opened = `${isOpenBefore ? '{{lines}}\n' : ''}${expected.text}${isOpenAfter ? '\n{{lines}}' : expected.text && end}`;
    const found = byLines(opened, actual.text && actual.text + end);
    if (found) return moved(found, expected.skipped - Number(isOpenBefore), actual.skipped);
  }
  const isLone = others.length === 0;
  const what =
    isLone && first?.kind === 'literal'
      ? quote(first.text)
      : `something that fits ${quote(isLone && first?.kind === 'regex' ? `/${first.source}/` : inner)}`;
  const verb = ['be', 'end with', 'start with', 'contain'][Number(isOpenBefore) + 2 * Number(isOpenAfter)];
  const line = expected.skipped + 1;
  return {
    diagnosis: `The output should ${verb} ${what}, but ${verb === 'be' ? 'is' : 'does'} not.`,
    differences: [{ expected: { line, text: shorten(linesOf(expected.text)[0] ?? '', 200) }, actual: null }],
    agreedLines: linesOf(transcript).length,
    expectedLine: line,
  };
}

function moved(found: Mismatch, inExpected: number, inActual: number): Mismatch {
  const down = <Side extends { line: number }>(side: Side | null, by: number) =>
    side && { ...side, line: Math.max(1, side.line + by) };
  return {
    ...found,
    differences: found.differences.map(({ expected, actual }) => ({
      expected: down(expected, inExpected),
      actual: down(actual, inActual),
    })),
    agreedLines: found.agreedLines + inActual,
    expectedLine: Math.max(1, found.expectedLine + inExpected),
  };
}
