import { expect, test } from 'vitest';
import { folder } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test.each([
  ['attempt.py', false],
  ['attempt.txt', true],
])('a wrong value in a lone %s is put down to its new name: %s', async (file, isDoubted) => {
  const cwd = folder({
    'spec.yaml': { submission: { files: ['lab.py'] }, cases: [{ name: 'one', calls: '>>> one()\n=> 1\n' }] },
    [file]: 'def one():\n    return 2\n',
  });
  const { stdout } = await warmNim(['test', 'spec.yaml', '--submission', file], { cwd });
  expect(stdout).toContain('one() returned 2');
  expect(stdout.includes('how we took the files')).toBe(isDoubted);
});
