import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findSpecs } from '../../src/spec/find.ts';
import { DOUBLER, folder } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const spec = (expected) => ({ cases: [{ name: 'a', run: 'echo a', expect: expected }] });
const found = (cwd) => findSpecs([cwd]).map((path) => relative(cwd, path));

test('a failing spec in a subfolder is run', async () => {
  const cwd = folder({ 'specs/a.yaml': spec('a'), 'specs/sub/deep/b.yml': spec('b') });
  expect(await warmNim(['test', 'specs'], { cwd })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('1 of 2 cases passed.'),
  });
});

test('data, packages, hidden folders and pages are no specs, and a link is followed once', () => {
  const cwd = folder({
    'z.yaml': spec('a'),
    'config.yaml': { port: 80 },
    'data/list.yaml': [{ name: 'a' }],
    'data/count.yaml': { cases: 12, program: 'x' },
    'data/two.yaml': 'a: 1\n---\nb: [\n',
    'data/empty.yaml': '',
    'data/a.md': 'cases: []',
    'data/a.t': '  $ true\n',
    'node_modules/x/a.yaml': spec('a'),
    '.git/a.yaml': spec('a'),
    'sub/a.yaml': spec('a'),
  });
  symlinkSync('..', join(cwd, 'sub/up'));
  symlinkSync('sub', join(cwd, 'twin'));
  expect(found(cwd)).toEqual(['z.yaml', 'sub/a.yaml']);
});

test.each([
  'cases:\n  - name: a\n\texpect: b\n',
  'cases:\n',
  'case:\n  - name: a\n',
  'tests:\n  - { name: a, expect: b }\n',
  '{\n  "cases": []\n}',
])('the broken spec %j is not passed over', (text) => {
  expect(found(folder({ 'sub/a.yaml': text }))).toEqual(['sub/a.yaml']);
});

test("what may be a student's is named, and not run", async () => {
  const cwd = folder({
    'specs/lab/spec.yaml': { ...DOUBLER.spec, program: 'sh main.sh' },
    'specs/lab/main.sh': DOUBLER.right,
    'specs/lab/class/ann/a.yaml': spec('b'),
    'downloads/bob.yaml': spec('b'),
  });
  expect(await warmNim(['test'], { cwd })).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('Not run: specs/lab/class/ann/a.yaml.'),
  });
  expect(await warmNim(['test', '.'], { cwd })).toMatchObject({ exitCode: 2, stdout: '' });
});
