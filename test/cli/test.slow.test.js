import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { DOUBLER, folder, NIM_SPEC, program, ROOT } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

describe.concurrent('specs/nim.yaml passes 4 of 4 against', () => {
  const passes = async (args, cwd = ROOT) =>
    expect(await warmNim(['test', ...args], { cwd })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('4 of 4 cases passed'),
    });
  test('nim play', () => passes(['specs/nim.yaml', '--', 'node', 'bin/nim.js', 'play']));
  test('a Python solution', (context) =>
    need(context, 'python3') ?? passes([NIM_SPEC, '--submission', 'examples/class/handout-spacing/proj02.py']));
  test('a C solution', async (context) => {
    need(context, 'gcc');
    const cwd = folder();
    await execa('gcc', [program('nim.c')], { cwd });
    await passes([NIM_SPEC, '--', './a.out'], cwd);
  });
});

test('the command that a failure shows reproduces it', async () => {
  const cwd = folder({ "it's.yaml": DOUBLER.spec, 'my work/main.sh': DOUBLER.wrong });
  const [, command] = /Run it again: (.*)/.exec(
    (await warmNim(['test', "it's.yaml", '--submission', 'my work'], { cwd })).stdout,
  );
  expect((await execa('sh', ['-c', command], { cwd, reject: false })).stdout).toMatch(
    /printed "25" where "10".*0 of 1 case passed/s,
  );
});

test.concurrent('a student is told to rename a file that passes under another name, and of a syntax error once', async () => {
  const cwd = folder({ 'spec.yaml': DOUBLER.spec, 'my lab.sh': DOUBLER.right, 'main.sh': 'if' });
  const check = (file) => warmNim(['test', 'spec.yaml', '--submission', file], { cwd });
  expect(await check('my lab.sh')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('Rename "my lab.sh" to main.sh before you hand it in'),
  });
  const broken = await check('main.sh');
  expect(broken.stdout).toContain('── five: crashed ──\nThe same as two.');
  expect(broken.stderr).not.toContain('Rename');
});
