import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradeModule, messages, signs } from '../support/functions.js';
import { folder, grade, nim, read } from '../support/nim.js';

const report = (cases) => `echo '<testsuite>${cases}</testsuite>' > report.xml`;
const BOTH = '<testcase classname="T" name="a"/><testcase classname="T" name="b"/>';
const JUNIT = { cases: [{ name: 'unit', run: 'sh lab.sh', junit: 'report.xml', limits: { output: '10KB' } }] };

test.concurrent("a JUnit report counts only for the reference's tests, and a bad one harms nobody else", async () => {
  const run = await gradeModule(
    'lab.sh',
    {
      right: report(`${BOTH}<testcase name="later"><skipped/></testcase>`),
      failed: `${report('<testcase classname="T" name="a"><failure message="6 != 9"/></testcase><testcase classname="T" name="b"/>')}; exit 1`,
      early: report('<testcase classname="T" name="a"/><testcase name="mine"/>'),
      none: 'exit 0',
      forged: { 'lab.sh': 'exit 0', 'report.xml': `<testsuite>${BOTH}</testsuite>` },
      huge: 'head -c 34000000 /dev/zero > report.xml',
      malformed: `echo '<testsuite>${BOTH}' > report.xml`,
      entities: `echo '<!DOCTYPE a [<!ENTITY x SYSTEM "/etc/passwd">]><a><testcase name="&x;"/></a>' > report.xml`,
    },
    JUNIT,
  );
  const unusable = Object.fromEntries(['none', 'forged', 'huge', 'malformed', 'entities'].map((id) => [id, '--']));
  expect(signs(run)).toEqual({ ...unusable, right: '++', failed: '-+', early: '+-' });
  expect([run.exitCode, run.students.none.score, messages(run.students.failed)]).toEqual([1, null, '6 != 9']);
  expect(run.students.huge.cases[0].message).toBe(
    'No test counts as passed, because their report, report.xml, is larger than 32 MB.',
  );

  await nim(['export', 'student', '--no-page', 'spec.yaml'], { cwd: run.cwd });
  expect(
    (await nim(['test', 'student-kit/spec.yaml', '--submission', 'class/early'], { cwd: run.cwd })).stdout,
  ).toContain('0 of 1 case passed. Score: 0.5/1. 1 case that did not pass earned partial credit.');
});

test.concurrent('with nothing to name the tests, nobody is graded', async () => {
  const cwd = folder({ 'spec.yaml': { submission: { files: ['lab.sh'] }, ...JUNIT }, 'class/a/lab.sh': report(BOTH) });
  expect(await grade(cwd)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Nothing says which tests "unit" has'),
  });
});

test.concurrent("show keeps files beside the reference's, by their content and within a size", async () => {
  const keys = { submission: { files: ['lab.sh'], run: 'sh lab.sh' }, cases: [{ name: 'plot', show: ['plot.png'] }] };
  const students = {
    right: 'printf "GIF89a" > plot.png',
    page: 'echo "<script>" > plot.png',
    large: 'head -c 3000000 /dev/zero > plot.png',
    forged: { 'lab.sh': '', 'plot.png': 'GIF89a' },
  };
  const { cwd, results, students: graded } = await gradeModule('lab.sh', students, keys);
  const shown = (id) => graded[id].cases[0].shown[0];
  expect([shown('right').file, shown('page').file]).toEqual([
    results.specs[0].cases[0].shown[0].file,
    expect.stringMatching(/\.txt$/),
  ]);
  expect([shown('large').problem, shown('forged').problem]).toEqual(['is larger than 2 MB', 'is not there']);
  expect(read(cwd, 'nim-results/feedback/right.html')).toContain('data:image/gif');

  rmSync(join(cwd, 'nim-results/shown'), { recursive: true });
  await grade(cwd);
  expect(existsSync(join(cwd, 'nim-results', shown('page').file))).toBe(true);
});
