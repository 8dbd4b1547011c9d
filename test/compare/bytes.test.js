import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBinary } from '../../src/base/text/verbatim.ts';
import { BYTE_FOR_BYTE, DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { ExpectedOutput, fileContent } from '../../src/compare/output.ts';
import { revise } from '../../src/compare/revise.ts';
import { judge } from '../../src/judge/judge.ts';
import { caseWith, runWith } from '../support/cases.js';

const EXACT = { ...DEFAULT_COMPARE, bytes: 'exact' };
const exactly = (expected, actual) => new ExpectedOutput({ text: expected }, EXACT).mismatch({ text: actual });

test.each([
  ['a\n', 'a', 'The last line should end in a newline, but does not.'],
  ['a', 'a\n', 'The last line ends in a newline, but should not.'],
  ['a\n', 'a\n\n', 'There is a blank line here that should not be there.'],
  ['a\n\n', 'a\n', 'A blank line is missing here.'],
  ['a\n', 'a\r\n', 'This line ends in a carriage return, as lines do on Windows (\\r\\n), but should not.'],
  [
    '{{number}}\r\n',
    '1\n',
    'This line should end in a carriage return, as lines do on Windows (\\r\\n), but does not.',
  ],
  ['a\n', '\ufeffa\n', 'This line begins with a byte-order mark, but should not.'],
  ['a\n', 'a\0\n', 'The program printed an invisible character (NUL) where there should be nothing.'],
  ['a\n', '\x1b[1ma\n', 'The program printed an invisible character (escape) where there should be "a".'],
  ['é\n', '\udce9\n', 'The program printed the byte E9 (not valid UTF-8) where there should be "é".'],
  ['😀\n', '😁\n', 'The program printed "😁" where "😀" was expected.'],
  [
    'é\n',
    'e\u0301\n',
    'The lines look alike, but an accent is one character with its letter in one of them, and apart in the other.',
  ],
  ['ab\n', 'a\0b\0\n\0', 'The program wrote its text in UTF-16, but should write UTF-8.'],
  ['\0\x01 ', '\0\x01\t', 'The byte at offset 2 should be 32 (hex 20), but is 9 (hex 09).'],
  ['\0\x01 ', '\0\x01', 'There should be 3 bytes, but the program wrote 2. The first 2 are right.'],
  ['a {{number}}\n', 'a 1 \n', 'This line does not fit the pattern "a {{number}}".'],
  ['\udce9 {{number}}\n', '\udce9 12\n', undefined],
  ['\udce9 {{number}}\n', '\udce8 12\n', 'This line does not fit the pattern "⟨byte E9⟩ {{number}}".'],
  ['a\n{{lines}}\n', 'a\nb', undefined],
  ['', '', undefined],
])('byte for byte, %j against %j: %s', (expected, actual, diagnosis) => {
  expect(exactly(expected, actual)?.diagnosis).toBe(diagnosis);
});

const text = fc
  .array(fc.constantFrom('a', ' ', '\n', '\r', '\t', '\ufeff', '\udcff', 'é', 'e\u0301', '\x01', '{{any}}'), {
    maxLength: 5,
  })
  .map((pieces) => pieces.join(''))
  .filter((each) => !isBinary(each));

test('what is recorded from some bytes matches those, and no others', () => {
  fc.assert(
    fc.property(text, text, (one, other) => {
      const recorded = revise('', { transcript: one, typed: [] }, BYTE_FOR_BYTE);
      expect(exactly(recorded, one)).toBeUndefined();
      expect(exactly(recorded, other) === undefined).toBe(one === other);
    }),
    { seed: 1, numRuns: 800 },
  );
});

test.each([
  ['a BOM and CRLF', { text: 'a\nb\n' }, '\ufeffa\r\nb\r\n', undefined],
  ['a stray byte', { text: 'café\nok\n' }, 'café\nok\udcff\n', 2],
  ['UTF-16', { text: 'a\n' }, '\udcff\udcfea\0\n\0', 1],
  ['Windows-1252', { text: 'café\n' }, 'caf\udce9\n', 1],
  ['UTF-8, for Windows-1252', { text: 'é\n', verbatim: '\udce9\n' }, 'é\n', undefined],
  ['the very bytes expected', { text: 'é\n', verbatim: '\udce9\n' }, '\udce9\n', undefined],
  ['other bytes than those', { text: 'é ', verbatim: '\udce9 ' }, '\udce9\t', 1],
  ['any bytes, for {{lines}}', { text: '{{lines}}' }, '\udc89PNG\0', undefined],
])('finds the first line that differs, if any, in a written file with %s', (_, expected, written, line) => {
  expect(new ExpectedOutput(expected, DEFAULT_COMPARE).mismatch(fileContent(written))?.expectedLine).toBe(line);
});

test.each([
  ['1.0\n', 'passed'],
  ['1.0', 'wrong-layout'],
  ['1.0\r\n', 'wrong-layout'],
  ['1.0\x07\n', 'wrong-output'],
  ['1.1\n', 'wrong-output'],
])('the bytes %j are %s, on a pipe, on stderr and in a file', (bytes, verdict) => {
  const compare = { bytes: 'exact' };
  const verbatim = { stdout: bytes, stderr: bytes };
  const run = runWith('1.0\n', { stderr: '1.0\n', verbatim, written: { f: bytes } });
  const cases = [
    { io: 'pipe', compare, expect: '1.0\n' },
    { io: 'pipe', compare, stderr: '1.0\n' },
    { compare: { ...compare, tolerance: 1 }, expect: '1.5', writes: { f: '1.0\n' } },
  ];
  expect(cases.map((keys) => judge(caseWith(keys), run).verdict)).toEqual([verdict, verdict, verdict]);
});

test('an option that could do nothing is a mistake', () => {
  expect(() => caseWith({ expect: 'a', compare: { bytes: 'exact' } })).toThrow(
    'spec.yaml:5:7: "bytes: exact" is for "io: pipe" and "writes"',
  );
  expect(() => caseWith({ io: 'pipe', expect: 'a', compare: { bytes: 'exact', tolerance: 1 } })).toThrow(
    'spec.yaml:7:7: With "bytes: exact" every byte counts, so "tolerance" would do nothing.',
  );
});
