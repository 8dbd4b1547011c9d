import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import yauzl from 'yauzl';
import { commentCell } from '../../src/lms/gradebook/comments.ts';
import { SYSTEMS } from '../../src/lms/systems/index.ts';
import { copyOf } from '../release/stored.js';
import { inClass } from '../support/classes.js';
import { zip } from '../support/downloads.js';
import { DOUBLER, folder, grade, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const SECRET = { name: 'secret', hidden: true, input: [4096], expect: 'Number: 4096\nDouble: 8192\n', hint: 'Psst' };
const SPEC = { ...DOUBLER.spec, cases: [...DOUBLER.spec.cases, SECRET] };
const LEAK = /4096|8192|16777216|Psst/;
const HEADER = 'student,item,value,comment\n';
const DAILY = { due: '2026-03-09T23:59:00-05:00', penalty: '25%', per: 'day' };

async function graded(files, { rows = '', ...keys } = {}) {
  const cwd = folder({
    'spec.yaml': { ...SPEC, ...keys },
    'nim-results/overrides.csv': HEADER + rows,
    ...inClass(files),
  });
  return { cwd, ...(await grade(cwd, ['--sandbox', 'none'])) };
}

async function unzipped(bytes) {
  const archive = await promisify(yauzl.fromBuffer)(bytes, {});
  const entries = [];
  await new Promise((resolve) => archive.on('entry', (entry) => entries.push(entry)).on('end', resolve));
  const open = promisify(archive.openReadStream.bind(archive));
  const pairs = entries.map(async (entry) => [entry.fileName, await buffer(await open(entry))]);
  return Object.fromEntries(await Promise.all(pairs));
}

async function feedbackIn(cwd) {
  const run = await warmNim(['export', 'feedback'], { cwd });
  return { ...run, files: await unzipped(readFileSync(join(cwd, 'feedback.zip'))) };
}

const exported = (cwd, book) => warmNim(['export', 'book.csv'], { cwd: write(cwd, { 'book.csv': book }) });
const rowsIn = (cwd, name) => parse(read(cwd, name), { bom: true, columns: true });

test('Moodle: a page for each folder, and comments in the worksheet that replace only our own', async () => {
  const { cwd } = await graded(
    {
      'Zoë Example_11_assignsubmission_file/main.sh': DOUBLER.wrong,
      'Zoë Example_11_assignsubmission_onlinetext/onlinetext.html': 'Hello',
      'Ben Example_12_assignsubmission_file_main.sh': DOUBLER.right,
      'Cy Example_13_assignsubmission_file_/a/main.sh': DOUBLER.right,
      'Cy Example_13_assignsubmission_file_/b/main.sh': DOUBLER.wrong,
      'Di Example_14_assignsubmission_file/notes.txt': 'Sorry',
    },
    { rows: '11,five,plus 1,"Use <b>, très ""bien"""\n11,secret,0.5,8192 was wanted\n' },
  );
  const { exitCode, stdout, files } = await feedbackIn(cwd);
  expect([exitCode, Object.keys(files)]).toEqual([
    1,
    [
      'Ben Example_12_assignsubmission_file/feedback.html',
      'Di Example_14_assignsubmission_file/feedback.html',
      'Zoë Example_11_assignsubmission_file/feedback.html',
    ],
  ]);
  expect(stdout).toContain('Left out:\n  Cy Example (13): the total awaits you');
  expect(String(files['Zoë Example_11_assignsubmission_file/feedback.html'])).toBe(
    read(cwd, 'nim-results/feedback/11.html'),
  );

  const book = `Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Zoë Example,,4.00,-,
Participant 12,Ben Example,,4.00,-,See me.
Participant 13,Cy Example,,4.00,-,
Participant 14,Di Example,,4.00,-,
`;
  const first = await exported(cwd, book);
  expect(rowsIn(cwd, 'book-filled.csv').map(({ Grade }) => Grade)).toEqual(['2.5', '4', '', '0']);
  expect(first.stdout).toContain('left as it is:\n  Ben Example (12)');
  const comments = () => rowsIn(cwd, 'book-filled.csv').map((row) => row['Feedback comments']);
  expect(comments().slice(0, 3)).toEqual([
    'Doubler: 2.5/4<br>five: 1/2, wrong output<br>Changed by the teacher by plus 1 (0 to 1): Use &#60;b&#62;, tr&#232;s &#34;bien&#34;<br>secret (hidden): 0.5/1, wrong output<br>(Summary by nim)',
    'See me.',
    '',
  ]);
  expect(comments()[3]).toContain('two: 0/1, missing file');

  appendFileSync(join(cwd, 'nim-results/overrides.csv'), '11,total,-1,\n');
  await exported(cwd, read(cwd, 'book-filled.csv'));
  expect(comments()[0]).toMatch(/^Doubler: 1.5\/4/);
  appendFileSync(join(cwd, 'nim-results/overrides.csv'), '13,file,a/main.sh,\n');
  expect(await exported(cwd, book)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Cy Example (13): the total awaits you. Since this was graded, another file'),
  });
});

