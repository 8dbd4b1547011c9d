import { expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { grade } from '../../support/unittest-lab.js';

allNeed('python3');

test.concurrent.for([['statistics.py'], ['*.py']])('but the tests get one that %s asks for', async ([asked]) => {
  const tests =
    'import unittest, statistics\nclass T(unittest.TestCase):\n    def test(self): assert statistics.mean([2]) == 2';
  const mean = (value) => ({ 'statistics.py': `def mean(_): return ${value}` });
  const students = { right: [mean(2), '+'], wrong: [mean(3), '-'] };
  const { actual, expected } = await grade(students, tests, { submission: { files: [asked] }, tests: ['T.test'] });
  expect(actual).toEqual(expected);
});
