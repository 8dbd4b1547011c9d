import { RE2JS } from 're2js';
import { lineSource } from './line-source.ts';
import { type CompareOptions, composed, isAnyWording, isBlank, normalise, trimEnd } from './options.ts';
import { type Part, parseLine, UNSIGNED } from './pattern.ts';

export interface ActualLine {
  /** Counted from 1. */
  number: number;
  text: string;
  /** The text, normalised once for all the expected lines that it will meet. */
  normal: string;
}

/** `spend` is told how many characters a pattern is about to search, so that the caller can bound the work. */
export type LineTest = (actual: ActualLine, spend: (characters: number) => void) => boolean;

/** Decides whether an actual line is the expected one, under the options. */
export function lineTest(expected: string, options: CompareOptions): LineTest {
  const wanted = normalise(expected, options);
  if (isAnyWording(expected, options)) return ({ text }) => !isBlank(text);

  const parts = parseLine(trimmed(expected, options));
  if (parts.some((part) => part.kind !== 'literal')) {
    const exact = patternTest(parts, { ...options, tolerance: undefined });
    // A tolerant search settles on the first numbers that fit its shape, and may pass over the very ones expected.
    const tolerant = options.tolerance === undefined ? undefined : patternTest(parts, options);
    return (actual, spend) => exact(actual, spend) || (tolerant?.(actual, spend) ?? false);
  }
  const literal = parts.map((part) => (part.kind === 'literal' ? part.text : '')).join('');
  const normal = literal === expected ? wanted : normalise(literal, options);
  if (options.tolerance === undefined || !/\d/.test(literal)) return (actual) => actual.normal === normal;
  const tolerant = toleranceTest(literal, options);
  return (actual, spend) => actual.normal === normal || tolerant(actual, spend);
}

function toleranceTest(literal: string, options: CompareOptions): LineTest {
  const expected = splitNumbers(literal);
  return ({ text }, spend) => {
    spend(text.length / 8);
    const actual = splitNumbers(text);
    return (
      expected.words.length === actual.words.length &&
      normalise(expected.words.join('\0'), options) === normalise(actual.words.join('\0'), options) &&
      expected.numbers.every((number, index) => isClose(number, actual.numbers[index], options))
    );
  };
}

function patternTest(parts: Part[], options: CompareOptions): LineTest {
  const numbers: string[] = [];
  const split = parts.flatMap((part): Part[] => {
    if (part.kind !== 'literal' || options.tolerance === undefined) return [part];
    const found = splitNumbers(part.text);
    return found.words.flatMap((text, at): Part[] => {
      const number = found.numbers[at];
      const words: Part[] = text === '' ? [] : [{ kind: 'literal', text }];
      return number === undefined
        ? words
        : [...words, { kind: 'number', group: `tolerant${numbers.push(number) - 1}` }];
    });
  });
  const regex = RE2JS.compile(lineSource(split, options), RE2JS.DOTALL);
  return ({ text }, spend) => {
    spend(text.length + 16);
    const line = composed(text, options);
    if (!regex.testExact(line)) return false;
    if (numbers.length === 0) return true;
    spend(4 * text.length);
    const match = regex.matcher(line);
    return match.matches() && numbers.every((number, at) => isClose(number, match.group(`tolerant${at}`), options));
  };
}

function trimmed(line: string, { spaces }: CompareOptions): string {
  if (spaces === 'exact') return line;
  return spaces === 'trim' ? trimEnd(line) : trimEnd(line).replace(/^[ \t]+/, '');
}

/** A sign belongs to a number unless it follows a letter or digit, as in 2026-12-25. */
function splitNumbers(text: string): { words: string[]; numbers: string[] } {
  const pieces = text.split(new RegExp(String.raw`((?:(?<!\w)[-+])?${UNSIGNED})`));
  return { words: pieces.filter((_, index) => index % 2 === 0), numbers: pieces.filter((_, index) => index % 2 === 1) };
}

export function isClose(
  expected: string,
  actual: string | null | undefined,
  { tolerance = 0 }: CompareOptions,
): boolean {
  if (expected === actual) return true;
  if (typeof actual !== 'string') return false;
  // Whole numbers may be too long for a double to tell apart.
  if (/^-?\d{16,400}$/.test(expected) && /^-?\d{16,400}$/.test(actual)) {
    return Math.abs(Number(BigInt(expected) - BigInt(actual))) <= tolerance;
  }
  // The allowance is for binary rounding: 0.31 - 0.3 comes out a little over 0.01.
  const allowance = Number.EPSILON * Math.abs(Number(expected));
  return (
    Number.isFinite(allowance) && Math.abs(Number(expected) - Number(actual)) <= tolerance * (1 + 1e-9) + allowance
  );
}
