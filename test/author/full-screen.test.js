import { expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test('--update refuses a program that is not line-based, and leaves the spec alone', async (context) => {
  need(context, 'nano');
  const cases = [
    { name: 'nano', run: 'nano', end: 'waiting' },
    { name: 'typed to', run: 'nano', input: ['hello'], end: 'waiting', env: { TERM: 'xterm' } },
    { name: 'moves', run: String.raw`printf 'a\n\033[Ab\n'`, expect: 'old' },
    { name: 'keys', run: 'stty -icanon -echo; head -c 2 >/dev/null; echo done', input: ['y'] },
  ];
  const cwd = folder({ 'spec.yaml': { cases } });
  const before = read(cwd, 'spec.yaml');
  const { stdout, exitCode } = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect(stdout.match(/(?<=Not updated: ").*(?="\. This program uses)/g)).toEqual(cases.map(({ name }) => name));
  expect([exitCode, read(cwd, 'spec.yaml')]).toEqual([1, before]);
});
