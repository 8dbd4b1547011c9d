import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toVerbatim } from '../../../src/base/text/to-verbatim.ts';
import { fromVerbatim, isBinary, isText, readable } from '../../../src/base/text/verbatim.ts';

const piece = fc.oneof(
  fc.uint8Array({ maxLength: 4 }).map((bytes) => Buffer.from(bytes)),
  fc.constantFrom('é', '€', '😀', '💀', '\ufeff', '\ufffd').map((text) => Buffer.from(text)),
  fc.constantFrom('eda080', 'edb280', 'c080', 'f4908080', 'e282').map((hex) => Buffer.from(hex, 'hex')),
);

test('any bytes come back as they were, and are shown as well-formed text', () => {
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const bytes = Buffer.concat(pieces);
      expect(fromVerbatim(toVerbatim(bytes))).toEqual(new Uint8Array(bytes));
      expect(readable(toVerbatim(bytes)).isWellFormed()).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a stray byte leaves the text around it alone', () => {
  expect(readable(toVerbatim(Buffer.from('caf\xc3\xa9 \xff\n', 'latin1')))).toBe('café ⟨byte FF⟩\n');
});

test.each([
  ['UTF-8 with colours', Buffer.from('\x1b[1mé\r\n'), true, false],
  ['UTF-16', Buffer.from('\ufeffcafé\n', 'utf16le'), true, false],
  ['Windows-1252', Buffer.from('café\n', 'latin1'), true, false],
  ['a plain PPM', Buffer.from('P3\n1 1\n255\n1 2 3\n'), true, false],
  ['a raw PGM whose pixels are letters', Buffer.from('P5\n# a\n2 1\n255\nA '), false, false],
  ['text with a control character', Buffer.from('a\x01\n'), false, false],
  ['a PNG', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), false, true],
  ['integers', Buffer.from('0100000002000000', 'hex'), false, true],
])('tells what %s is', (_, bytes, text, binary) => {
  expect([isText(toVerbatim(bytes)), isBinary(toVerbatim(bytes))]).toEqual([text, binary]);
});
