// Whether an example showed what it should, by the rules of Python's doctest, which no `compare` option changes.

import { linesOf, textOf } from '../base/text/transcript.ts';
import { compare, type Mismatch } from './compare.ts';
import { expectation } from './match.ts';
import { type CompareOptions, DEFAULT_COMPARE } from './options.ts';
import { escapeLine } from './pattern.ts';

export interface Example {
  code: string;
  /** The lines under the code. */
  want: string;
  /** The end of those, if they are a traceback. Otherwise empty. */
  exception: string;
  /** The names of the options that are on, such as `ELLIPSIS`. */
  flags: string[];
}

const TO_THE_SPACE: CompareOptions = { ...DEFAULT_COMPARE, spaces: 'exact' };
// What Python takes for white space, in ASCII.
const SPACES = /[\t-\r\x1c-\x20]+/;

/** `exception` is the end of the traceback, or empty. What was printed before one does not count. */
export function isAsShown(example: Example, output: string, exception: string): boolean {
  const { flags } = example;
  if (exception === '') return fits(example.want, ended(output), flags);
  if (example.exception === '') return false;
  return (
    fits(example.exception, exception, flags) ||
    (flags.includes('IGNORE_EXCEPTION_DETAIL') && fits(typeIn(example.exception), typeIn(exception), flags))
  );
}

/** The exception's name, without its module. */
export function typeIn(exception: string): string {
  const [name = ''] = exception.split(/[:\n]/, 1);
  return name.slice(name.lastIndexOf('.') + 1);
}

/** Where output that does not fit goes wrong. It only illustrates, and may find nothing. */
export function outputMismatch({ want, flags }: Example, output: string, options = TO_THE_SPACE): Mismatch | undefined {
  const spaced = (text: string) => (flags.includes('NORMALIZE_WHITESPACE') ? `${collapsed(text)}\n` : ended(text));
  const withPatterns = (line: string) => (line === '...' ? '{{lines}}' : line.replaceAll('...', '{{any}}'));
  const lines = linesOf(spaced(flags.includes('DONT_ACCEPT_BLANKLINE') ? want : withBlankLines(want))).map(escapeLine);
  const expected = textOf(flags.includes('ELLIPSIS') ? lines.map(withPatterns) : lines);
  const mismatch = compare(expectation(expected, options), {
    transcript: spaced(output),
    typed: [],
  });
  const asWritten = (text: string) => text.replace(/\{\{(?:any|lines)\}\}/g, '...');
  return (
    mismatch && {
      ...mismatch,
      diagnosis: asWritten(mismatch.diagnosis),
      differences: mismatch.differences.map(({ expected, actual }) => ({
        expected: expected && { ...expected, text: asWritten(expected.text) },
        actual,
      })),
    }
  );
}

function fits(wanted: string, given: string, flags: readonly string[]): boolean {
  let [want, got] = [inAscii(wanted), inAscii(given)];
  if (want === got) return true;
  const isTruth = (want === '1\n' && got === 'True\n') || (want === '0\n' && got === 'False\n');
  if (isTruth && !flags.includes('DONT_ACCEPT_TRUE_FOR_1')) return true;
  if (!flags.includes('DONT_ACCEPT_BLANKLINE')) {
    want = withBlankLines(want);
    got = emptying(got, '');
  }
  if (flags.includes('NORMALIZE_WHITESPACE')) [want, got] = [collapsed(want), collapsed(got)];
  return want === got || (flags.includes('ELLIPSIS') && fitsAround(want.split('...'), got));
}

/** Whether the text is these pieces in order, with anything between them. */
function fitsAround(pieces: readonly string[], text: string): boolean {
  const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
  if (pieces.length < 2 || first.length + last.length > text.length) return false;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  const middle = text.slice(first.length, text.length - last.length);
  let at = 0;
  return pieces.slice(1, -1).every((piece) => {
    const found = middle.indexOf(piece, at);
    at = found + piece.length;
    return found >= 0;
  });
}

function ended(output: string): string {
  return output === '' || output.endsWith('\n') ? output : `${output}\n`;
}

function withBlankLines(want: string): string {
  return emptying(want, '<BLANKLINE>');
}

/** With nothing on the lines that have only the marker and then white space. */
function emptying(text: string, marker: string): string {
  const isEmpty = (line: string) => line.startsWith(marker) && collapsed(line.slice(marker.length)) === '';
  return text.replace(/[^\n]+/g, (line) => (isEmpty(line) ? '' : line));
}

function collapsed(text: string): string {
  return text.split(SPACES).filter(Boolean).join(' ');
}

/** doctest compares so, and `\xe9` as four characters then equals `é`. */
function inAscii(text: string): string {
  return text.replace(/[^\0-\x7f]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    if (hex.length <= 2) return `\\x${hex}`;
    return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
  });
}
