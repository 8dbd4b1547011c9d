import { expect, test } from 'vitest';
import { classOf } from '../support/classes.js';
import { DOUBLER, grade } from '../support/nim.js';

test.for([
  [3, []],
  [50, []],
  [101, ['Grading 50/101', 'Grading 100/101']],
])('the log of a class of %i counts the work, whatever time it takes', async ([size, lines]) => {
  const cwd = classOf(Object.fromEntries(Array.from({ length: size }, (_, n) => [`s${n}`, DOUBLER.right])));
  const { stderr, exitCode } = await grade(cwd, ['--sandbox', 'none']);
  expect([exitCode, stderr.match(/^Grading .*/gm) ?? []]).toEqual([0, lines]);
});
