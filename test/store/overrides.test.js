import { describe, expect, test } from 'vitest';
import { DOUBLER, folder, grade as gradeAnyhow, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const FILE = 'nim-results/overrides.csv';
const HEADER = 'student,item,value,comment\n';
const spec = { ...DOUBLER.spec, checks: [{ name: 'Design', manual: true }] };
const classWith = (overrides) =>
  folder({
    'spec.yaml': spec,
    'class/007/main.sh': DOUBLER.wrong,
    'class/b/main.sh': DOUBLER.wrong,
    'class/c/main.sh': DOUBLER.right,
    [FILE]: overrides,
  });
const grade = (cwd, flags = []) => gradeAnyhow(cwd, ['--sandbox', 'none', ...flags]);
const totals = ({ results }) => results.results.map(({ score, maxScore }) => `${score}/${maxScore}`);

describe('overrides', () => {
  const rows = `${HEADER}007,five,1.5,"Close, très"\n007,Design,50%,\nb,five,excused,\nb,design,1,\nc,total,excused,Ill\n`;

  test('set a case, a check or the total, survive every regrade and show in each report', async () => {
    const cwd = classWith(rows);
    for (const flags of [[], ['--fresh'], ['--only', 'b']]) {
      const run = await grade(cwd, flags);
      expect([run.exitCode, totals(run)]).toEqual([0, ['3/4', '2/2', 'null/4']]);
      expect(run.students['007'].cases[1]).toMatchObject({
        verdict: 'wrong-output',
        override: { graded: { score: 0 } },
      });
    }
    for (const report of ['grades.csv', 'results.json', 'index.html', 'feedback/007.html']) {
      expect(read(cwd, 'nim-results', report)).toContain('Close, très');
    }
    expect(totals(await grade(write(cwd, { [FILE]: HEADER }), ['--only', 'c']))).toEqual([
      'null/4',
      'null/4',
      'null/4',
    ]);
  });

  test('start with a row for each manual score, which counts once it is filled in', async () => {
    const cwd = folder({ 'spec.yaml': spec, 'class/=a/main.sh': DOUBLER.right, 'class/b/main.sh': DOUBLER.right });
    await grade(cwd);
    expect(read(cwd, FILE)).toBe(`\ufeffstudent,item,value,comment\r\n"'=a",Design,,\r\nb,Design,,\r\n`);
    write(cwd, { [FILE]: read(cwd, FILE).replace('Design,', 'Design,1') });
    expect(totals(await grade(cwd))).toEqual(['4/4', 'null/4']);
    write(cwd, { [FILE]: `${HEADER}b,Design 1\n` });
    expect((await grade(cwd)).stderr).toContain('There is no case or check "Design 1"');
  });

  const european = 'sep=;\r\nStudent;Item;Points;Comment\r\n7;five;1,5;Close, très\r\n;;;\r\n7;Design;50\u00a0%;\r\n';
  test.each([
    ['semicolons, decimal commas and a lost zero', `\ufeff${european}`],
    ['UTF-16 and tabs', Buffer.from(`\ufeff${european.slice(7).replaceAll(';', '\t')}`, 'utf16le')],
    ['Windows-1252', Buffer.from(european, 'latin1')],
  ])('are read as Excel saves them: %s', async (_, saved) => {
    expect((await grade(classWith(saved))).students['007']).toMatchObject({
      score: 3,
      cases: [{}, { override: { comment: 'Close, très' } }],
    });
  });

  test('that match nothing are errors, all told at once', async () => {
    const { exitCode, stderr } = await grade(
      classWith(`${HEADER}nobody,total,1,\nb,fiev,1,\nb,two,lots,\nc,two,1,\nc,two,0,\nc,fiev,1,\n`),
    );
    expect(exitCode).toBe(2);
    expect(stderr.replaceAll(FILE, 'FILE')).toBe(`error: FILE has 5 mistakes:
FILE:2: There is no student "nobody". Use an id from grades.csv, and a download that has their work.
FILE:3: There is no case or check "fiev". Did you mean "five"? The same goes for 1 more row.
FILE:4: "lots" is not a value. Write the points to give (such as 3.5), a percentage (50%), a change (-2, -10%, plus 2 or back 50%), excused or ok.
FILE:6: This student and item have a row already, at FILE:5. Keep one of the two.
`);
  });

  test('made for an earlier version of the submission, or over the maximum, hold the total, until settled', async () => {
    const cwd = classWith(HEADER);
    await grade(cwd);
    write(cwd, { [FILE]: `${HEADER}b,total,2,\nc,total,40,\n`, 'class/b/main.sh': DOUBLER.right });
    for (const _ of [1, 2]) {
      const { exitCode, stdout, students } = await grade(cwd);
      expect(stdout).toMatch(/b: Your "2" for "total" was about earlier work.*\n.*c: Your rows give 40 of 4 points/);
      expect([exitCode, students.b.score, students.c.score]).toEqual([1, null, null]);
    }
    const edited = await grade(write(cwd, { [FILE]: `${HEADER}b,total,2,\nb,total,ok,\n` }));
    expect([edited.students.b.score, edited.students.b.review]).toEqual([2, []]);
  });

  test('reach the gradebook at once, with an excused part scaled out', async () => {
    const cwd = write(classWith(HEADER), {
      'book.csv': 'Student,ID,SIS Login ID,Section,Doubler (1)\nA,1,007,,9\nB,2,b,,\nC,3,c,,\n',
    });
    await grade(cwd);
    expect(await warmNim(['export', 'book.csv'], { cwd })).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('007: the total awaits you'),
    });
    expect(read(cwd, 'book-filled.csv')).toBe(read(cwd, 'book.csv'));
    write(cwd, { [FILE]: rows });
    expect(await warmNim(['export', 'book.csv'], { cwd })).toMatchObject({
      exitCode: 0,
      stderr: '',
      stdout: expect.stringContaining('In place of another grade:\n  007: 9 becomes 3\n'),
    });
    expect(read(cwd, 'book-filled.csv')).toContain('A,1,007,,3\nB,2,b,,4\nC,3,c,,EX\n');
    expect(read(cwd, 'nim-results/grades.csv')).toContain('007,007,,3,4');
    expect((await grade(cwd)).stdout).toContain('Mean 3.5 of 4.');
    expect((await warmNim(['export', 'book.csv'], { cwd })).stderr).toBe('');
  });
});
