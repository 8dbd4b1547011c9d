import { readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { answering, SPEC } from '../support/interactive.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const jsonCases = ({ stdout }) => JSON.parse(stdout).results.flatMap(({ cases }) => cases);

describe.concurrent('--interactive', () => {
  test('writes only what is accepted, with the status of each step', async () => {
    const { exitCode, spec } = await answering('n\nwhat\ny\nyes\n');
    expect(spec).toBe(SPEC.replace('          z\n', '          a\n        exit: 3\n').replace('exit: 1', 'exit: 0'));
    expect(exitCode).toBe(1);
  });

  test('is needed for a status, which --update refuses', async () => {
    const cwd = folder({ 'specs/a.yaml': SPEC });
    const { stdout } = await warmNim(['test', '--update', '--case', 'stat*'], { cwd });
    expect(stdout).toContain('Or accept it with --interactive.');
    expect(read(cwd, 'specs/a.yaml')).toBe(SPEC);
  });
});

test('an empty shard is no failure, and has its report', async () => {
  const cwd = folder({ 'specs/a.yaml': { cases: [{ name: 'a', run: 'false', expect: '' }] } });
  const shard = (part) => warmNim(['test', '--shard', part, '--format', 'junit'], { cwd });
  expect(await shard('1/2')).toMatchObject({ exitCode: 1 });
  expect(await shard('2/2')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('<testsuites tests="0"') });
  expect(await shard('3/2')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('such as 1/4') });
});

test('--repeat names and fails the cases that vary, and no others', async () => {
  const counts = folder();
  const counting = (name) => `echo >> ${counts}/${name}; grep -c "" ${counts}/${name}`;
  const cases = [
    { name: 'flaky', run: counting('a'), expect: '1' },
    { name: 'pattern', run: counting('b'), expect: '{{number}}' },
    { name: 'never', run: counting('c'), expect: 'x' },
    { name: 'broken', run: 'echo y', expect: 'x' },
  ];
  const { exitCode, stdout } = await warmNim(['test', '--repeat', '3'], { cwd: folder({ 'specs/a.yaml': { cases } }) });
  expect(stdout.slice(stdout.indexOf('1 of 4'))).toBe(`1 of 4 cases passed.
Varies: "flaky" in specs/a.yaml passed 1 of 3 runs.
Varies: "never" in specs/a.yaml came out differently in its 3 runs, and never passed.
`);
  expect(exitCode).toBe(1);
});

test('--keep saves the folder as each failure left it', async () => {
  const cases = [
    { name: 'passes', run: 'touch x', expect: '' },
    { name: 'one/run', run: 'echo made > x; mkfifo pipe; false', expect: '' },
    { name: 'steps', steps: [{ run: 'touch a' }, { run: 'touch b; false' }, { run: 'touch c' }] },
  ];
  const cwd = folder({ 'specs/a.yaml': { cases } });
  const [passes, single, steps] = jsonCases(await warmNim(['test', '--keep', '--format', 'json'], { cwd }));
  onTestFinished(() => rmSync(dirname(single.kept), { recursive: true }));
  expect(passes.kept).toBeUndefined();
  expect(read(single.kept, 'x')).toBe('made\n');
  expect(readdirSync(steps.kept)).toEqual(['a', 'b']);
  expect(readdirSync(join(cwd, 'specs'))).toEqual(['a.yaml']);
});

test('a failure of your own program shows every line that differs', async () => {
  const cwd = folder({ 'specs/a.yaml': { cases: [{ name: 'a', run: 'seq 6', expect: 'one\n2\nthree\n4\n6\n' }] } });
  expect((await warmNim(['test'], { cwd })).stdout).toContain(`Later lines differ too:
expected    3 │ three
actual      3 │ 3
actual      5 │ 5
`);
});
