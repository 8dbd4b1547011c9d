import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { classOf } from '../support/classes.js';
import { need } from '../support/needs.js';
import { BIN, folder, grade, NIM_SPEC, ROOT, read, verdicts } from '../support/nim.js';

test('grades the example class alike at --jobs 1 and --jobs 16', async (context) => {
  need(context, 'python3');
  const run = (jobs) =>
    grade(folder(), ['--jobs', jobs], { spec: NIM_SPEC, submissions: join(ROOT, 'examples/class') });
  const [one, sixteen] = await Promise.all([run('1'), run('16')]);
  expect(one.exitCode).toBe(0);
  expect(sixteen.results.results.map(verdicts)).toEqual(one.results.results.map(verdicts));
});

test('tries again alone a run that the others kept from finishing in time', async (context) => {
  need(context, 'taskset');
  // On one core, 24 at once need 12 s for their half second each.
  const spin =
    'until [ "$(cut -d" " -f14 /proc/$$/stat)" -ge 50 ]; do i=0; while [ $i -lt 9000 ]; do i=$((i+1)); done; done; echo done';
  const spec = { submission: { run: 'sh main.sh' }, cases: [{ name: 'a', expect: 'done', limits: { wall: '8s' } }] };
  const cwd = classOf(Object.fromEntries(Array.from({ length: 24 }, (_, n) => [n, spin])), spec);
  const [, core] = /Cpus_allowed_list:\s*(\d+)/.exec(read('/proc/self/status'));
  const { stdout } = await execa(
    'taskset',
    ['-c', core, process.execPath, BIN, 'grade', 'spec.yaml', 'class', '--jobs', '24'],
    { cwd },
  );
  expect(stdout).toContain('24 of 24');
});

test('grades the example class', async (context) => {
  need(context, 'python3');
  const run = await grade(folder(), ['--jobs', '16'], { spec: NIM_SPEC, submissions: join(ROOT, 'examples/class') });
  expect(run.exitCode).toBe(0);
  expect(
    Object.fromEntries(Object.entries(run.students).map(([id, result]) => [id, verdicts(result).join(' ')])),
  ).toEqual({
    correct: 'passed passed passed passed',
    crash: 'passed crashed crashed crashed',
    'endless-loop': 'passed passed too-much-output too-much-output',
    'extra-prompt': 'wants-more-input wants-more-input wants-more-input wants-more-input',
    'handout-spacing': 'passed passed passed passed',
    'score-reset': 'passed passed passed wrong-output',
    'takes-too-many': 'passed passed passed passed',
    untidy: 'passed passed passed passed',
    'wrong-pile-named': 'passed wrong-output wrong-output wrong-output',
  });
});
