import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test('a kit has the page where it can, and the export says why not', async () => {
  const cases = [{ name: 'a', expect: '' }];
  const here = folder({
    'python.yaml': { submission: { files: ['a.py'], run: 'python3 a.py' }, cases },
    'pytest.yaml': { submission: { files: ['a.py'] }, cases: [{ name: 'unit', pytest: 'test_a.py' }] },
    'test_a.py': 'def test_a(): pass\n',
    'c.yaml': { submission: { files: ['a.c'], build: 'cc a.c', run: './a.out' }, cases },
  });
  const run = (...args) => warmNim(['export', ...args], { cwd: here });
  expect((await run('student', 'python.yaml')).stdout).toContain('open its check.html');
  expect(readFileSync(join(here, 'student-kit/README.txt'), 'utf8')).toContain('open check.html');
  expect(['check.html', 'nim-check/dist/web'].map((name) => existsSync(join(here, 'student-kit', name)))).toEqual([
    true,
    false,
  ]);
  expect((await run('student', 'c.yaml', '--out', 'c')).stdout).toContain('The kit has no check.html. A page can run');
  expect((await run('student', 'python.yaml', '--no-page', '--out', 'bare')).stdout).not.toContain('check.html');
  expect(existsSync(join(here, 'bare/check.html'))).toBe(false);
  expect((await run('page', 'pytest.yaml')).stderr).toContain('The first is "unit". It needs pytest');
  expect(await run('page', 'c.yaml')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('only Python') });
});
