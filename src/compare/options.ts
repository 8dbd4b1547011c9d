import stringWidth from 'string-width';
import { hasLongDecimal } from './rounding.ts';

export interface CompareOptions {
  /** All but `lines` compare just that sequence, wherever the lines break. */
  as?: 'lines' | 'tokens' | 'words' | 'alphanumerics' | 'numbers' | 'numerals' | 'text' | undefined;
  spaces: 'exact' | 'trim' | 'collapse' | 'ignore';
  blankLines: 'exact' | 'ignore';
  letterCase: 'exact' | 'ignore';
  prompts: 'exact' | 'ignore';
  /** Expected lines for which any one non-blank line may stand. */
  anyWording: string[];
  /** How far a number may lie from the expected one. Without it, numbers are text like any other. */
  tolerance?: number;
  /** A share of the expected number, so 0.001 for 0.1%. Without `tolerance`, a whole number is exact. With it, either will do. */
  relativeTolerance?: number;
  /**
   * With no tolerance, where decimals in text may differ by rounding: if the expected one is long, or if either is. No key
   * sets it.
   */
  rounding?: 'expected' | 'either' | undefined;
  /** An expected number that looks like the rounding of a zero is meant as it stands. No key sets it. */
  meansResidues?: boolean | undefined;
  /** `ignore`: a returned number may be of any type that has the same value. `printed`: nor may a printed whole number have a point. */
  types?: 'exact' | 'ignore' | 'printed';
  /** `ignore`: the lines between two inputs may come in any order. */
  lineOrder?: 'exact' | 'ignore';
  /** `exact`: nothing is normalised, whatever the other options say. */
  bytes?: 'text' | 'exact';
  /** `exact`: the text of an emulated terminal has its colours and emphasis written in. */
  styles?: 'ignore' | 'exact' | undefined;
  /** No key of a spec. The text is a terminal's, on which a tab looks like spaces up to the next eighth column. */
  hasTabStops?: boolean;
  /** No key of a spec. `2.50` equals `2.5`, even with no tolerance. */
  numbersByValue?: boolean;
}

const TAB_COLUMNS = 8;

export const DEFAULT_COMPARE: CompareOptions = {
  spaces: 'trim',
  blankLines: 'exact',
  letterCase: 'exact',
  prompts: 'exact',
  anyWording: [],
};

/** All that is left of any options with `bytes: exact`. */
export const BYTE_FOR_BYTE: CompareOptions = { ...DEFAULT_COMPARE, spaces: 'exact', bytes: 'exact' };

/** For what a terminal shows, which has no bytes to compare. */
export function asText(options: CompareOptions): CompareOptions {
  return options.bytes === 'exact' ? { ...options, bytes: 'text' } : options;
}

export function onTerminal(options: CompareOptions): CompareOptions {
  return { ...asText(options), hasTabStops: options.spaces === 'trim' };
}

/** The same options, blind to all that counts as layout. */
export function ignoringLayout(options: CompareOptions): CompareOptions {
  return { ...options, spaces: 'ignore', blankLines: 'ignore', letterCase: 'ignore' };
}

/** A line less what the options say does not count. Two literal lines match when these are equal. */
export function normalise(line: string, options: CompareOptions): string {
  const spaced = applySpaces(withoutTabs(composed(line, options), options), options.spaces);
  return options.letterCase === 'ignore' ? spaced.toLowerCase() : spaced;
}

/** A line as it would be copied from a terminal, if the options say that it is a terminal's. */
export function withoutTabs(line: string, { hasTabStops }: CompareOptions): string {
  if (!hasTabStops || !line.includes('\t')) return line;
  const cells = line.split('\t');
  const padded = (cell: string) => cell + ' '.repeat(TAB_COLUMNS - (stringWidth(cell) % TAB_COLUMNS));
  return [...cells.slice(0, -1).map(padded), cells.at(-1)].join('');
}

/** An accent may be one character with its letter, or follow it. */
export function composed(text: string, { bytes }: CompareOptions): string {
  return bytes === 'exact' ? text : text.normalize('NFC');
}

export function hasTolerance({ tolerance, relativeTolerance }: CompareOptions): boolean {
  return tolerance !== undefined || relativeTolerance !== undefined;
}

/** Whether a number in this expected text may be met by another. */
export function hasLeeway(expected: string, options: CompareOptions): boolean {
  if (hasTolerance(options) || options.numbersByValue || options.rounding === 'either') return /\d/.test(expected);
  return options.rounding === 'expected' && hasLongDecimal(expected);
}

export function isAnyWording(expected: string, options: CompareOptions): boolean {
  return options.anyWording.some((line) => normalise(line, options) === normalise(expected, options));
}

export function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** Drops spaces and tabs from the end. A loop, since `/[ \t]+$/` is quadratic on a long run of spaces. */
export function trimEnd(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
  return line.slice(0, end);
}

function applySpaces(line: string, spaces: CompareOptions['spaces']): string {
  switch (spaces) {
    case 'exact':
      return line;
    case 'trim':
      return trimEnd(line);
    case 'collapse':
      return line.replace(/[ \t]+/g, ' ').replace(/^ | $/g, '');
    case 'ignore':
      // Few lines have any, and a function for each space is several times slower.
      if (!/\p{Nd}\s+\p{Nd}/u.test(line)) return line.replace(/\s+/g, '');
      return line.replace(/\s+/g, (spaces, at) => (partsDigits(line, at, at + spaces.length) ? ' ' : ''));
  }
}

/** White space that lies between two digits is never layout: `1 23` is not `12 3`. */
export function partsDigits(line: string, start: number, end: number): boolean {
  return isDigit(line.charAt(start - 1)) && isDigit(line.charAt(end));
}

export function isDigit(character: string): boolean {
  return /\p{Nd}/u.test(character);
}
