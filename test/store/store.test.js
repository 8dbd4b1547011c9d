import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Store } from '../../src/store/store.ts';
import { folder, write } from '../support/nim.js';
import { graded, outcomes } from '../support/outcomes.js';

/** overrides.csv, once these students have joined a class that has a manual check. */
async function after(before, ids) {
  const out = folder({ '.nim/': '' });
  const record = (all) => {
    const stored = graded(all.map((id) => outcomes(id)));
    return new Store(out).record(stored, {
      renames: new Map(stored.parts.map(({ name }) => [name, name])),
      editedAtMs: 0,
    });
  };
  await record(['ann']);
  write(out, { 'overrides.csv': before });
  await record(['ann', ...ids]);
  return readFileSync(join(out, 'overrides.csv'));
}

test.each([
  ['utf8', 'student,item,value,comment\nann,total,  -2 ,"a\nb"\n\n', 'zoë,Design,,\n'],
  ['utf8', '\ufeffItem;Points;Student\r\nsmall;0,5;ann', '\r\nDesign;;zoë\r\n'],
  ['utf16le', '\ufeffstudent\titem\tvalue\tmine\r\n', 'zoë\tDesign\t\t\r\n'],
  ['latin1', 'student,item,value,comment\r\nann,small,1,très\r\n', 'zoë,Design,,\r\n'],
  ['utf8', 'student,item,value,comment\nZOË,Design,,\n', ''],
])('a later student gets a row at the end of a file in %s, in its own form: %j', async (encoding, text, added) => {
  expect(await after(Buffer.from(text, encoding), ['zoë'])).toEqual(Buffer.from(text + added, encoding));
});

test("an id that the file's code page cannot spell gets its row in UTF-8, and the others are kept", async () => {
  const text = 'student,item,value,comment\nann,small,1,très\n';
  const saved = await after(Buffer.from(text, 'latin1'), ['Łukasz', '=b']);
  expect(saved.toString()).toBe(`\ufeff${text}Łukasz,Design,,\n"'=b",Design,,\n`);
});
