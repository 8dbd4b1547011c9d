// What a program sends down a pipe or leaves in a file. Unlike a terminal's transcript, that has bytes of its own, and
// this file decides when they are compared in place of its text.

import { once } from '../base/once.ts';
import { fromVerbatim, isBinary, isText, isUtf8Text, readable } from '../base/text/verbatim.ts';
import { plural } from '../base/text/words.ts';
import { compare, type Mismatch } from './compare.ts';
import { type Expectation, expectation } from './match.ts';
import { BYTE_FOR_BYTE, type CompareOptions } from './options.ts';

export interface Content {
  /** As a reader sees it. */
  text: string;
  /** Byte for byte, as base/text/verbatim.ts holds bytes. Needed only where that differs from `text`. */
  verbatim?: string | undefined;
}

const ROW_BYTES = 16;

export class ExpectedOutput {
  readonly comparesBytes: boolean;
  private readonly verbatim: string;
  private readonly isUtf8Text: boolean;
  private readonly binary: Uint8Array | undefined;
  private readonly asText: () => Expectation;
  private readonly asBytes = once(() => expectation(this.verbatim, BYTE_FOR_BYTE));

  constructor(content: Content, options: CompareOptions) {
    this.verbatim = verbatimOf(content);
    this.isUtf8Text = isUtf8Text(this.verbatim);
    this.comparesBytes = options.bytes === 'exact' || !isText(this.verbatim);
    this.binary = isBinary(this.verbatim) ? fromVerbatim(this.verbatim) : undefined;
    this.asText = once(() => expectation(content.text, options));
  }

  mismatch(actual: Content): Mismatch | undefined {
    const verbatim = verbatimOf(actual);
    if (this.binary) return compareBinary(this.binary, fromVerbatim(verbatim));
    const mismatch = this.comparesBytes ? this.compareBytes(verbatim) : this.compareEither(actual);
    const isUtf16 = mismatch && verbatim.includes('\0') && isText(verbatim);
    if (!isUtf16 || this.verbatim.includes('\0')) return mismatch;
    return { ...mismatch, diagnosis: 'The program wrote its text in UTF-16, but should write UTF-8.' };
  }

  /** Text that was saved in another encoding is also met by a program that writes those very bytes. */
  private compareEither(actual: Content): Mismatch | undefined {
    const inText = compare(this.asText(), { transcript: actual.text, typed: [] });
    if (!inText || this.isUtf8Text || isUtf8Text(verbatimOf(actual))) return inText;
    const inBytes = this.compareBytes(verbatimOf(actual));
    return !inBytes || inBytes.agreedLines > inText.agreedLines ? inBytes : inText;
  }

  private compareBytes(transcript: string): Mismatch | undefined {
    return compare(this.asBytes(), { transcript, typed: [] });
  }
}

/** A written file. It is read as UTF-8, with no guessing; only a BOM and the kind of line end do not count. */
export function fileContent(verbatim: string): Content {
  return { text: verbatim.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'), verbatim };
}

export function verbatimOf({ text, verbatim = text }: Content): string {
  return verbatim;
}

/** The expected output as results hold it, with the lines that differences are counted in. */
export function shownExpected(expected: Content, { bytes }: CompareOptions): string {
  const verbatim = verbatimOf(expected);
  return bytes === 'exact' || !isText(verbatim) ? readable(verbatim) : expected.text;
}

/** The first difference between two runs of bytes that have no lines, shown as in a hex dump. */
function compareBinary(expected: Uint8Array, actual: Uint8Array): Mismatch | undefined {
  let offset = 0;
  while (offset < expected.length && expected[offset] === actual[offset]) offset++;
  if (offset === expected.length && offset === actual.length) return undefined;
  const start = offset - (offset % ROW_BYTES);
  const row = (bytes: Uint8Array) => {
    const cells = [...bytes.subarray(start, start + ROW_BYTES)].map(hex);
    if (bytes.length < start + ROW_BYTES) cells.push('⟨end⟩');
    return { line: 1, text: `offset ${start}: ${cells.join(' ')}` };
  };
  return {
    diagnosis: diagnoseAt(offset, expected, actual),
    differences: [{ expected: row(expected), actual: row(actual) }],
    agreedLines: 0,
    expectedLine: 1,
  };
}

function diagnoseAt(offset: number, expected: Uint8Array, actual: Uint8Array): string {
  const [wanted, got] = [expected[offset], actual[offset]];
  const sizes = `There should be ${plural(expected.length, 'byte')}, but the program wrote ${actual.length}.`;
  if (wanted === undefined || got === undefined) {
    return offset === 0 ? sizes : `${sizes} The first ${offset} are right.`;
  }
  const first = `The byte at offset ${offset} should be ${wanted} (hex ${hex(wanted)}), but is ${got} (hex ${hex(got)}).`;
  return expected.length === actual.length ? first : `${first} ${sizes}`;
}

function hex(byte: number): string {
  return byte.toString(16).toUpperCase().padStart(2, '0');
}
