import { expect, test } from 'vitest';
import { withStorableNames } from '../../../src/lms/submission/storable.ts';

const NAMES = ['Main.py', 'main.py', 'what?.txt', 'what_.txt', 'aux.c', 'auxiliary.c', 'Nul/a.', 'Src/a.c', 'src/b.c'];

test.each([
  ['linux', NAMES],
  ['darwin', ['Main (2).py', ...NAMES.slice(1)]],
  [
    'win32',
    ['Main (2).py', 'main.py', 'what_.txt', 'what_ (2).txt', 'aux_.c', 'auxiliary.c', 'Nul_/a_', ...NAMES.slice(-2)],
  ],
])('on %s every file has a name of its own, and the required one keeps its name', (platform, expected) => {
  const given = NAMES.map((name, index) => ({ name, path: String(index) }));
  const { files, notices } = withStorableNames(given, ['main.py'], platform);
  expect(files).toEqual(expected.map((name, index) => ({ name, path: String(index) })));
  expect(notices).toHaveLength(expected.filter((name, index) => name !== NAMES[index]).length);
});
