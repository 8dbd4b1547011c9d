// For programs that word everything themselves: values that their own output must hold, or must not, as whole tokens.

import { Pairing } from '../../base/pairing.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { quote, shorten } from '../../base/text/visible.ts';
import type { Mismatch } from '../compare.ts';
import { workMeter } from '../match.ts';
import { type CompareOptions, trimEnd } from '../options.ts';
import { hasNames, hasPattern, withoutPatterns } from '../pattern.ts';
import { type Actual, ownOutput } from '../prompts.ts';
import { type Words, withWords } from '../words.ts';
import { withRoomMade } from './make-room.ts';
import { type Finder, isSame, Printed, type Span, type Token, tokenise } from './printed.ts';
import { patternFinder, remembering } from './with-patterns.ts';

interface Search {
  printed: Printed;
  /** `tokens` is undefined for a value with a pattern. */
  values: { key: string; tokens: string[] | undefined; find: Finder }[];
}

/** `contains`. The values must come in order, unless the lines need not. */
export function findValues(values: readonly string[], actual: Actual, options: CompareOptions): Mismatch | undefined {
  const tries: { search: Search; index: number }[] = [];
  for (const search of searchesFor(values, actual, options)) {
    const index = findInTurn(search).indexOf(false);
    if (index < 0) return undefined;
    tries.push({ search, index });
  }
  const [furthest] = tries.toSorted((a, b) => b.index - a.index);
  if (!furthest) return undefined;
  const { search, index } = furthest;
  const value = values[index] ?? '';
  let problem = ', but does not';
  if (search.values[index]?.find(0)) {
    const before = quote(values[index - 1] ?? '');
    problem = options.lineOrder === 'ignore' ? ' once more than it does' : ` after ${before}, but has it only earlier`;
  } else if (options.prompts === 'ignore' && !findValues([value], actual, { ...options, prompts: 'exact' })) {
    problem = ', but has it only in a prompt';
  }
  return {
    diagnosis: `The program's output should hold ${valueInWords(value)}${problem}.`,
    differences: [{ expected: { line: index + 1, text: value }, actual: null }],
    agreedLines: linesOf(actual.transcript).length,
    expectedLine: index + 1,
  };
}

/** `lacks`. Words that merely meet across a line break are not the value, unless it has a line break itself. */
export function findUnwanted(values: readonly string[], actual: Actual, options: CompareOptions): Mismatch | undefined {
  for (const search of searchesFor(values, actual, options, { withinLines: true })) {
    for (const [index, { find }] of search.values.entries()) {
      const found = find(0);
      if (!found) continue;
      const at = search.printed.lineAt(found.from);
      const text = linesOf(actual.transcript)[at] ?? '';
      return {
        diagnosis: `The program's output should not hold ${valueInWords(values[index] ?? '')}, but does in line ${at + 1}: ${quote(text)}.`,
        differences: [{ expected: null, actual: { line: at + 1, text: shorten(text, 200) } }],
        agreedLines: at,
        expectedLine: index + 1,
      };
    }
  }
  return undefined;
}

/** The indexes of as many of the values as the output holds in order, or in any where that does not count. */
export function longestInOrder(values: readonly string[], actual: Actual, options: CompareOptions): number[] {
  let most: number[] = [];
  for (const search of searchesFor(values, actual, options)) {
    const chosen = most.length < values.length ? mostValues(search) : [];
    if (chosen.length > most.length) most = chosen;
  }
  return most;
}

/** `known`, with what each new `{{=name}}` stands for where its value is first found. */
export function wordsInValues(values: readonly string[], actual: Actual, options: CompareOptions, known: Words): Words {
  let [words, from] = [known, 0];
  for (const value of values.slice(0, values.findLastIndex(hasNames) + 1)) {
    const [search] = searchesFor([withWords(value, words, options)], actual, options);
    const found = search?.values[0]?.find(from);
    words = new Map([...words, ...(found?.words ?? [])]);
    if (found && options.lineOrder !== 'ignore') from = found.to;
  }
  return words;
}

export function valueInWords(value: string): string {
  return isPlain(value) ? quote(withoutPatterns(value)) : `something that fits ${quote(value)}`;
}

function isPlain(value: string): boolean {
  return !linesOf(value).some(hasPattern);
}

/**
 * A regular expression sees the spaces at the ends of lines. Where they do not count, it is also tried without them.
 * It may take what a later value needs, so it is last tried at its shortest.
 */
