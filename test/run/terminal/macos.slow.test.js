// macOS cannot be run here. `--driver guess` takes its path, and these programs stand in for its terminal and its `ps`.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rowsOf } from '../../../src/run/process/ps.ts';
import { allNeed } from '../../support/needs.js';
import { folder, nim } from '../../support/nim.js';
import { replay } from '../../support/replay.js';

allNeed('linux', 'ps');

// What XNU's ttyinput puts out for ^D, at the moment that it does.
const ECHO = String.raw`printf '^D\b\b'`;

test.concurrent.each([
  ['before a short answer', `cat >/dev/null; ${ECHO}; echo 7`, 'a\n7\n'],
  ['at the very end', `cat >/dev/null; ${ECHO}`, 'a\n'],
  ['but not what a program prints itself', `${ECHO}; echo 7; read a`, '7D\na\n'],
])("the terminal's echo of ^D is left out %s", async (_, command, transcript) => {
  const result = await replay(command, { input: ['a'], expect: transcript }, { driver: 'guess' });
  expect(result).toMatchObject({ verdict: 'passed', transcript });
});

test('programs have a controlling terminal', async () => {
  const command = 'printf "n? " >/dev/tty; read n </dev/tty; echo $n';
  expect(await replay(command, { input: [7], expect: 'n? 7\n7' }, { driver: 'guess' })).toMatchObject({
    verdict: 'passed',
  });
});

test('runs share one ps at a time, and the limit on memory rests on what it says', async () => {
  const cwd = folder({
    'bin/ps': `#!/bin/sh\necho start >>"\${0%/*}/log"; /bin/ps "$@" | awk '{ $4 = 9999999; print }'; echo end >>"\${0%/*}/log"`,
    'spec.yaml': { program: 'sleep 20', cases: ['a', 'b', 'c', 'd'].map((name) => ({ name, expect: '' })) },
  });
  const args = ['test', 'spec.yaml', '--driver', 'guess', '--jobs', '4', '--format', 'json'];
  const { stdout } = await nim(args, { cwd, env: { PATH: `${cwd}/bin:/usr/bin:/bin` } });
  expect(JSON.parse(stdout).results[0].cases.map(({ verdict }) => verdict)).toEqual(Array(4).fill('out-of-memory'));
  expect(readFileSync(`${cwd}/bin/log`, 'utf8')).toMatch(/^(start\nend\n)+(start\n)?$/);
});

test("reads the states and times of macOS's ps", () => {
  const rows = rowsOf('  501     1 Ss    1024   0:00.25\n  502   501 U+      16 101:02.50\n');
  expect(rows.map(({ parent, busy, cpuMs, residentBytes }) => [parent, busy, cpuMs, residentBytes])).toEqual([
    [1, false, 250, 2 ** 20],
    [501, true, 6_062_500, 16_384],
  ]);
});
