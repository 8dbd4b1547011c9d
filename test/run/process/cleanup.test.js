import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, nim, processesWith, until } from '../../support/nim.js';

allNeed('linux', 'setsid');

function setUp(ending, limits) {
  const mark = `9${Math.floor(Math.random() * 1e8)}`;
  const cwd = folder({
    'work/main.sh': `trap '' HUP INT TERM; sleep ${mark} & (setsid sleep ${mark} </dev/null >/dev/null 2>&1 &); sleep 0.2; touch $READY; ${ending}`,
    'tmp/': '',
  });
  const spec = {
    submission: { run: 'sh main.sh' },
    cases: [{ name: 'a', exit: 0, limits, env: { READY: join(cwd, 'ready') } }],
  };
  const args = ['test', join(folder({ 'spec.yaml': spec }), 'spec.yaml'), '--submission', 'work', '--sandbox', 'none'];
  return { cwd, mark, start: (...more) => nim([...args, ...more], { cwd, env: { TMPDIR: join(cwd, 'tmp') } }) };
}

describe.concurrent.each(['auto', 'no-terminal'])('with --driver %s, no process or folder is left', (driver) => {
  test.each([
    ['a normal end', 'exit 0', 0],
    ['a time limit', 'while :; do :; done', 1],
  ])('after %s', async (_, ending, status) => {
    const { cwd, mark, start } = setUp(ending, { time: '500ms' });
    expect((await start('--driver', driver)).exitCode).toBe(status);
    expect([processesWith(mark), readdirSync(join(cwd, 'tmp'))]).toEqual([[], []]);
  });

  test('after Ctrl-C', async () => {
    const { cwd, mark, start } = setUp('wait');
    const running = start('--driver', driver);
    await until(() => existsSync(join(cwd, 'ready')));
    expect(processesWith(mark)).toHaveLength(2);
    running.kill('SIGINT');
    expect((await running).signal).toBe('SIGINT');
    await until(() => processesWith(mark).length === 0);
    expect(readdirSync(join(cwd, 'tmp'))).toEqual([]);
  });
});
