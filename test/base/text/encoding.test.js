import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readTable } from '../../../src/base/csv/read.ts';
import { readText } from '../../../src/base/disk/files.ts';
import { encodeLike } from '../../../src/base/text/encode-like.ts';
import { decodeText } from '../../../src/base/text/encoding.ts';
import { folder } from '../../support/nim.js';

const TEXTS = ['café', '£5', '5 €', 'The rest of the text is in the end of the line and the other is “José”'];
const FORMS = [
  ['utf-8'],
  ['utf-8', true],
  ['utf-16le'],
  ['utf-16le', true],
  ['utf-16be'],
  ['utf-16be', true],
  ['windows-1252'],
];

test.each(FORMS)('%s (BOM: %s) is read, and written back the same', (encoding, addBOM = false) => {
  for (const text of TEXTS) {
    const bytes = iconv.encode(`${text}\r\n`, encoding, { addBOM });
    expect(decodeText(bytes)).toBe(`${text}\n`);
    expect(encodeLike(bytes, `${text}\r\n`)).toEqual(bytes);
  }
});

test('text in another code page gets a message, but a table in one keeps its bytes', () => {
  const bytes = iconv.encode('name,grade\n山田、太郎,\n', 'shift_jis');
  const path = join(folder({ file: bytes }), 'file');
  expect(() => readText(path, 100)).toThrow('it is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.');
  const table = readTable(path, ([first]) => first === 'name');
  expect(table.encode(table.rows.map(({ raw }) => raw).join(''))).toEqual(bytes);
});
