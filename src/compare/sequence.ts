// `compare: { as }`. Both texts are rewritten with one token, word or number to a line, and compared as lines are, so that
// patterns and the other options need know nothing of it. The difference is then put back where it was printed.

import { linesOf, textOf } from '../base/text/transcript.ts';
import { elision, quote, spellBytes } from '../base/text/visible.ts';
import type { Mismatch, NumberedLine } from './compare.ts';
import { type CompareOptions, isAnyWording } from './options.ts';
import { hasPattern, isLinesPattern, type Part, parseLine, writeLine } from './pattern.ts';
import type { Actual } from './prompts.ts';

type Unit = Exclude<CompareOptions['as'], 'lines' | 'text' | undefined>;

interface Item {
  text: string;
  /** Counted from 1. */
  line: number;
  from: number;
  to: number;
}

export interface Sequence {
  source: string[];
  items: Item[];
  /** One item to a line. */
  text: string;
}

// A hyphen or a point after a letter or digit is punctuation, as in 2026-12-25 and 1.2.3.
const MINUS = String.raw`(?<![\p{L}\p{N}-])[-−]`;
const UNSIGNED = String.raw`(?:\d+(?:\.\d+)?|(?<![\p{L}\p{N}.])\.\d+)(?:[eE][-+]?\d+)?`;
const CURRENCY = String.raw`\p{Sc}\p{Zs}?`;
const NUMBER = `(?:${MINUS}(?:${CURRENCY})?)?${UNSIGNED}`;
const AFTER_MINUS = new RegExp(`(?<=^[-−])${CURRENCY}`, 'u');
// These stand in for the characters of a pattern while its line is split. Being noncharacters, they are in no text.
const [PATTERN_START, PATTERN_REST] = ['\ufdd0', '\ufdd1'];
const PATTERN = `${PATTERN_START}${PATTERN_REST}*`;
const LETTER = String.raw`[\p{L}\p{M}\p{N}${PATTERN_START}${PATTERN_REST}]`;

const ITEMS: Record<Unit, RegExp> = {
  tokens: /\S+/gu,
  words: new RegExp(`${NUMBER}${LETTER}*|${LETTER}+`, 'gu'),
  alphanumerics: /[\dA-Za-z\u{80}-\u{10ffff}]+/gu,
  numbers: new RegExp(`${PATTERN}|${NUMBER}`, 'gu'),
  numerals: new RegExp(`${PATTERN}|(?:${MINUS})?${UNSIGNED}`, 'gu'),
};

const ANY_ITEMS = '{{lines}}';
const WINDOW = 60;

export function unitOf({ as }: CompareOptions): Unit | undefined {
  return as === 'lines' || as === 'text' ? undefined : as;
}

function isNumeric(as: CompareOptions['as']): boolean {
  return as === 'numbers' || as === 'numerals';
}

/** For the items, each on its line. */
export function itemOptions(options: CompareOptions): CompareOptions {
  return { ...options, as: undefined, prompts: 'exact', anyWording: [], numbersByValue: isNumeric(options.as) };
}

export function expectedSequence(text: string, unit: Unit, options: CompareOptions): Sequence {
  return sequenceOf(text, (line) => {
    const whole = (...texts: string[]) => texts.map((each) => ({ text: each, from: 0, to: line.length }));
    if (isLinesPattern(line)) return whole(ANY_ITEMS);
    if (isAnyWording(line, options)) return isNumeric(unit) ? whole(ANY_ITEMS) : whole('{{/.+/}}', ANY_ITEMS);
    return line.includes('{{') ? itemsWithPatterns(line, unit) : itemsIn(line, unit);
  });
}

export function actualSequence({ transcript }: Actual, unit: Unit): Sequence & Actual {
  const sequence = sequenceOf(transcript, (line) => itemsIn(line, unit));
  return { ...sequence, transcript: sequence.text, typed: [] };
}

