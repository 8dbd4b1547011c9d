import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clone, newCourse } from '../support/clones.js';
import { parrot } from '../support/course.js';
import { read, write } from '../support/nim.js';

const WRONG = parrot({ a: 'b' });

test.concurrent('what was committed is graded, and lateness is from the student’s own commits', async () => {
  const course = newCourse();
  const right = { 'main.sh': parrot() };
  const at = (login, ...commits) => clone(course, `class/lab-1-submissions/lab-1-${login}`, ...commits);
  at('ann', [9, right], [12, { '.github/a.yml': '' }], [13, { 'README.md': '' }, 'github-classroom[bot]']);
  at('bo-b', [9, { 'main.sh': WRONG }], [11, right]);
  at('cy', [9, { 'main.sh': WRONG }]);
  at('dee', [10, { 'main.sh': WRONG }], [1, right]);
  at('eve');
  at('fay', [9, right]);
  at('gus', [9, right]);
  const home = join(course.cwd, 'class/lab-1-submissions');
  write(home, { 'lab-1-cy/main.sh': parrot(), 'lab-1-ann/main.sh': WRONG });
  for (const name of readdirSync(join(home, 'lab-1-fay/.git/objects'))) {
    rmSync(join(home, 'lab-1-fay/.git/objects', name), { recursive: true });
  }
  rmSync(join(home, 'lab-1-gus/.git'), { recursive: true });
  symlinkSync('../lab-1-ann/.git', join(home, 'lab-1-gus/.git'));
  expect((await course.tryGrade()).stdout).toContain("no student's:\n  lab-1-submissions/lab-1-eve/\n");
  expect(await course.totals()).toEqual({ ann: 10, 'bo-b': 8, cy: 0, dee: 9, fay: null, gus: null });
  expect(read(course.out, 'feedback/gus.html')).toContain('its .git leads to another repository');
  expect(read(course.out, 'feedback/ann.html')).toMatch(/Took what was committed, as of [\da-f]{7}\./);
});

test.concurrent('Classroom 50’s times count before a commit’s own, and its teams are known', async () => {
  const course = newCourse();
  const home = 'cs-lab_submissions_2026_03_20_T_10_00_00';
  const at = (login, day) => clone(course, `${home}/cs-lab-${login}`, [day, { 'main.sh': parrot({}, login) }]);
  const row = (login, day, repository, commit) =>
    `${login},2026-03-${day}T10:00:00Z,https://git.test/org/cs-lab-${repository}/commit/${commit},${day > '09'}\n`;
  const [ann, bo] = [at('ann', 1), at('bo', 8), at('cy', 12), at('dee', 8)];
  const rows = [
    row('ann', '11', 'ann', ann),
    row('ann', '02', 'ann', 'abcdef0'),
    ...['bo', 'eve'].map((login) => row(login, '08', 'bo', bo)),
    row('cy', '08', 'cy', 'abcdef0'),
    row('dee', '12', 'dee', 'abcdef0'),
    'fay,,,\n',
  ];
  course.write({
    [`${home}/scores.csv`]: `username,datetime,review_url,late\n${rows.join('')}`,
    'roster.csv': 'id,name,aliases\n1,Ann,ann\n2,Bo,cs-lab-x bo\n3,Cy,cs-lab-cy\n4,Dee,DEE\n5,Eve,eve\n',
  });
  expect(await course.grade(home, '--roster', 'roster.csv')).toEqual({ ann: 8, bo: 10, cy: 7, dee: 10, eve: 10 });
  expect((await course.export(['1', '2', '3', '4', '5'], 10)).entered).toEqual({ 1: 8, 2: 10, 3: 7, 4: 10, 5: 10 });
});

test.concurrent('those who share an alias are a team, which is marked once and exported for each', async () => {
  const course = newCourse({ checks: [{ name: 'Design', points: 5, manual: true }] });
  for (const name of ['red', 'cy']) clone(course, `class/lab-${name}`, [9, { 'main.sh': parrot({}, name) }]);
  course.write({ 'roster.csv': 'id,name,aliases\n1,Ann,ann;red\n2,Bo,red\n3,Cy,cy\n' });
  await course.grade('class', '--roster', 'roster.csv');
  course.addRows('Ann,Design,4');
  expect((await course.export(['1', '2', '3'], 15)).entered).toEqual({ 1: 14, 2: 14 });
});

test.concurrent('a team is more than its number, and its work follows the roster', async () => {
  const course = newCourse();
  clone(course, 'class/lab-team-1', [9, { 'main.sh': WRONG }]);
  clone(course, 'class/lab-team-2', [9, { 'main.sh': parrot() }]);
  clone(course, 'class/lab-idle', [20, { 'main.sh': WRONG }, 'github-classroom[bot]']);
  const gradeBy = (...teams) => {
    const rows = teams.map((team, index) => `${index + 1},Student ${index + 1},${team && `team-${team}`}\n`);
    course.write({ 'roster.csv': `id,name,aliases\n${rows.join('')}` });
    return course.grade('class', '--roster', 'roster.csv');
  };
  expect(await gradeBy(2, 2, 1, 1, '')).toEqual({ 1: 10, 2: 10, 3: 0, 4: 0 });
  expect(await gradeBy(2, '', 1, 1, 2)).toEqual({ 1: 10, 3: 0, 4: 0, 5: 10 });
  expect(await gradeBy(2, '', 1, '', '')).toEqual({ 1: 10, 3: 0 });

  clone(course, 'class/lab-1', [9, { 'main.sh': WRONG }]);
  expect(await gradeBy(2, '', 1, '', '')).toEqual({ 1: null, 'team-2/1': null, 3: 0 });
  course.write({ 'class/scores.csv': '' });
  expect((await course.tryGrade()).stderr).toContain('scores.csv has no columns "username" and "datetime"');
});
