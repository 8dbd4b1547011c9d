import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sourceFile } from '../../src/checks/starter.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { folder } from '../support/nim.js';

const MAIN = 'import board\n# Your code here\n';
const BOARD = `def drawBoard():\n    for row in "${'x'.repeat(90)}":\n        pass  # TODO\n`;

test("a line is the teacher's in the file that began with it, and a long one in any", () => {
  const starters = [
    { name: 'main.py', text: MAIN },
    { name: 'board.py', text: BOARD },
  ];
  const given = (name, others) => [1, 2, 3].filter(sourceFile({ name, text: BOARD }, starters, others).isGiven);
  expect(given('src/board.py', ['main.py'])).toEqual([1, 2, 3]);
  expect(given('renamed.py', ['main.py'])).toEqual([1, 2, 3]);
  expect(given('main.py', ['board.py'])).toEqual([2]);
});

test.each([
  ['.', /:1:10: This folder holds the spec/],
  ['[main.py, mian.py]', /:1:20: There is no .*mian\.py\. Did you mean main\.py\?/],
  ['empty', /This folder holds no text file/],
])('the starter %s is a mistake', (starter, message) => {
  const cwd = folder({
    'spec.yaml': `starter: ${starter}\ncases: [{ name: a, exit: 0 }]\n`,
    'main.py': '',
    'empty/': '',
  });
  expect(() => loadSpec(join(cwd, 'spec.yaml'))).toThrow(message);
});
