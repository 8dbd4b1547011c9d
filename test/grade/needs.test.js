import { expect, test } from 'vitest';
import { creditGroup } from '../../src/review/decide/credits.ts';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { read } from '../support/nim.js';

const WHY = 'This case went right, but it needs "basics", which did not pass.';
const courseWith = (basics) =>
  new Course({
    'spec.yaml': parrotSpec([
      { ...saying('basics', 'a', 0), ...basics },
      { ...saying('more', 'b', 2), needs: ['basics'] },
      saying('other', 'c', 1),
    ]),
    'class/ann/main.sh': parrot(),
    'class/bob/main.sh': parrot({ a: 'x' }),
    'class/cy/main.sh': parrot({ a: 'x', b: 'B' }),
  });

test('a credit on the needed case frees the other, one on the other waives no need, and both follow a rename', async () => {
  const course = courseWith();
  expect(await course.grade()).toEqual({ ann: 3, bob: 1, cy: 1 });
  expect(read(course.out, 'grades.csv')).toContain(WHY.replaceAll('"', '""'));
  expect(read(course.out, 'feedback/bob.html')).toContain(WHY.replaceAll('"', '&quot;'));
  const [, more] = JSON.parse(read(course.out, 'results.json')).results[1].cases;
  expect(more).toMatchObject({ verdict: 'passed', score: 0, unmet: { names: ['basics'] } });
  const { groups } = await course.desk();
  expect(groups.map(({ cases }) => cases)).toEqual([['basics'], ['more']]);
  await course.decide(creditGroup(groups[1], { percent: 50, comment: '' }));
  expect(await course.totals()).toEqual({ ann: 3, bob: 1, cy: 1 });
  await course.decide(creditGroup(groups[0], { percent: 100, comment: '' }));
  expect(await course.totals()).toEqual({ ann: 3, bob: 3, cy: 2 });
  course.write({ 'spec.yaml': read(course.cwd, 'spec.yaml').replaceAll('basics', 'first steps') });
  expect(await course.grade()).toEqual({ ann: 3, bob: 3, cy: 2 });
  expect(await course.grade('class', '--only', 'bob')).toEqual({ ann: 3, bob: 3, cy: 2 });
});

test('--case runs what the case needs, and the kit does not name a hidden one', async () => {
  const course = courseWith({ hidden: true });
  const args = ['--case', 'more', '--submission', 'class/bob', '--format', 'junit', '--output', 'report.xml'];
  const { stdout, exitCode } = await course.nim('test', 'spec.yaml', ...args);
  expect(exitCode).toBe(1);
  expect(stdout).toContain(`── more: blocked ──\n${WHY}\n\n0 of 2 cases passed. Score: 0/2.`);
  expect(read(course.cwd, 'report.xml')).toContain('<failure type="blocked" message="This case went right');
  await course.nim('export', 'student', '--no-page', 'spec.yaml');
  expect(read(course.cwd, 'student-kit/spec.yaml')).not.toMatch(/basics|needs/);
});
