import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { DOUBLER, folder, grade, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const HEADER = 'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)';
const SUBMITTED = 'Submitted for grading';
const DAILY = { penalty: '10%', per: 'day' };
const DUE = { ...DAILY, due: '2026-03-09T23:59', zone: 'Europe/Berlin' };
const ROWS = [
  ['Ann', `${SUBMITTED} -  - `, 'Monday, 9 March 2026, 9:04 PM'],
  ['Bob', `${SUBMITTED} - 1 day 9 hours late -  - `, 'Wednesday, 11 March 2026, 9:04 AM'],
  ['Cy', `${SUBMITTED} - Extension granted until: Friday, 13 March 2026, 11:59 PM`, 'Friday, 13 March 2026, 9:04 AM'],
  ['Dee', `${SUBMITTED} - 30 secs late`, 'Monday, 9 March 2026, 11:59 PM'],
  ['Eve', 'Draft (not submitted)', 'Monday, 9 March 2026, 9:04 PM'],
  ['Fay', `${SUBMITTED} - 2 days late`, 'Thursday, 12 March 2026, 12:30 AM'],
];

async function classOf(names, late, work = DOUBLER.right) {
  const files = names.map((name, index) => [`class/${name}_${index + 1}_assignsubmission_file/main.sh`, work]);
  const cwd = folder({ 'spec.yaml': { ...DOUBLER.spec, late }, ...Object.fromEntries(files) });
  await grade(cwd, ['--sandbox', 'none']);
  return cwd;
}

const worksheet = (rows) =>
  [
    HEADER,
    ...rows.map(([name, status, time], at) => `Participant ${at + 1},${name},"${status}",,3.00,"${time}",-`),
  ].join('\n');
const decide = (cwd, row) => appendFileSync(join(cwd, 'nim-results/overrides.csv'), `${row}\n`);

async function exported(cwd, book) {
  const run = await warmNim(['export', 'book.csv'], { cwd: write(cwd, { 'book.csv': book }) });
  return { ...run, cells: parse(read(cwd, 'book-filled.csv'), { from: 2 }).map((row) => row[3]) };
}

test.each([
  ["the spec's deadline", DUE, ['3', '2.4', '3', '3', '', '2.1']],
  // Two days and less than a minute are two days begun, and any more are three.
  ["Moodle's deadline", DAILY, ['3', '2.4', '3', '3', '', '']],
  ['no late policy', undefined, ['3', '3', '3', '3', '', '3']],
])('with %s, a worksheet says who is late, has an extension or left a draft', async (_, late, cells) => {
  const cwd = await classOf(
    ROWS.map(([name]) => name),
    late,
  );
  expect(await exported(cwd, worksheet(ROWS))).toMatchObject({
    exitCode: 1,
    cells,
    stdout: expect.stringContaining('Eve (5): the total awaits you. The gradebook has this as a draft'),
  });
  expect(read(cwd, 'nim-results/feedback/2.html').includes('Penalty for 2 days')).toBe(late !== undefined);
  expect(parse(read(cwd, 'nim-results/grades.csv'), { bom: true, columns: true })[1].late).toBe('late');
  decide(cwd, '5,total,ok');
  const { students } = await grade(cwd, ['--sandbox', 'none']);
  expect([students[2].score, students[5].score]).toEqual([Number(cells[1]), 3]);
});

test('a penalty that was taken by hand is not taken again', async () => {
  const cwd = await classOf(['Ann', 'Bob'], DUE);
  decide(cwd, '2,total,-20%\n*,due,ok');
  expect(await exported(cwd, worksheet(ROWS))).toMatchObject({
    cells: ['3', '', '', '', '', ''],
    stdout: expect.stringContaining('you have changed the total too'),
  });
});

test('a worksheet in German holds a draft, and lists a grade whose date Moodle cannot read back', async () => {
  const book = `ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)
Teilnehmer/in1,Ann,Entwurf (nicht abgegeben),,"3,00",-
Teilnehmer/in2,Bob,Zur Bewertung abgegeben,"1,00","3,00","Montag, 9. März 2026, 21:04"
Teilnehmer/in3,Cy,Zur Bewertung abgegeben,,"3,00",-`;
  const { cells, stdout } = await exported(await classOf(['Ann', 'Bob', 'Cy']), book);
  expect(cells).toEqual(['', '3', '3']);
  expect(stdout).toMatch(/may skip these:\n {2}Bob \(2\): it cannot read back.*\n\n/);
});

test('a 0 is listed until Moodle has it, and so is a grade that an earlier upload would shut out', async () => {
  const cwd = await classOf(['Ann'], undefined, 'echo no');
  const book = worksheet(ROWS.slice(0, 1));
  expect(await exported(cwd, book)).toMatchObject({
    exitCode: 1,
    cells: ['0'],
    stdout: expect.stringContaining('Ann (1): recent releases skip a grade of 0'),
  });
  expect((await exported(cwd, book.replace(',,3.00', ',0.00,3.00'))).exitCode).toBe(0);
  decide(cwd, '1,total,2');
  expect((await exported(cwd, book)).stdout).toContain('Moodle skips these:\n  Ann (1): 0 becomes 2');
  decide(cwd, '1,total,-1');
  const fresh = book.replace(/-$/, '"Friday, 13 March 2026, 9:04 AM"');
  expect((await exported(cwd, fresh)).stdout).not.toContain('skips these');
});
