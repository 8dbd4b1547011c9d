// Lines that have changed keep the patterns that still have something to stand for.

import { RE2JS } from 're2js';
import { sourceOf } from './line-source.ts';
import { fitsLine } from './match.ts';
import type { CompareOptions } from './options.ts';
import {
  escapeLine,
  hasPattern,
  literalText,
  NUMBER,
  type Part,
  parseLine,
  withoutPatterns,
  writeLine,
} from './pattern.ts';

interface Span {
  from: number;
  to: number;
}

const MAX_PAIRS_TRIED = 1000;
const MAX_GUESSED_LENGTH = 2000;
// A number may have a unit, but is no part of a longer word or of a version.
const WHOLE_NUMBER = new RegExp(String.raw`(?<![\w.])${NUMBER}(?=[a-zA-Z]{0,3}(?!\w|\.\d))`, 'g');

/** The expected text for the `actual` lines, which take the place of the `old` ones. */
export function renewLines(old: readonly string[], actual: readonly string[], options: CompareOptions): string[] {
  const partners = partnersOf(old, actual, options);
  return actual.map((line, index) => withPatternsOf(partners[index] ?? '', line, options));
}

/** For each actual line, the old one that it has come from. Where lines were added or taken out too, the most alike go together. */
function partnersOf(old: readonly string[], actual: readonly string[], options: CompareOptions): readonly string[] {
  const spare = Math.abs(old.length - actual.length);
  const pairs = Math.min(old.length, actual.length);
  if (spare === 0 || pairs * spare > MAX_PAIRS_TRIED || !old.some(hasPattern)) return old;
  const likeness = (was: string, line: string) => {
    const words = new Set(wordsOf(line));
    const shared = wordsOf(withoutPatterns(was)).filter((word) => words.has(word)).length;
    return shared + (hasPattern(withPatternsOf(was, line, options)) ? 0.5 : 0);
  };
  // For each count of spare lines passed so far, the best way there.
  let best = Array.from({ length: spare + 1 }, () => ({ score: 0, partners: [] as string[] }));
  for (let index = 0; index < pairs; index++) {
    let lead: (typeof best)[number] | undefined;
    best = best.map(({ score, partners }, passed) => {
      const [oldAt, actualAt] = old.length > actual.length ? [index + passed, index] : [index, index + passed];
      const was = old[oldAt] ?? '';
      const own = score + likeness(was, actual[actualAt] ?? '');
      if (!lead || own > lead.score) lead = { score: own, partners: Object.assign([...partners], { [actualAt]: was }) };
      return lead;
    });
  }
  return best.at(-1)?.partners ?? old;
}

/** A pattern goes where it still fits between the words that stood on either side of it, or else where it is likeliest to. */
export function withPatternsOf(old: string, line: string, options: CompareOptions): string {
  if (!hasPattern(old)) return escapeLine(line);
  if (/[^\r]\r$/.test(line)) return `${withPatternsOf(old, line.slice(0, -1), options)}\r`;
  const parts = parseLine(old.replace(/\r$/, ''));
  const spans: (Span | undefined)[] = [];
  const endBefore = (index: number) => spans.slice(0, index).findLast(Boolean)?.to ?? 0;
  for (const index of parts.keys()) spans[index] = spanBetweenWords(parts, index, line, endBefore(index), options);
  for (const index of line.length > MAX_GUESSED_LENGTH ? [] : parts.keys()) {
    const room = { from: endBefore(index), to: spans.slice(index).find(Boolean)?.from ?? line.length };
    spans[index] ??= likeliestSpan(parts, index, line, room);
  }
  const literal = (from: number, to?: number): Part => ({ kind: 'literal', text: line.slice(from, to) });
  const kept = parts.flatMap((part, index) =>
    spans[index] ? [literal(endBefore(index), spans[index].from), part] : [],
  );
  const revised = writeLine([...kept, literal(endBefore(parts.length))]);
  return fitsLine(revised, line, options) ? revised : escapeLine(line);
}

function spanBetweenWords(
  parts: Part[],
  index: number,
  line: string,
  from: number,
  options: CompareOptions,
): Span | undefined {
  const part = parts[index];
  if (!part || part.kind === 'literal') return undefined;
  const { left, right } = neighbours(parts, index);
  const [before, after] = [
    left === undefined ? '^' : RE2JS.quote(left),
    right === undefined ? '$' : RE2JS.quote(right),
  ];
  const found = RE2JS.compile(`${before}(${sourceOf(part, options)})${after}`).matcher(line);
  return found.find(from) ? { from: found.start(1), to: found.end(1) } : undefined;
}

/** Undefined at an end of the line. */
function neighbours(parts: Part[], index: number): { left: string | undefined; right: string | undefined } {
  const word = (part: Part | undefined, edge: RegExp) =>
    part && ((part.kind === 'literal' && edge.exec(part.text)?.[0]) || '');
  return { left: word(parts[index - 1], /\S{0,40}\s{0,40}$/), right: word(parts[index + 1], /^\s*\S*/) };
}

/** What was written out before is still meant literally. A pattern that fits any word needs some sign that it is this one. */
function likeliestSpan(parts: Part[], index: number, line: string, room: Span): Span | undefined {
  const part = parts[index];
  if (!part || part.kind === 'literal') return undefined;
  const { left, right } = neighbours(parts, index);
  const count = (text: string) => text.match(/\S+/g)?.length ?? 0;
  const sample = (some: Part[]) => some.map((each) => (each.kind === 'literal' ? each.text : '_')).join('');
  const place = count(sample(parts.slice(0, index + 1)));
  const literals = new Set(wordsOf(literalText(parts)));
  const ranked = candidatesFor(part, line).flatMap((span) => {
    const [before, text, after] = [line.slice(0, span.from), line.slice(span.from, span.to), line.slice(span.to)];
    const distance = Math.abs(count(`${before}_`) - place);
    const words = [left?.trim() && before.endsWith(left), right?.trim() && after.startsWith(right)].filter(
      Boolean,
    ).length;
    const edges = [left === undefined && before === '', right === undefined && after === ''].filter(Boolean).length;
    const signs =
      2 * words + 2 * Number(/\d/.test(text)) + Number(distance === 0 && count(line) === count(sample(parts)));
    const isFree = span.from >= room.from && span.to <= room.to && !literals.has(text);
    return isFree && (signs > 0 || part.kind === 'regex') ? { span, score: signs + edges - distance / 1000 } : [];
  });
  return ranked.sort((a, b) => b.score - a.score)[0]?.span;
}

function candidatesFor(part: Exclude<Part, { kind: 'literal' }>, line: string): Span[] {
  const all = (pattern: RegExp) =>
    [...line.matchAll(pattern)].map(({ index, 0: text }) => ({ from: index, to: index + text.length }));
  if (part.kind === 'number') return all(WHOLE_NUMBER);
  // Words with digits that stand together, as in a date and a time, are one thing.
  if (part.kind === 'any')
    return all(/[^\s"'([]*\d\S*(?: [^\s\d]*\d\S*)*(?<![.,:;!?"')\]])|[^\s"'([]+(?<![.,:;!?"')\]])/g);
  if (part.kind === 'word') return all(/[^\s"'([]+(?<![.,:;!?"')\]])/g);
  const spans: Span[] = [];
  const splitsWord = (at: number) => /^\w\w$/.test(line.slice(Math.max(0, at - 1), at + 1));
  for (const found = RE2JS.compile(part.source).matcher(line); found.find(); )
    spans.push({ from: found.start(), to: found.end() });
  return spans.filter(({ from, to }) => to > from && !splitsWord(from) && !splitsWord(to));
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}
