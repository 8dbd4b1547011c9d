import { expect, test } from 'vitest';
import { findPython } from '../../../src/run/command/find.ts';
import { pythonNames } from '../../../src/run/command/python.ts';
import { folder, nim } from '../../support/nim.js';

const STUB = '#!/bin/sh\necho "xcode-select: note: No developer tools were found" >&2\nexit 1\n';

test('a Python that does not run is passed over, but a version manager is not', () => {
  const cwd = folder({ 'stub/python3': STUB, 'real/python3': '#!/bin/sh\n', 'shims/python3': STUB });
  expect(findPython('python3', 'stub:real', cwd)).toBe(`${cwd}/real/python3`);
  expect(findPython('python3', 'stub', cwd)).toBeUndefined();
  expect(findPython('python3', 'shims:real', cwd)).toBe(`${cwd}/shims/python3`);
});

test('only Linux is held to the name that the spec gives', () => {
  expect(pythonNames('python', 'linux')).toEqual(['python']);
  expect(pythonNames('python', 'darwin')).toEqual(['python', 'python3', 'py']);
});

test('a submission is run by the Python behind a stub, and with only a stub it is not graded', async () => {
  const cwd = folder({
    'stub/python3': STUB,
    'a.py': 'print(1)\n',
    'spec.yaml': { submission: { files: ['a.py'], run: 'python3 "a.py"' }, cases: [{ name: 'one', expect: '1\n' }] },
  });
  const withPath = (PATH) => nim(['test', 'spec.yaml', '--submission', 'a.py'], { cwd, env: { PATH } });
  expect((await withPath(`${cwd}/stub:${process.env.PATH}`)).stdout).toContain('1 of 1 case passed');
  expect(await withPath(`${cwd}/stub`)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Install Python'),
  });
});