/** A mismatch between the items, as one between the texts that they came from. */
export function inPlace(found: Mismatch, expected: Sequence, actual: Sequence, options: CompareOptions): Mismatch {
  const [first] = found.differences;
  const itemAt = ({ items }: Sequence, side: NumberedLine | null | undefined) =>
    side ? items[side.line - 1] : undefined;
  const [wanted, got] = [itemAt(expected, first?.expected), itemAt(actual, first?.actual)];
  // Where one side has no item to blame, it shows the place at which the other's would stand.
  const before = (item: Item | undefined) => item && { ...item, to: item.from };
  const isInOrder = options.lineOrder !== 'ignore';
  const isLast = expected.items.length === found.expectedLine && !wanted;
  const expectedAt = wanted ?? (isInOrder && !isLast ? before(expected.items[found.expectedLine - 1]) : undefined);
  const actualAt = got ?? (isInOrder ? before(actual.items[found.agreedLines]) : undefined);
  const counted = options.as === 'alphanumerics' ? 'words and digits' : options.as;
  const rule = `Only the ${isNumeric(options.as) ? 'numbers' : counted} count${isInOrder ? '' : ', in any order'}.`;
  return {
    diagnosis: `${diagnose(wanted, got, actual.items[found.agreedLines - 1], isInOrder)} ${rule}`,
    differences: [{ expected: focused(expected, expectedAt), actual: focused(actual, actualAt) }],
    agreedLines: actualAt ? actualAt.line - 1 : actual.source.length,
    expectedLine: (expectedAt ?? expected.items.at(-1))?.line ?? 1,
  };
}

function diagnose(wanted: Item | undefined, got: Item | undefined, previous: Item | undefined, isInOrder: boolean) {
  const after = previous && isInOrder ? ` after ${quote(previous.text)}` : '';
  if (!wanted) return `The program printed ${quote(got?.text ?? '')}${after}, which should not be there.`;
  const what = hasPattern(wanted.text) ? `something that fits ${quote(wanted.text)}` : quote(wanted.text);
  return got
    ? `The program printed ${quote(got.text)} where ${what} was expected.`
    : `The program should print ${what}${after}, but does not.`;
}

function focused({ source }: Sequence, item: Item | undefined): NumberedLine | null {
  if (!item) return null;
  const line = source[item.line - 1] ?? '';
  const to = Math.min(item.to, item.from + 2 * WINDOW);
  const [start, end] = [item.from > 2 * WINDOW ? item.from - WINDOW : 0, to + WINDOW];
  const lead = (start > 0 ? elision(start) : '') + spellBytes(line.slice(start, item.from));
  const own = spellBytes(line.slice(item.from, to));
  const rest = spellBytes(line.slice(to, end)) + (end < line.length ? elision(line.length - end) : '');
  return { line: item.line, text: lead + own + rest, focus: [lead.length, lead.length + own.length] };
}

function sequenceOf(text: string, split: (line: string) => Omit<Item, 'line'>[]): Sequence {
  const source = linesOf(text);
  const items = source.flatMap((line, index) => split(line).map((item) => ({ ...item, line: index + 1 })));
  return { source, items, text: textOf(items.map((item) => item.text)) };
}

function itemsIn(line: string, unit: Unit): Omit<Item, 'line'>[] {
  return Array.from(line.matchAll(ITEMS[unit]), ({ 0: text, index }) => ({
    text: unit === 'numbers' || unit === 'words' ? text.replace(AFTER_MINUS, '') : text,
    from: index,
    to: index + text.length,
  }));
}

/** A pattern is never split. `{{any}}` on its own stands for any number of items. */
function itemsWithPatterns(line: string, unit: Unit): Omit<Item, 'line'>[] {
  const parts = parseLine(line);
  const patterns = parts.filter(({ kind }) => kind !== 'literal');
  const masked = parts.map((part) =>
    part.kind === 'literal' ? part.text : PATTERN_START.padEnd(writeLine([part]).length, PATTERN_REST),
  );
  return itemsIn(masked.join(''), unit).map((item) => {
    const own = item.text
      .split(new RegExp(`(${PATTERN})`))
      .flatMap((text, index): Part | [] => (index % 2 === 0 ? { kind: 'literal', text } : (patterns.shift() ?? [])));
    const text = writeLine(own);
    return { ...item, text: text === '{{any}}' ? ANY_ITEMS : text };
  });
}
