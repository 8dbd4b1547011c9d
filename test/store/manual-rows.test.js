import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { finalise } from '../../src/results/finalise.ts';
import { addManualRows } from '../../src/store/manual-rows.ts';
import { folder } from '../support/nim.js';
import { outcomes, RUBRIC } from '../support/outcomes.js';

const resultsOf = (ids) =>
  finalise(
    ids.map((id) => outcomes(id)),
    RUBRIC,
    [],
  ).results;

function after(before, ids) {
  const path = join(folder({ 'o.csv': before }), 'o.csv');
  expect(addManualRows(path, resultsOf(['ann', ...ids]), resultsOf(['ann']), ['Design'])).toEqual([]);
  return readFileSync(path);
}

test.each([
  ['utf8', 'student,item,value,comment\nann,total,  -2 ,"a\nb"\n\n', 'zoë,Design,,\n'],
  ['utf8', '\ufeffItem;Points;Student\r\nsmall;0,5;ann', '\r\nDesign;;zoë\r\n'],
  ['utf16le', '\ufeffstudent\titem\tvalue\tmine\r\n', 'zoë\tDesign\t\t\r\n'],
  ['latin1', 'student,item,value,comment\r\nann,small,1,très\r\n', 'zoë,Design,,\r\n'],
  ['utf8', 'student,item,value,comment\nZOË,Design,,\n', ''],
])('a later student gets a row at the end of a file in %s, in its own form: %j', (encoding, text, added) => {
  expect(after(Buffer.from(text, encoding), ['zoë'])).toEqual(Buffer.from(text + added, encoding));
});

test("an id that the file's code page cannot spell gets no row", () => {
  const text = 'student,item,value,comment\nann,small,1,très\n';
  expect(after(Buffer.from(text, 'latin1'), ['Łukasz', '=b']).toString('latin1')).toBe(`${text}"'=b",Design,,\n`);
});