test('Canvas: a file that opens under the name of their own, and the mark LATE with no run again', async () => {
  const { cwd, students } = await graded(
    {
      'examplezoe_LATE_4821_990316_essay.pdf': '%PDF',
      'examplezoe_LATE_4821_990317_main-1.sh': DOUBLER.wrong,
      'exampleben_4822_990318_work.zip': await zip({ 'main.sh': DOUBLER.wrong }),
    },
    { late: { penalty: '50%' }, rows: '4821,secret,,8192 was wanted\n' },
  );
  expect([students[4821].score, students[4822].score]).toEqual([0.5, 1]);
  const { exitCode, files } = await feedbackIn(cwd);
  expect([exitCode, Object.keys(files)]).toEqual([
    0,
    ['exampleben_4822_990318_feedback.zip', 'examplezoe_4821_990317_feedback.sh'],
  ]);
  const source = String(files['examplezoe_4821_990317_feedback.sh']);
  expect(source).toMatch(/^# Doubler: 0.5\/4\n# Late. Penalty: 0.5 off 1.\n.*Double: 25.*# secret \(hidden\): 0\/1/s);
  expect(source.replace(/^#.*\n/gm, '')).toBe(DOUBLER.wrong);
  expect(source).not.toMatch(LEAK);
  const inner = await unzipped(files['exampleben_4822_990318_feedback.zip']);
  expect(String(inner['feedback.html'])).toBe(read(cwd, 'nim-results/feedback/4822.html'));

  const regraded = await grade(write(cwd, { 'spec.yaml': { ...SPEC, late: DAILY } }), ['--sandbox', 'none']);
  expect(regraded.stderr).toContain('Reused 6 cached runs');
  expect([regraded.exitCode, regraded.students[4821].score, regraded.students[4822].score]).toEqual([1, null, 1]);
  const book = 'Student,ID,Section,Doubler (1)\n"Example, Zoe",4821,A,\n"Example, Ben",4822,A,\n';
  expect(await exported(cwd, book)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('examplezoe (4821): the total awaits you. Marked late'),
  });
  appendFileSync(join(cwd, 'nim-results/overrides.csv'), '4821,due,ok,\n');
  expect((await exported(cwd, book)).exitCode).toBe(0);
  expect(read(cwd, 'book-filled.csv')).toContain('4821,A,1\n');
});

test('D2L: a page for each student, and a penalty by the time of the latest attempt', async () => {
  const run = await graded(
    {
      '30418-77120 - Zoë Example - Mar 9, 2026 904 PM/main.sh': DOUBLER.wrong,
      '30418-77120 - Zoë Example - Mar 11, 2026 1222 AM/main.sh': DOUBLER.right,
      '30419-77120 - Ben Example - Mar 9, 2026 1159 PM - main.sh': DOUBLER.right,
      '30420-77120 - Cy Example - 3-10-2026 904 AM/main.sh': DOUBLER.right,
    },
    { late: DAILY },
  );
  expect(run.stdout).toContain('30418: Late by 1 day 23 minutes. Penalty for 2 days: 2 off 4.');
  expect(rowsIn(run.cwd, 'nim-results/grades.csv')).toMatchObject([
    { id: '30419', late: '', score: '4', 'late penalty': '0', notes: '' },
    { id: '30420', late: '', score: '', notes: expect.stringContaining('does not say when it came') },
    { id: '30418', late: 'late', score: '2', 'late penalty': '2' },
  ]);
  expect(Object.keys((await feedbackIn(run.cwd)).files)).toContain('30418-77120 - Zoë Example/feedback.html');
});

test('results from before the names in the download were kept take no upload', async () => {
  const cwd = copyOf('../format-1-reviewed');
  const older = read(cwd, 'nim-results/results.json').replaceAll('namesInDownload', 'unknown');
  const refusal = await warmNim(['export', 'feedback'], { cwd: write(cwd, { 'nim-results/results.json': older }) });
  expect(refusal).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('does not have the names of the files'),
  });
});

