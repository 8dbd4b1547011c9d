// `{{=name}}`. A first pass, in which a name fits any word, finds what each may stand for. The words are then put into
// the expected text, so that comparing and diagnosing need know nothing of names.

import { RE2JS } from 're2js';
import { linesOf } from '../base/text/transcript.ts';
import { partsThatCount } from './line.ts';
import { lineSource } from './line-source.ts';
import { dialogueLines, expectation, findDivergence, TooCostly } from './match.ts';
import { type CompareOptions, composed, hasLeeway, hasTolerance } from './options.ts';
import { findStretchDifference } from './order/search.ts';
import { hasNames, NUMBER, type Part, parseLine, writeLine } from './pattern.ts';
import type { Actual, DialogueLine } from './prompts.ts';
import { actualSequence, expectedSequence, itemOptions, unitOf } from './sequence.ts';

/** Name → the word that it has stood for. */
export type Words = ReadonlyMap<string, string>;

export const NO_WORDS: Words = new Map();
const MAX_TRIES = 2000;

/** `known` with the words that make the two match. If none do, with the first that fit their lines. */
export function learnWords(text: string, actual: Actual, options: CompareOptions, known = NO_WORDS): Words {
  if (!hasNames(text)) return known;
  const unit = unitOf(options);
  if (unit) {
    const items = expectedSequence(text, unit, options).text;
    return learnWords(items, actualSequence(actual, unit), itemOptions(options), known);
  }
  const lines = dialogueLines(actual, options);
  const fits = (words: Words) => {
    const filled = expectation(withWords(text, words, options), options);
    if (!findDivergence(filled, lines, actual.endsInPrompt)) return true;
    return options.lineOrder === 'ignore' && !findStretchDifference(filled, lines, actual);
  };
  const choices = wordChoices(linesOf(text), lines, options, known, 0);
  const first = choices.next().value ?? known;
  if (fits(first) || !fits(known)) return first;
  let tries = 0;
  for (const words of choices) {
    if (fits(words)) return words;
    if (++tries > MAX_TRIES) throw new TooCostly('Too many words could be the one that {{=name}} stands for.');
  }
  return first;
}

export function withWords(text: string, words: Words, options: CompareOptions): string {
  if (words.size === 0) return text;
  const filledIn = (part: Part): Part => {
    const word = part.kind === 'word' ? words.get(part.name) : undefined;
    if (word === undefined) return part;
    // As text, an id such as 1001 would be a number that may be a little off.
    if (hasTolerance(options)) return { kind: 'regex', source: RE2JS.quote(word) };
    return { kind: 'literal', text: word };
  };
  return text.replace(/.+/g, (line) => (hasNames(line) ? writeLine(parseLine(line).map(filledIn)) : line));
}

/** Each way to fill the names in, from the line at `from` on. */
function* wordChoices(
  expected: string[],
  actual: DialogueLine[],
  options: CompareOptions,
  known: Words,
  from: number,
): Generator<Words, undefined> {
  const filled = expected.map((line) => withWords(line, known, options));
  const index = filled.findIndex((line, at) => at >= from && hasNames(line));
  if (index < 0) {
    yield known;
    return;
  }
  const line = filled[index] ?? '';
  const upToHere = options.lineOrder === 'ignore' ? ['{{lines}}', line] : filled.slice(0, index + 1);
  const found = linesThatFit(upToHere, actual, options).map(wordReader(line, options));
  // Two names may stand for one word, but seldom do.
  const taken = new Set(known.values());
  const repeats = (words: [string, string][]) => words.filter(([, word]) => taken.has(word)).length;
  for (const words of found.length > 0 ? found.sort((a, b) => repeats(a) - repeats(b)) : [[]]) {
    yield* wordChoices(expected, actual, options, new Map([...known, ...words]), index + 1);
  }
}

/** The actual lines that the last expected one may stand for, after all before it have been matched. */
function linesThatFit(expected: string[], actual: DialogueLine[], options: CompareOptions): string[] {
  const ready = expectation(expected.join('\n'), options);
  const found = new Set<string>();
  const last = ready.lines.at(-1);
  const test = last?.test;
  if (!last || !test) return [];
  last.test = (line, spend) => {
    if (test(line, spend)) found.add(line.text);
    return false;
  };
  findDivergence(ready, actual);
  return [...found];
}

function wordReader(expected: string, options: CompareOptions): (line: string) => [string, string][] {
  const names: string[] = [];
  const parts = partsThatCount(expected, options).map((part): Part => {
    // The numbers in the text may be a little off, and have been checked already.
    if (part.kind === 'literal' && hasLeeway(part.text, options)) {
      const words = part.text.split(/[-+]?[\d.]*\d/);
      return { kind: 'regex', source: words.map(RE2JS.quote).join(NUMBER) };
    }
    if (part.kind !== 'word' || names.includes(part.name)) return part;
    return { ...part, group: `word${names.push(part.name) - 1}` };
  });
  const regex = RE2JS.compile(lineSource(parts, options), RE2JS.DOTALL);
  return (line) => {
    const match = regex.matcher(composed(line, options));
    return match.matches() ? names.map((name, index) => [name, match.group(`word${index}`) ?? '']) : [];
  };
}
