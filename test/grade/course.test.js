import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { downloadOf, Labs } from '../support/labs.js';
import { read } from '../support/nim.js';

test('one command grades a course, slip days go in the order of the deadlines, and one export fills it all', async () => {
  const labs = new Labs(
    ['ann', 'bo', 'cy'],
    [{ ann: 1, bo: 0, cy: 3 }, { ann: 2, bo: 0 }, { ann: 1, bo: 1 }, undefined],
  );
  const run = await labs.grade();
  expect([run.exitCode, run.stdout]).toEqual([
    0,
    expect.stringMatching(/Lab 4 +no download yet\n\nStopped handing in:\n {2}Student CY \(cy\): the last 2/),
  ]);
  expect(read(labs.out, 'grades.csv')).toMatch(/^\ufeffid,name,Lab 1,Lab 2,Lab 3,Lab 4,slip days left\r\n/);
  expect(labs.grades()).toEqual({ ann: '10,9,9,,0', bo: '10,10,10,,1', cy: '9,,,,0' });
  expect(read(labs.out, 'Lab 1/feedback/ann.html')).toContain(
    'This took 1 slip day. After this assignment you have 1 slip day left.',
  );
  expect(read(labs.out, 'Lab 2/feedback/bo.html')).toContain('After this assignment you have 2 slip days left.');
  expect(await labs.export()).toMatchObject({
    exitCode: 0,
    entered: { ann: '10,9,9,', bo: '10,10,10,', cy: '9,,,' },
  });

  // An extension gives the day back, and whatever exports next knows it.
  labs.decide(1, 'ann,due,2026-01-13T23:59,');
  expect((await labs.export('--results', 'nim-results/Lab 2')).entered.ann).toBe(',10,,');
  expect(labs.grades().ann).toBe('10,10,9,,0');
  expect(read(labs.out, 'Lab 2/feedback/ann.html')).toContain('This took 2 slip days.');

  // One assignment, graded by itself, stays the course's.
  labs.write(downloadOf(3, { cy: 1 }));
  await labs.nim('grade', 'lab3/spec.yaml', 'downloads/3', '--out', 'nim-results/Lab 3', '--sandbox', 'none');
  expect(labs.grades().cy).toBe('9,,9,,0');
  expect((await labs.grade('--only', 'Student CY')).exitCode).toBe(0);

  labs.write({ 'course.yaml': { ...labs.course, 'slip-days': 5 } });
  for (const args of [[], ['--results', 'nim-results/Lab 2']]) {
    expect((await labs.export(...args)).stderr).toContain(
      'Run this, and then export: nim grade course.yaml --out nim-results',
    );
  }
  await labs.grade();
  expect(labs.grades()).toEqual({ ann: '10,10,10,,2', bo: '10,10,10,,4', cy: '10,,10,,1' });
});

test('a broken assignment stops no other, and holds only the penalties that depend on it', async () => {
  const labs = new Labs(
    ['ann', 'bo'],
    [
      { ann: 2, bo: 0 },
      { ann: 1, bo: 0 },
    ],
  );
  const spec = read(labs.cwd, 'lab1/spec.yaml');
  labs.write({ 'lab1/spec.yaml': `${spec}pionts: 3\n` });
  const run = await labs.grade();
  expect([run.exitCode, run.stderr]).toEqual([
    2,
    expect.stringMatching(/lab1: course.yaml:\d+: lab1\/spec.yaml has 1 mistake/),
  ]);
  expect(labs.grades()).toEqual({ ann: ',,1', bo: ',10,2' });
  expect(await labs.export()).toMatchObject({ exitCode: 1, entered: { ann: ',', bo: ',10' } });
  labs.write({ 'lab1/spec.yaml': spec });
  expect((await labs.grade()).exitCode).toBe(0);
  expect(labs.grades()).toEqual({ ann: '10,9,0', bo: '10,10,2' });
  expect(readdirSync(labs.out).sort()).toEqual(['.nim', 'Lab 1', 'Lab 2', 'grades.csv', 'index.html']);
});

test('an assignment keeps its decisions under another name, and its grades once its download is gone', async () => {
  const labs = new Labs(['ann'], [{ ann: 0 }, { ann: 0 }]);
  await labs.grade();
  labs.decide(1, 'ann,total,-3,');
  labs.write({ 'lab1/spec.yaml': read(labs.cwd, 'lab1/spec.yaml').replace('Lab 1', 'Echo') });
  rmSync(join(labs.cwd, 'downloads/2'), { recursive: true });
  expect((await labs.grade()).exitCode).toBe(0);
  expect(labs.grades()).toEqual({ ann: '7,10,2' });
  const { stdout, entered } = await labs.export();
  expect([entered, stdout]).toEqual([{ ann: ',10' }, expect.stringContaining('book.csv has no column for "Echo"')]);

  const [second, first] = labs.course.assignments;
  labs.write({ 'course.yaml': { ...labs.course, assignments: [first, { ...second, due: '2026-01-14' }] } });
  expect((await labs.grade()).stderr).toContain('Lab 2: Its spec or its deadline has changed since it was graded.');
  expect((await labs.export()).entered).toEqual({ ann: ',' });
});

test('where a download has no times, the teacher says how late work was, and later penalties wait for that', async () => {
  const labs = new Labs(['ann'], [undefined, { ann: 1 }]);
  const handIn = (version) => labs.write({ 'downloads/1/annstudent_LATE_7_70_main.sh': parrot({}, version) });
  handIn(1);
  labs.write({ 'list.csv': 'id,name,aliases\nann,Ann Student,7\n' });
  const grade = () => labs.grade('--roster', 'list.csv');
  expect([(await grade()).exitCode, labs.grades()]).toEqual([1, { ann: ',,1' }]);
  labs.decide(1, 'Ann Student,due,2 days late,');
  expect([(await grade()).exitCode, labs.grades()]).toEqual([0, { ann: '10,9,0' }]);
  handIn(2);
  expect([(await grade()).exitCode, labs.grades()]).toEqual([1, { ann: ',,1' }]);
});

