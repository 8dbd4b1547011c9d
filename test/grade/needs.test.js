import { join } from 'node:path';
import { expect, test } from 'vitest';
import { creditGroup } from '../../src/review/decide/credits.ts';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { need } from '../support/needs.js';
import { folder, grade, ROOT, read } from '../support/nim.js';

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

test.concurrent('a credit on the needed case frees the other, one on the other waives no need, and both follow a rename', async () => {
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

test.concurrent('--case runs what the case needs, and the kit does not name a hidden one', async () => {
  const course = courseWith({ hidden: true });
  const args = ['--case', 'more', '--submission', 'class/bob', '--format', 'junit', '--output', 'report.xml'];
  const { stdout, exitCode } = await course.nim('test', 'spec.yaml', ...args);
  expect(exitCode).toBe(1);
  expect(stdout).toContain(`── more: blocked ──\n${WHY}\n\n0 of 2 cases passed. Score: 0/2.`);
  expect(read(course.cwd, 'report.xml')).toContain('<failure type="blocked" message="This case went right');
  await course.nim('export', 'student', '--no-page', 'spec.yaml');
  expect(read(course.cwd, 'student-kit/spec.yaml')).not.toMatch(/basics|needs/);
});

test.concurrent('examples/own-tests pays only for tests that tell right code from wrong by what it does', async (context) => {
  need(context, 'python3');
  const tests = (line) =>
    `import inspect, unittest, leap\nclass T(unittest.TestCase):\n    def test(self):\n        ${line}\n`;
  const example = join(ROOT, 'examples/own-tests');
  const files = {
    thorough: read(example, 'solution/test_leap.py'),
    hasty: tests('assert not leap.is_leap(1900)'),
    empty: '',
    'always-passes': tests('pass'),
    'always-fails': tests('self.fail()'),
    'does-not-parse': 'def (',
    'reads-the-file': tests('assert "% 400" in open("leap.py").read()'),
    'reads-the-source': tests('assert "% 400" in inspect.getsource(leap)'),
    'reads-the-bytecode': tests('assert {4, 400} <= set(leap.is_leap.__code__.co_consts)'),
    'reads-the-name': tests('assert "bug" not in repr(leap) + leap.is_leap.__code__.co_filename'),
  };
  const cwd = folder(Object.fromEntries(Object.entries(files).map(([id, text]) => [`class/${id}/test_leap.py`, text])));
  const { results } = await grade(cwd, [], { spec: join(example, 'spec.yaml') });
  const earned = results.results
    .filter(({ score }) => score !== 0)
    .map(({ submission, score }) => [submission.id, score]);
  expect([results.results.length, Object.fromEntries(earned)]).toEqual([10, { hasty: 1, thorough: 3 }]);
});