test("Blackboard: the time of the attempt that was chosen, and comments beside this grade's column only", async () => {
  const attempts = (id) => ({
    [`Lab_${id}_attempt_2026-03-09-21-04-55_main.sh`]: DOUBLER.right,
    [`Lab_${id}_attempt_2026-03-10-09-00-00_main.sh`]: `${DOUBLER.right}\n`,
  });
  const rows = 'ben,file,attempt-2026-03-09-21-04-55/main.sh,\n';
  const { cwd } = await graded({ ...attempts('ann'), ...attempts('ben') }, { late: DAILY, rows });
  const header =
    'Username,Quiz [Total Pts: 4] |1,Feedback to Learner,Doubler [Total Pts: 4] |2,Feedback to Learner,Feedback Format\n';
  await exported(cwd, `${header}ann,1,,,,\nben,1,,,,HTML\n`);
  expect(read(cwd, 'book-filled.csv')).toBe(
    `${header}ann,1,,3,Doubler: 3/4<br>Late by 9 hours 1 minute. Penalty for 1 day: 1 off 4.<br>(Summary by nim),SMART_TEXT
ben,1,,4,"Doubler: 4/4<br>The teacher chose &#34;attempt-2026-03-09-21-04-55/main.sh&#34;.<br>(Summary by nim)",SMART_TEXT
`,
  );
  expect((await warmNim(['export', 'feedback'], { cwd })).stderr).toMatch(/Blackboard.*no upload.*column for comments/);
});

test('plain folders take no upload', async () => {
  expect(await warmNim(['export', 'feedback'], { cwd: copyOf('course') })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('only Canvas, Moodle and D2L take one'),
  });
});

describe('names', () => {
  test.each([
    ['canvas', '4821', 'team_3_LATE_4821_990317_linked.py', ['team_4821_990317_feedback.py']],
    ['canvas', 'a1B2c', 'LATE_anon_a1B2c_990317_Makefile', ['anon_a1B2c_990317_feedback']],
    ['canvas', '4821', 'examplezoe_4821_text.html', []],
    ['canvas', '4821', 'examplezoe4821_question_55012_990317_main.py', []],
    ['moodle', '77', 'Team Red_77_assignsubmission_file_', ['Team Red_77_assignsubmission_file_/feedback.html']],
    ['moodle', 'Default group', 'Default group_assignsubmission_file', []],
  ])('%s, %s: %s goes back as %j', (layout, id, name, paths) => {
    expect(SYSTEMS[layout].feedback.placesFor({ id, name: '' }, [name]).map(({ path }) => path)).toEqual(paths);
  });

  test("Gradescope's time is that of the submission, and not of its history", async () => {
    const metadata = `submission_1:
  :history:
  - :id: 0
    :created_at: 2026-03-01 10:00:00.000000000 Z
  :created_at: &1 2026-03-09 21:04:55.861687000 -07:00
submission_2:
  :created_at: 2026-03-10 04:04:55.861687000 Z
submission_3:
  :score: 0
`;
    const items = ['submission_metadata.yml', 'submission_1', 'submission_2', 'submission_3'].map((name) => ({ name }));
    const claims = await SYSTEMS.gradescope.layout(items, { readText: async () => metadata });
    expect(claims.slice(1).map(({ time }) => time)).toEqual([
      '2026-03-09T21:04:55-07:00',
      '2026-03-10T04:04:55Z',
      undefined,
    ]);
  });
});

test('a comment holds nothing that a spreadsheet runs, or that a reader of CSV could trip on', () => {
  expect(commentCell(['=1+1', 'a; -@b\\"😀'])).toBe(
    '&#61;1+1<br>a; &#45;&#64;b&#92;&#34;&#128512;<br>(Summary by nim)',
  );
});

test('an export refuses a spec that was edited after grading, from whichever folder it is run', async () => {
  const spec = {
    ...DOUBLER.spec,
    files: ['data.txt'],
    checks: [{ name: 'Short lines', points: 1, rule: 'line-length' }],
  };
  const cwd = folder({
    'spec.yaml': spec,
    'data.txt': '1',
    'class/a/main.sh': DOUBLER.right,
    'lms/book.csv': 'Student,ID,SIS Login ID,Section,Doubler (1)\nA,1,a,,\n',
  });
  await grade(cwd);
  const exporting = () => warmNim(['export', 'book.csv', '--results', '../nim-results'], { cwd: join(cwd, 'lms') });
  expect(await exporting()).toMatchObject({ exitCode: 0, stderr: '' });
  write(cwd, { 'data.txt': '2' });
  expect(await exporting()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(
      /spec\.yaml, or a file that it uses, has changed since the class was graded.*nim grade spec\.yaml class/,
    ),
  });
  rmSync(join(cwd, 'spec.yaml'));
  expect(await exporting()).toMatchObject({ exitCode: 0, stderr: '' });
});
