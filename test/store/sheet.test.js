import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { savedCell } from '../../src/results/decisions/entries.ts';
import { finaliser } from '../../src/results/finalise.ts';
import { DecisionFiles } from '../../src/store/decision-files.ts';
import { Sheet } from '../../src/store/sheet.ts';
import { spellingFor } from '../../src/store/spelling.ts';
import { folder, read } from '../support/nim.js';
import { graded, outcomes } from '../support/outcomes.js';

const PARTS = ['Design', 'total', '-v'];
const STUDENTS = [
  { id: 'ann', name: 'Ann Lée' },
  { id: '=bob', name: 'Bob' },
];
const sheetIn = (out) => new Sheet(out, 'overrides', spellingFor(STUDENTS, PARTS));

function save(out, key, cells) {
  const sheet = sheetIn(out);
  sheet.replace([{ sheet: 'overrides', key, rows: cells.map(([value, comment]) => ({ value, comment })) }]);
  sheet.save();
}

function decisionsIn(out) {
  const files = new DecisionFiles(out, { students: STUDENTS, parts: PARTS });
  files.reconcile();
  return files.decisions();
}

test.for([
  ['UTF-8 with no last line end', (text) => Buffer.from(text.trimEnd()), (text) => Buffer.from(text)],
  ['CRLF and a BOM', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['semicolons in Windows-1252', (text) => iconv.encode(text.replaceAll(',', ';').replace('1.5', '1,5'), 'cp1252')],
  ['tabs in UTF-16', (text) => iconv.encode(text.replaceAll(',', '\t'), 'utf-16le', { addBOM: true })],
])('rows written by hand keep every byte: %s', ([, saved, whole = saved]) => {
  const head = 'Lab 3\nMarker,Points,Item,ID,Comments\n';
  const last = 'JK,  50.0 %,"case: total",Ann Lée, Très bien\n';
  const out = folder({ 'overrides.csv': saved(`${head}JK,,design,Ann Lée,\n${last}`) });
  save(
    out,
    ['ann', 'Design'],
    [
      ['100%', ''],
      ['-1.5', 'Café'],
    ],
  );
  const expected = `${head}JK,100%,design,Ann Lée,\n,-1.5,Design,ann,Café\n${last}`;
  expect(readFileSync(join(out, 'overrides.csv'))).toEqual(whole(expected));
  expect(sheetIn(out).entries().at(-1)).toEqual({
    sheet: 'overrides',
    key: ['ann', 'total'],
    rows: [{ value: '50%', comment: 'Très bien' }],
  });
});

test('a file gains the column, and the encoding, that a comment needs', () => {
  const out = folder({ 'overrides.csv': iconv.encode('student,item,value\nAnn Lée,Design,3\n', 'cp1252') });
  save(out, ['=bob', '(total)'], [['2', 'Łukasz']]);
  expect(read(out, 'overrides.csv')).toBe(
    `\ufeffstudent,item,value,comment,source,by\nAnn Lée,Design,3\n"'=bob",(total),2,Łukasz,,\n`,
  );
});

test('grade reads back whatever is saved, and no cell is a formula', () => {
  const out = folder();
  const text = fc.string({ unit: fc.constantFrom(...'="\',;\n\r -+@aé1\t') }).map((each) => savedCell(`${each}`));
  const property = fc.property(fc.constantFrom(...PARTS), text, (item, comment) => {
    save(out, ['=bob', item], [['-1', comment]]);
    const { rows } = decisionsIn(out);
    expect(rows.find((row) => row.item === item)).toMatchObject({
      student: '=bob',
      amount: { plus: -1 },
      comment,
    });
    expect(
      sheetIn(out)
        .entries()
        .find(({ key }) => key[1] === item).rows,
    ).toEqual([{ value: '-1', comment: comment || undefined }]);
    expect(read(out, 'overrides.csv')).not.toMatch(/^"?=bob|,"?-v,/m);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test('a comment follows its line into a later version, or says that it is gone', () => {
  const rows = ['ann,a.py,1,Moved,x = 1', 'ann,a.py,2,Indented,y = 2', 'ann,a.py,3,Gone,z = 3', 'ann,a.py,1,By hand,'];
  const out = folder({ 'comments.csv': ['student,file,line,comment,code', ...rows].join('\n') });
  const sources = [{ file: 'a.py', text: 'new\nx = 1\n  y  =  2\n' }];
  const all = graded(STUDENTS.map(({ id }) => ({ ...outcomes(id), sources })));
  const [ann, bob] = finaliser(all)(decisionsIn(out)).results.results;
  expect(ann.comments.map(({ line }) => line)).toEqual([2, 3, null, 1]);
  expect(bob.comments).toBeUndefined();
});
