// The first difference between two runs of bytes that have no lines, shown as in a hex dump.

import { plural } from '../base/text/words.ts';
import type { Mismatch } from './compare.ts';

const ROW_BYTES = 16;

export function compareBinary(expected: Uint8Array, actual: Uint8Array): Mismatch | undefined {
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
