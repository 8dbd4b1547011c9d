import { RE2JS } from 're2js';
import { type CompareOptions, composed, isAnyWording, isBlank, normalise, trimEnd } from './options.ts';
import { type Part, parseLine } from './pattern.ts';

export interface ActualLine {
  /** Counted from 1. */
  number: number;
  text: string;
  /** The text, normalised once for all the expected lines that it will meet. */
  normal: string;
}

/** `spend` is told how many characters a pattern is about to search, so that the caller can bound the work. */
export type LineTest = (actual: ActualLine, spend: (characters: number) => void) => boolean;

export const UNSIGNED = String.raw`(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`;
export const NUMBER = `[-+]?${UNSIGNED}`;
const ANY_SPACE = String.raw`[\s\p{Zs}]*`;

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
  const source = parts.map((part, index) => {
    if (part.kind === 'any') return '.*?';
    if (part.kind === 'number') return NUMBER;
    if (part.kind === 'regex') return `(?:${part.source})`;
    const split = options.tolerance === undefined ? { words: [part.text], numbers: [] } : splitNumbers(part.text);
    const pieces = split.words.map((words, at) => {
      const number = split.numbers[at];
      const capture = number === undefined ? '' : `(?P<tolerant${numbers.push(number) - 1}>${NUMBER})`;
      return literalSource(words, options, index === parts.length - 2 && parts[index + 1]?.kind === 'any') + capture;
    });
    return pieces.join('');
  });
  const gap = options.spaces === 'ignore' ? ANY_SPACE : '';
  const lead = options.spaces === 'collapse' ? '[ \\t]*' : gap;
  const tail = options.spaces === 'exact' ? '' : gap || '[ \\t]*';
  const regex = RE2JS.compile(lead + source.join(gap) + tail, RE2JS.DOTALL);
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

/** `mayEndLine`: only `{{any}}` follows, so the spaces that end this text may be trailing ones, which do not count. */
function literalSource(text: string, options: CompareOptions, mayEndLine: boolean): string {
  const body = trimEnd(text);
  if (mayEndLine && body !== text && options.spaces !== 'exact') {
    return `${literalSource(body, options, false)}(?:${literalSource(text.slice(body.length), options, false)}|$)`;
  }
  const whole = composed(text, options);
  const quoted = (piece: string) => RE2JS.quote(piece);
  let source = quoted(whole);
  if (options.spaces === 'collapse') {
    source = whole
      .split(/[ \t]+/)
      .map(quoted)
      .join('[ \\t]+');
  }
  if (options.spaces === 'ignore') source = ['', ...whole.replace(/\s+/g, ''), ''].map(quoted).join(ANY_SPACE);
  return `(?${options.letterCase === 'ignore' ? 'i' : ''}:${source})`;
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