test('mistakes in a course file are told together, and a course is never taken for an assignment', async () => {
  const labs = new Labs(['ann'], [{ ann: 0 }]);
  const told = async (course) => {
    labs.write({ 'bad.yaml': course });
    return (await labs.nim('grade', 'bad.yaml')).stderr;
  };
  expect(await told('slipdays: 3\nassignments:\n  - { spec: a.yaml, due: 03/04/2026 }\n')).toMatch(
    /has 3 mistakes:\nbad.yaml:1:1: Unknown key "slipdays". Did you mean "slip-days"\?\nbad.yaml:3:5: The key "submissions" is missing here. Add it.\nbad.yaml:3:26: /,
  );
  expect(await told({ ...labs.course, late: undefined })).toContain('Say what lateness costs once they are spent.');
  expect(await told(read(labs.cwd, 'lab1/spec.yaml'))).toContain(
    'name the submissions too: nim grade bad.yaml SUBMISSIONS',
  );
  expect((await labs.nim('test', 'course.yaml')).stderr).toContain('course.yaml is a course, and not a spec.');
  await labs.grade();
  for (const args of [
    ['grade', 'lab1/spec.yaml', 'downloads/1'],
    ['export', 'feedback'],
  ]) {
    expect((await labs.nim(...args)).stderr).toContain('nim-results holds a course');
  }
  labs.write({ 'other.yaml': { ...labs.course, course: 'Other' } });
  expect((await labs.nim('grade', 'other.yaml')).stderr).toContain('holds the grades of another course, "Parrots"');
  renameSync(join(labs.out, 'Lab 1'), join(labs.cwd, 'one'));
  expect((await labs.grade('--out', 'one')).stderr).toContain('one holds the grades of one assignment.');
});

test('a roster gives names and sections, lists who handed in nothing, and asks about a guess', async () => {
  const course = new Course({
    'spec.yaml': parrotSpec([saying('a', 'a', 10)]),
    'list.csv': 'id,name,section,aliases\n1,Ann One,A,ann-gh\n2,Bo Two,B,\n3,Cy Three,B,\n',
    ...Object.fromEntries(['ann-gh', 'Two Bo', 'dee'].map((id) => [`class/${id}/main.sh`, parrot({}, id)])),
  });
  expect(await course.grade('class', '--roster', 'list.csv')).toEqual({ 'ann-gh': 10, 'Two Bo': null, dee: null });
  expect([await course.holds('Two Bo'), await course.holds('dee')]).toEqual([['roster-guess'], ['not-on-roster']]);
  expect(read(course.out, 'grades.csv')).toContain('ann-gh,Ann One,,10,10,10,A,');
  course.addRows('Bo Two,total,ok', 'dee,total,7');
  const { stdout } = await course.tryGrade();
  expect(stdout).toContain('On the roster, and handed in nothing:\n  Cy Three (3)\n');
  expect(await course.totals()).toEqual({ 'ann-gh': 10, 'Two Bo': 10, dee: null });
  expect((await course.export(['1', '2', '3'], 10)).entered).toEqual({ 1: 10, 2: 10 });
});

test('slip days hold through a roster that comes late, a spec that breaks, and an assignment that is left out', async () => {
  const labs = new Labs(['ann'], [{ ann: 2 }, { ann: 2 }], { roster: undefined });
  const [second, first] = labs.course.assignments;
  const gradeBy = (more) => {
    labs.write({ 'course.yaml': { ...labs.course, roster: 'book.csv', ...more } });
    return labs.grade();
  };
  await labs.grade();
  labs.decide(1, 'ann,total,-1,');
  rmSync(join(labs.cwd, 'downloads/1'), { recursive: true });
  await gradeBy();
  expect(labs.grades()).toEqual({ ann: '9,8,0' });

  const spec = read(labs.cwd, 'lab1/spec.yaml');
  labs.write({ 'lab1/spec.yaml': `${spec}pionts: 3\n` });
  await gradeBy({ assignments: [second, { ...first, due: undefined }] });
  expect(read(labs.out, 'grades.csv')).toContain('id,name,Lab 1,Lab 2,');
  expect((await labs.export()).entered).toEqual({ ann: ',' });
  expect((await labs.export('--results', 'nim-results/Lab 1')).stderr).toContain('Nothing was exported');

  labs.write({ 'lab1/spec.yaml': spec.replace('Lab 1', 'Echo') });
  await gradeBy({ assignments: [second] });
  await gradeBy();
  expect(labs.grades()).toEqual({ ann: '9,8,0' });
  rmSync(join(labs.out, '.nim/course.json'));
  expect((await gradeBy({ assignments: [second] })).exitCode).toBe(0);
});

test('an alias places a grade in the gradebook, where the download has another id', async () => {
  const course = new Course({
    'spec.yaml': parrotSpec([saying('a', 'a', 10)]),
    'list.csv': 'id,name,aliases\ngus,Gus,555\n',
    'class/gus_555_70_main.sh': parrot(),
  });
  await course.grade('class', '--roster', 'list.csv');
  expect((await course.export(['gus'], 10)).entered).toEqual({ gus: 10 });
  rmSync(join(course.cwd, 'list.csv'));
  expect((await course.tryGrade()).stderr).toContain('the roster list.csv, which is gone');
});