function searchesFor(values: readonly string[], actual: Actual, options: CompareOptions, { withinLines = false } = {}) {
  const lines = ownOutput(actual, options);
  const hasRegex = values.some((value) => value.includes('{{/'));
  const forms = options.spaces !== 'exact' && hasRegex ? [lines, lines.map(trimEnd)] : [lines];
  const texts = forms.map((form) => form.join('\n').normalize('NFC') + (actual.transcript.endsWith('\n') ? '\n' : ''));
  const tokensOf = (value: string) =>
    tokenise(withoutPatterns(value).normalize('NFC'), options).map(({ text }) => text);
  const wanted = new Set(values.flatMap(tokensOf));
  const outputs = [...new Set(texts)].map((text) => new Printed(text, wanted, options));
  const searchIn = (printed: Printed, isShortest: boolean): Search => {
    const ready = values.map((value) => {
      if (!isPlain(value)) {
        return {
          key: value,
          tokens: undefined,
          find: patternFinder(value, printed, { withinLines, isShortest }, workMeter()),
        };
      }
      const tokens = tokensOf(value);
      return {
        key: tokens.join(' '),
        tokens,
        find: remembering(printed.finderOf(withoutPatterns(value), withinLines)),
      };
    });
    return { printed, values: ready };
  };
  const mayOverlap = (values.length > 1 && !withinLines) || values.some((value) => /\{\{(?:any|lines)\}\}/.test(value));
  const reaches = hasRegex && mayOverlap ? [false, true] : [false];
  return reaches.flatMap((isShortest) => outputs.map((printed) => searchIn(printed, isShortest)));
}

function mostValues(search: Search): number[] {
  if (search.printed.options.lineOrder === 'ignore') return [...placeInAnyOrder(search).keys()].sort((a, b) => a - b);
  // For each number of values, the choice of them that ends soonest.
  const best = [{ chosen: [] as number[], end: 0 }];
  for (const [index, { find }] of search.values.entries()) {
    for (const { chosen, end } of [...best]) {
      const found = find(end);
      if (found && found.to < (best[chosen.length + 1]?.end ?? Infinity)) {
        best[chosen.length + 1] = { chosen: [...chosen, index], end: found.to };
      }
    }
  }
  return best.at(-1)?.chosen ?? [];
}

/** Whether each value has a place of its own in the output. */
function findInTurn(search: Search): boolean[] {
  if (search.printed.options.lineOrder === 'ignore') {
    const places = placeInAnyOrder(search);
    return search.values.map((_, index) => places.has(index));
  }
  let from = 0;
  return search.values.map(({ find }) => {
    const found = find(from);
    from = found?.to ?? from;
    return found !== undefined;
  });
}

/** The index of each value that has a place → that place. */
function placeInAnyOrder({ values, printed }: Search): Map<number, Span> {
  const places = new Map<number, Span>();
  const isFree = ({ from, to }: Span, taken: readonly Span[]) =>
    taken.every((span) => span.to <= from || to <= span.from);
  // "prime" must not take the place of "not prime".
  const phrases = [...values.entries()]
    .filter(([, { tokens = [] }]) => tokens.length > 1)
    .sort(([, a], [, b]) => (b.tokens?.length ?? 0) - (a.tokens?.length ?? 0));
  for (const [index, { find }] of phrases) {
    const taken = [...places.values()];
    let found = find(0);
    while (found && !isFree(found, taken)) found = find(found.from + 1);
    if (found) places.set(index, found);
  }
  // As many values of one token as can each have their own. A number may be near to several.
  const tokenAt = (index: number) => values[index]?.key ?? '';
  const singles = [...values.keys()].filter((index) => values[index]?.tokens?.length === 1);
  const pairing = new Pairing<number, Token>(singles, {
    isLoose: (index) => /\d/.test(tokenAt(index)),
    keyOf: (item) => (typeof item === 'number' ? tokenAt(item) : item.text),
    fits: (index, { text }) => isSame(tokenAt(index), text, printed.options),
  });
  const taken = [...places.values()];
  for (const token of printed.tokens) if (isFree(token, taken)) pairing.place(token);
  for (const [index, token] of pairing.pairs()) places.set(index, token);
  // The first place of a longer value may overlap the only place of another.
  return singles.length === values.length ? places : withRoomMade(values, places);
}
