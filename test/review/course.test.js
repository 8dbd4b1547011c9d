import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Labs } from '../support/labs.js';

test('copies of a course are merged assignment by assignment, and slip days follow', async () => {
  const labs = new Labs(['ann'], [{ ann: 2 }, { ann: 1 }]);
  await labs.grade();
  const header = 'student,item,value\n';
  for (const copy of ['one', 'two']) cpSync(labs.out, join(labs.cwd, copy), { recursive: true });
  labs.write({
    'one/Lab 1/overrides.csv': `${header}ann,due,excused\n`,
    'two/Lab 2/overrides.csv': `${header}ann,a,8\n`,
  });
  for (const added of [2, 0]) {
    const { exitCode, stdout } = await labs.nim('merge', 'nim-results', 'one', 'two');
    expect([exitCode, stdout.split('1 decision added').length - 1, labs.grades()]).toEqual([
      0,
      added,
      { ann: '10,8,1' },
    ]);
  }
  expect((await labs.nim('merge', 'nim-results', 'one/Lab 1')).stderr).toContain(
    "is not a copy of the whole course's folder",
  );
});
