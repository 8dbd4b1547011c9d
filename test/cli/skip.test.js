import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withNeeds } from '../../src/results/needs.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { DOUBLER, folder, nim, read, verdicts, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const failing = { run: 'echo new', expect: 'old\n' };
const CASES = [
  { name: 'runs', run: 'echo a', expect: 'a\n', 'skip-unless': 'test -f beside.txt' },
  { name: 'later', skip: 'Not <yet>.', ...failing },
  { name: 'says no', 'skip-unless': 'test -f absent.txt', steps: [failing] },
  { name: 'no tool', 'skip-unless': 'no-such-tool --version', run: 'no-such-tool', expect: '' },
  { name: 'depends', needs: ['later'], ...failing },
];
const project = (cases = CASES) => folder({ 'specs/a.yaml': { cases }, 'specs/beside.txt': '' });

test('a skipped case is no failure in any report', async () => {
  const cwd = project();
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') };
  expect(await nim(['test', '--format', 'junit', '--output', 'r.xml'], { cwd, env })).toMatchObject({
    exitCode: 0,
    stdout: `a (specs/a.yaml)
  ✓ runs     passed
  - later    skipped  Not <yet>.
  - says no  skipped  It is run only where "test -f absent.txt" succeeds.
  - no tool  skipped  It is run only where "no-such-tool --version" succeeds.
  - depends  skipped  It needs "later", which is skipped.

1 of 1 case passed. 4 skipped.
`,
  });
  expect(read(cwd, 'r.xml')).toContain('tests="5" failures="0" errors="0" skipped="4"');
  expect(read(cwd, 'r.xml')).toContain('<skipped message="Not &#60;yet&#62;."/>');
  expect(read(cwd, 'summary.md')).toContain('| ✅ a | 1 of 1, and 4 skipped |');
  const [result] = JSON.parse((await warmNim(['test', '--format', 'json'], { cwd })).stdout).results;
  expect(result).toMatchObject({ score: 1, maxScore: 1 });
  expect(result.cases[1]).toMatchObject({ verdict: 'skipped', message: 'Not <yet>.' });
});

test.for([[[]], [['--case', 'depends']]])('--update %j leaves skipped cases alone', async ([args]) => {
  const cwd = project();
  const before = read(cwd, 'specs/a.yaml');
  expect(await warmNim(['test', '--update', ...args], { cwd })).toMatchObject({ exitCode: 0 });
  expect(read(cwd, 'specs/a.yaml')).toBe(before);
});

test('a case that turns out skipped as it runs takes those that need it along', () => {
  const cases = [
    { name: 'a', verdict: 'skipped', score: 0, maxScore: 0 },
    { name: 'b', verdict: 'crashed', score: 0, maxScore: 1 },
  ];
  expect(verdicts({ cases: withNeeds(cases, [{ name: 'a' }, { name: 'b', needs: ['a'] }]) })).toEqual([
    'skipped',
    'skipped',
  ]);
});

test('a condition that gives no answer skips nothing', async () => {
  const cwd = project([{ name: 'a', 'skip-unless': 'sleep 60', limits: { wall: '100ms' }, ...failing }]);
  expect(await warmNim(['test'], { cwd })).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining('gave no answer'),
  });
});

test('a step cannot be skipped alone', () => {
  const cwd = project([{ name: 'a', steps: [{ ...failing, skip: 'no' }] }]);
  expect(() => loadSpec(join(cwd, 'specs/a.yaml'))).toThrow('skip');
});

test.for([
  'grade spec.yaml class',
  'grade course.yaml',
  'test spec.yaml --submission class/ann',
  'export student spec.yaml',
  'export gradescope spec.yaml',
  'export page spec.yaml',
])('nim %s refuses a spec that skips', async (line) => {
  const cwd = folder({
    'spec.yaml': { ...DOUBLER.spec, 'skip-unless': 'true' },
    'class/ann/main.sh': DOUBLER.right,
    'course.yaml': { course: 'c', assignments: [{ spec: 'spec.yaml', submissions: 'class' }] },
  });
  const { exitCode, stdout, stderr } = await warmNim(line.split(' '), { cwd });
  expect(stdout + stderr).toContain('The case "two" has "skip-unless", and a spec that is graded may skip nothing.');
  expect(exitCode).toBe(2);
});

test('a tool that is not installed affects only the cases that name it', async () => {
  const cwd = project([CASES[0], { name: 'lacks', run: 'no-such-tool', expect: '' }]);
  write(cwd, { 'specs/b.yaml': { program: 'no-such-program', cases: [{ name: 'usual', expect: '' }, CASES[0]] } });
  const { exitCode, stdout } = await warmNim(['test', '--update', '--format', 'json', '--output', 'r.json'], { cwd });
  expect(exitCode).toBe(2);
  expect(stdout).toContain(
    '── lacks: error ──\nCannot run "no-such-tool": it is not installed, or not on PATH. Install it',
  );
  expect(JSON.parse(read(cwd, 'r.json')).results.map(verdicts)).toEqual([
    ['passed', 'error'],
    ['error', 'passed'],
  ]);
});
