import { expect, test } from 'vitest';
import { gradescopeReport } from '../../src/report/ci/gradescope.ts';
import { groupMistakes } from '../../src/results/mistakes/groups.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { scores } from '../support/classes.js';
import { gradeModule } from '../support/functions.js';
import { read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const TESTS = `import unittest, lab
class T(unittest.TestCase):
    def test_a(self): self.assertEqual(lab.a(), 1)
    def test_b(self): self.assertEqual(lab.b(), 2)
    def test_unlisted(self): self.fail()
`;

test('each test earns its own points, in the results, the mistakes, the reports and the kit', async () => {
  const lab = (a, b) => `def a(): return ${a}\ndef b(): return ${b}\n`;
  const cases = [{ name: 'x', unittest: 't.py', points: 1, tests: { test_a: 1, 'T.test_b': 9 } }];
  const run = await gradeModule(
    'lab.py',
    { right: lab(1, 2), first: lab(1, 0), neither: lab(0, 0), broken: '(' },
    { cases },
    { files: { 't.py': TESTS } },
  );
  const { cwd, results, students } = run;
  expect(scores(run)).toEqual({ right: 1, first: 0.1, neither: 0, broken: 0 });
  const shares = groupMistakes([students.neither]).map(({ members }) => members[0].losses[0].share);
  expect(shares).toEqual([0.1, 0.9]);
  expect(read(cwd, 'nim-results/feedback/first.html')).toContain('<code>T.test_b</code><small>0/0.9</small>');

  const entries = (id) => JSON.parse(gradescopeReport({ ...students[id], notices: [] }, results)).tests;
  expect(entries('first')).toMatchObject([
    { name: 'x: test_a', score: 0.1, max_score: 0.1, status: 'passed' },
    { name: 'x: T.test_b', score: 0, max_score: 0.9, output: expect.stringContaining('0 != 2') },
  ]);
  expect(entries('broken')[1]).toMatchObject({ max_score: 0.9, output: expect.stringContaining('SyntaxError') });

  await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd });
  const [inKit] = loadSpec(`${cwd}/student-kit/spec.yaml`).cases;
  expect([inKit.points, inKit.partPoints]).toEqual([1, { test_a: 0.1, 'T.test_b': 0.9 }]);
});
