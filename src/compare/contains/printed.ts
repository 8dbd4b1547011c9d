// A program's own output as the values of `contains` and `lacks` see it: one text, and the whole tokens in it.

import { linesOf } from '../../base/text/transcript.ts';
import { isClose } from '../line.ts';
import { type CompareOptions, hasLeeway } from '../options.ts';
import { UNSIGNED } from '../pattern.ts';

/** Offsets into the text. */
export interface Span {
  from: number;
  to: number;
}

export interface Token extends Span {
  /** In small letters, where capitals do not count. */
  text: string;
}

/** The first place of a value that begins at this offset or later. `words` are what its `{{=name}}` stand for there. */
export type Finder = (from: number) => (Span & { words?: [name: string, word: string][] }) | undefined;

// A number keeps its sign, fraction and digit groups, so 253 is not found in -253, 253.5 or 1,253.
const TOKEN = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}-])-)?(?:\d{1,3}(?:,\d{3}){1,6}(?:\.\d+)?(?!\d)|(?<![\p{L}\p{N}.])(?=\.)\.\d+|(?=\d)${UNSIGNED})|[\p{L}_][\p{L}\p{M}\p{N}_]*|\S`,
  'gu',
);

export class Printed {
  readonly tokens: Token[];
  private readonly lineEnds: number[];

  /** `wanted` are the tokens of all the values. */
  constructor(
    readonly text: string,
    wanted: ReadonlySet<string>,
    readonly options: CompareOptions,
  ) {
    // 100,200 may be one number or two. It is two if both are among the values.
    const ungrouped = (token: Token) => {
      if (!token.text.includes(',') || !token.text.split(',').every((part) => wanted.has(part))) return token;
      return Array.from(token.text.matchAll(/,|[^,]+/g), (part) => tokenOf(part, token.from));
    };
    this.tokens = tokenise(text, options).flatMap(ungrouped);
    this.lineEnds = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  }

  /** Counted from 0. */
  lineAt(offset: number): number {
    return firstIndex(this.lineEnds, (end) => end >= offset);
  }

  /** The token that would be cut in two at this offset. */
  tokenAcross(offset: number): Token | undefined {
    const token = this.tokens[firstIndex(this.tokens, ({ to }) => to > offset)];
    return token && token.from < offset ? token : undefined;
  }

  /** The offsets inside the span at which a token ends. */
  endsWithin(span: Span): number[] {
    const indexOf = (offset: number) => firstIndex(this.tokens, ({ to }) => to >= offset);
    return this.tokens.slice(indexOf(span.from + 1), indexOf(span.to)).map(({ to }) => to);
  }

  /** For a value with no pattern. `withinLines`: it may span no more lines than it has itself. */
  finderOf(value: string, withinLines: boolean): Finder {
    const { tokens, options } = this;
    const wanted = tokenise(value.normalize('NFC'), options);
    const mostLines = withinLines ? linesOf(value.trim()).length : Infinity;
    return (start) => {
      for (let at = firstIndex(tokens, ({ from }) => from >= start); at < tokens.length; at++) {
        if (!wanted.every(({ text }, step) => isSame(text, tokens[at + step]?.text, options))) continue;
        const [from, to] = [tokens[at]?.from ?? 0, tokens[at + wanted.length - 1]?.to ?? 0];
        if (this.lineAt(to) - this.lineAt(from) < mostLines) return { from, to };
      }
      return undefined;
    };
  }
}

export function tokenise(text: string, { letterCase }: CompareOptions): Token[] {
  const tokens = Array.from(text.matchAll(TOKEN), (found) => tokenOf(found));
  return letterCase === 'ignore' ? tokens.map((token) => ({ ...token, text: token.text.toLowerCase() })) : tokens;
}

export function isSame(expected: string, actual: string | undefined, options: CompareOptions): boolean {
  if (expected === actual || (actual?.includes(',') && actual.length > 1 && expected === actual.replaceAll(',', ''))) {
    return true;
  }
  if (!hasLeeway(expected, options) || actual === undefined) return false;
  return (
    isNumber(expected) && isNumber(actual) && isClose(expected.replaceAll(',', ''), actual.replaceAll(',', ''), options)
  );
}

export function isNumber(token: string): boolean {
  return /^-?\.?\d/.test(token);
}

function tokenOf({ 0: text, index }: RegExpExecArray, offset = 0): Token {
  return { text, from: offset + index, to: offset + index + text.length };
}

/** By bisection, so all that pass must come after all that do not. */
export function firstIndex<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}
