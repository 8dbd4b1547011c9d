import { RE2JS } from 're2js';
import { lineSource } from './line-source.ts';
import {
  type CompareOptions,
  composed,
  hasLeeway,
  hasTolerance,
  isAnyWording,
  isBlank,
  normalise,
  trimEnd,
  withoutTabs,
} from './options.ts';
import { literalText, type Part, parseLine, UNSIGNED } from './pattern.ts';
import type { DialogueLine } from './prompts.ts';
import { differsByRounding, hasLongDecimal } from './rounding.ts';

/** `spend` is told how many characters a pattern is about to search, so that the caller can bound the work. */
export type LineTest = (actual: DialogueLine, spend: (characters: number) => void) => boolean;

// A sign belongs to a number unless it follows a letter or digit, as in 2026-12-25.
const SIGNED = new RegExp(String.raw`((?:(?<!\w)[-+])?${UNSIGNED})`);
const BARE_POINT_OR_NUMBER = new RegExp(String.raw`(\d+)\.(?!\d)([eE][-+]?\d+)?|${UNSIGNED}`, 'g');
const [ARRAY, LETTER_OF_A_WORD] = [/\[ *-?\d/, /(?!e[-+]?\d)\p{L}/u];
const WHOLE = /^[-+]?\d{1,400}$/;

export function actualLine(text: string, options: CompareOptions, number = 1): DialogueLine {
  return { number, text, normal: normalise(text, options) };
}

/** Decides whether an actual line is the expected one, under the options. */
export function lineTest(expected: string, options: CompareOptions): LineTest {
  const test = testAsWritten(expected, options);
  if (!options.hasTabStops) return test;
  // Where a pattern or a number stands before a tab, only the actual line knows its column.
  return (actual, spend) =>
    test(actual, spend) ||
    (actual.text.includes('\t') && test({ ...actual, text: withoutTabs(actual.text, options) }, spend));
}

function testAsWritten(expected: string, options: CompareOptions): LineTest {
  if (isAnyWording(expected, options)) return ({ text }) => !isBlank(text);

  const parts = partsThatCount(expected, options);
  if (parts.some((part) => part.kind !== 'literal')) {
    const exact = patternTest(parts, {
      ...options,
      tolerance: undefined,
      relativeTolerance: undefined,
      rounding: undefined,
      numbersByValue: false,
    });
    // A tolerant search settles on the first numbers that fit its shape, and may pass over the very ones expected.
    const tolerant = hasLeeway(expected, options) ? patternTest(parts, options) : undefined;
    return (actual, spend) => exact(actual, spend) || (tolerant?.(actual, spend) ?? false);
  }
  const literal = literalText(parts);
  const normal = normalise(literal, options);
  if (!hasLeeway(literal, options)) return (actual) => actual.normal === normal;
  const readings = new Set([literal, hasTolerance(options) ? literal.replace(/.+/g, withoutFullStops) : literal]);
  const tolerant = [...readings].map((reading) => toleranceTest(reading, options));
  return (actual, spend) => actual.normal === normal || tolerant.some((test) => test(actual, spend));
}

function toleranceTest(literal: string, options: CompareOptions): LineTest {
  const expected = splitNumbers(literal);
  // After a whole number among words, or where one is expected, a point is a full stop.
  const takesPoint = (hasTolerance(options) ? literal.split('\n') : [])
    .map(splitNumbers)
    .flatMap(({ words, numbers }) => {
      const isAllNumbers = words.every(isBlank);
      return numbers.map((number, at) => (isAllNumbers || !WHOLE.test(number)) && !words[at + 1]?.startsWith('.'));
    });
  return ({ text }, spend) => {
    spend(text.length / 8);
    const actual = splitNumbers(takesPoint.length > 0 ? withZeros(text, (at) => takesPoint[at]) : text);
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
    if (part.kind !== 'literal' || !hasLeeway(part.text, options)) return [part];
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

/** Those of an expected line, less the spaces at its ends that the options ignore. */
export function partsThatCount(line: string, { spaces }: CompareOptions): Part[] {
  if (spaces === 'exact') return parseLine(line);
  return parseLine(spaces === 'trim' ? trimEnd(line) : trimEnd(line).replace(/^[ \t]+/, ''));
}

function splitNumbers(text: string): { words: string[]; numbers: string[] } {
  const pieces = text.split(SIGNED);
  return { words: pieces.filter((_, index) => index % 2 === 0), numbers: pieces.filter((_, index) => index % 2 === 1) };
}

/** In an array, or a line with no words, an expected `51.` ends no sentence. */
function withoutFullStops(line: string): string {
  return ARRAY.test(line) || !LETTER_OF_A_WORD.test(line) ? withZeros(line, () => true) : line;
}

/** NumPy and Fortran write `51.` for `51.0`. `isMeant` is given the place of each among the text's numbers. */
function withZeros(text: string, isMeant: (at: number) => boolean | undefined): string {
  let at = 0;
  return text.replace(BARE_POINT_OR_NUMBER, (number, digits, exponent = '') =>
    isMeant(at++) && digits ? `${digits}.0${exponent}` : number,
  );
}

/** The one place that decides whether a number, as it is written, is near enough to the expected one. */
export function isClose(expected: string, actual: string | null | undefined, options: CompareOptions): boolean {
  if (expected === actual) return true;
  if (typeof actual !== 'string') return false;
  if (options.types === 'printed' && WHOLE.test(expected))
    return WHOLE.test(actual) && BigInt(expected) === BigInt(actual);
  if (!hasTolerance(options)) {
    if (options.numbersByValue && isClose(expected, actual, { ...options, tolerance: 0 })) return true;
    const isLong = hasLongDecimal(expected) || (options.rounding === 'either' && hasLongDecimal(actual));
    return options.rounding !== undefined && isLong && differsByRounding(Number(expected), Number(actual), options);
  }
  // The 05 of 10:05 and the 005 of 1,005 are fields of a fixed width.
  const widthOf = (number: string) => /\d*/.exec(number.replace(/^[-+]/, ''))?.[0].length;
  if (/^[-+]?0\d/.test(expected) && widthOf(expected) !== widthOf(actual)) return false;
  const tolerance = toleranceFor(expected, options);
  // Whole numbers may be too long for a double to tell apart.
  if (/^[-+]?\d{16,400}$/.test(expected) && /^[-+]?\d{16,400}$/.test(actual)) {
    return Math.abs(Number(BigInt(expected) - BigInt(actual))) <= tolerance;
  }
  // The allowance is for binary rounding: 0.31 - 0.3 comes out a little over 0.01.
  const allowance = Number.EPSILON * Math.abs(Number(expected));
  return (
    Number.isFinite(allowance) && Math.abs(Number(expected) - Number(actual)) <= tolerance * (1 + 1e-9) + allowance
  );
}

/** A share would let a count of 1000 be 1001, so alone it applies only to a number with a point or an exponent. */
function toleranceFor(expected: string, { tolerance, relativeTolerance = 0 }: CompareOptions): number {
  if (tolerance === undefined && /^[-+]?\d+$/.test(expected)) return 0;
  return Math.max(tolerance ?? 0, relativeTolerance && relativeTolerance * Math.abs(Number(expected)));
}
