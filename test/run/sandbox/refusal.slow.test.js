// Which sandbox is taken, and what happens where there is none.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { NoSandbox } from '../../../src/run/sandbox/refusal.ts';
import { allNeed, need } from '../../support/needs.js';
import { DOUBLER, folder, ROOT, write } from '../../support/nim.js';
import { soon } from '../../support/review.js';
import { commandOn, gradeOn, nimOn } from '../../support/systems.js';

allNeed('landlock', '/usr/bin/python3');

const BARE = { forbids: ['namespaces', 'landlock'] };
const REFUSAL = /^error: There is no sandbox .*landlock: this kernel lacks it.*\n.*\nOr pass --sandbox none, [^\n]*$/;

/** Its student's program leaves a file that shows that it ran unconfined. */
function course(files = {}) {
  const cwd = folder({ 'spec.yaml': { ...DOUBLER.spec, solution: 'main.sh' }, 'main.sh': DOUBLER.right, ...files });
  write(cwd, { 'class/a/main.sh': `touch ${cwd}/ran 2>/dev/null\n${DOUBLER.right}` });
  return { cwd, hasRun: () => existsSync(join(cwd, 'ran')) };
}

describe.concurrent('Landlock is taken where bubblewrap', () => {
  const failing = (text) => `#!/bin/sh\necho "${text}" >&2; exit 1`;
  const leaky = `#!/usr/bin/python3\nimport os, sys\nos.execv("/usr/bin/bwrap", [w for w in sys.argv if w != "--unshare-net"])`;
  test.for([
    ['may not map users', failing('bwrap: setting up uid map: Permission denied')],
    ['says anything else', failing('bwrap: Cannot allocate memory')],
    ['lets a trial program out', leaky],
  ])('%s', async ([, bwrap], context) => {
    need(context, 'bubblewrap');
    const { cwd, hasRun } = course({ 'bin/bwrap': bwrap });
    const { results, stderr, exitCode } = await gradeOn(cwd, {}, ['--cold']);
    expect([exitCode, stderr, results.sandbox, results.results[0].score, hasRun()]).toEqual([
      0,
      '',
      'landlock',
      3,
      false,
    ]);
  });

  test('is not installed, unless it is asked for by name', async () => {
    const { cwd } = course();
    mkdirSync(join(cwd, 'bin'));
    symlinkSync('/bin/sh', join(cwd, 'bin/sh'));
    const system = { env: { PATH: join(cwd, 'bin') } };
    const named = await gradeOn(cwd, system, ['--sandbox', 'bubblewrap']);
    expect([named.exitCode, named.stderr]).toEqual([2, expect.stringContaining('sudo apt install bubblewrap')]);
    const { results, stderr } = await gradeOn(cwd, system);
    expect(results?.sandbox, stderr).toBe('landlock');
  });
});

describe.concurrent('with no sandbox', () => {
  test.for([
    [['grade', 'spec.yaml', 'class']],
    [['test', 'spec.yaml', '--submission', 'class/a']],
    [['explore', 'spec.yaml', 'class', '--runs', '2']],
  ])('%j runs nothing until the flag is given', async ([args]) => {
    const { cwd, hasRun } = course();
    const refused = await nimOn(cwd, BARE, args);
    expect([refused.exitCode, refused.stdout, refused.stderr, hasRun()]).toEqual([
      2,
      '',
      expect.stringMatching(REFUSAL),
      false,
    ]);
    expect([(await nimOn(cwd, BARE, [...args, '--sandbox', 'none'])).exitCode, hasRun()]).toEqual([0, true]);
  });

  test('a Landlock that lets a trial program out counts for none', async () => {
    const lax =
      '#!/bin/sh\n[ "$1" = -e ] && exec /usr/bin/perl "$@"\nexec /usr/bin/perl -e "$(grep -v landlock_restrict_self "$1")"';
    const { cwd, hasRun } = course({ 'bin/perl': lax });
    const { exitCode, stderr } = await gradeOn(cwd, { isOrdinary: true }, ['--sandbox', 'landlock']);
    expect([exitCode, stderr, hasRun()]).toEqual([
      2,
      expect.stringMatching(/a trial program could .*read other files/),
      false,
    ]);
  });

  test('the teacher’s own programs still run, and doctor says what to do', async () => {
    const { cwd } = course();
    expect((await nimOn(cwd, BARE, ['test', 'spec.yaml'])).exitCode).toBe(0);
    expect((await nimOn(cwd, BARE, ['doctor', 'spec.yaml'])).stdout).toMatch(
      /! sandbox +There is no sandbox.*✓ reference/s,
    );
  });

  test('the library throws', async () => {
    const { cwd, hasRun } = course();
    const script = `import { grade, loadSpec, replay, UserError } from '${ROOT}/dist/index.js';
      const spec = await loadSpec('spec.yaml');
      for (const run of [() => grade(spec, 'class'), () => replay(spec, { submission: 'class/a' })])
        await run().catch((error) => console.log(error instanceof UserError, error.message.split('\\n').length));`;
    const { words, options } = await commandOn(cwd, BARE);
    const { stdout } = await execa(words[0], [...words.slice(1, -1), '--input-type=module', '-e', script], options);
    expect([stdout, hasRun()]).toEqual(['true 3\ntrue 3', false]);
  });

  test('the review page grades nobody again', async (context) => {
    const { cwd, hasRun } = course();
    await gradeOn(cwd, {});
    const { words, options } = await commandOn(cwd, BARE);
    const server = execa(words[0], [...words.slice(1), 'review', '--no-open'], options);
    context.onTestFinished(() => server.kill('SIGKILL') && undefined);
    const url = await new Promise((resolve) => server.stdout.once('data', (text) => resolve(`${text}`.trim())));
    const state = async () => (await fetch(`${url}state?since=0`)).json();
    const { revision } = await state();
    const body = JSON.stringify({ kind: 'regrade', student: 'a' });
    await fetch(`${url}state?since=${revision}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body,
    });
    await soon(async () => expect((await state()).notRegraded.a).toContain('There is no sandbox'));
    expect(hasRun()).toBe(false);
  });

  test.for([
    ['y', 0, true],
    ['', 2, false],
  ])('a person at a terminal is asked, and answers %j', async ([answer, exit, runs]) => {
    const { cwd, hasRun } = course();
    const { words, options } = await commandOn(cwd, BARE);
    const program = ['env', '-C', cwd, `PATH=${options.env.PATH}`, ...words, 'grade', 'spec.yaml', 'class'];
    const asked = { name: 'asked', input: [answer], contains: ['There is no sandbox', '[y/N]'], exit };
    write(cwd, { 'asking.yaml': { program, limits: { time: '60s' }, cases: [asked] } });
    const { stdout } = await nimOn(cwd, {}, ['test', 'asking.yaml']);
    expect([stdout, hasRun()]).toEqual([expect.stringContaining('1 of 1 case passed'), runs]);
  });
});

test.each([
  ['win32', [], 'wsl --install'],
  ['darwin', [], 'virtual machine'],
  ['linux', [{ sandbox: 'bubblewrap', cause: 'a\nb', isMissing: true }], 'apt install bubblewrap'],
  ['linux', [{ sandbox: 'landlock', cause: 'a', isMissing: true }], 'Install perl'],
])('the refusal on %s is three lines, with the fix for that system', (platform, failures, fix) => {
  expect(new NoSandbox(failures, platform).message.split('\n')).toEqual([
    expect.stringMatching(/^There is no sandbox/),
    expect.stringContaining(fix),
    expect.stringContaining('--sandbox none'),
  ]);
});
