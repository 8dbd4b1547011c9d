import { describe, expect, test } from 'vitest';
import { standsFor } from '../../src/languages/unit-tests.ts';
import { gradescopeReport } from '../../src/report/ci/gradescope.ts';
import { groupMistakes } from '../../src/results/mistakes/groups.ts';
import { partIdentities, specHash } from '../../src/spec/fingerprint.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { scores } from '../support/classes.js';
import { gradeModule } from '../support/functions.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const TESTS = `import unittest, lab
class T(unittest.TestCase):
    def test_a(self): self.assertEqual(lab.a(), 1)
    def test_b(self): self.assertEqual(lab.b(), 2)
    def test_unlisted(self): self.fail()
`;
const load = (keys, top) =>
  loadSpec(
    `${folder({ 'spec.yaml': { ...top, cases: [{ name: 'x', unittest: 't.py', ...keys }] }, 't.py': TESTS })}/spec.yaml`,
  );

describe('the points of a case', () => {
  test.each([
    [{}, { points: 3, credit: 'whole' }, [10, 'parts', { a: 1, b: 9 }]],
    [{ points: 5 }, {}, [5, 'parts', { a: 0.5, b: 4.5 }]],
    [{ points: 0, credit: 'whole' }, {}, [0, 'whole', { a: 0, b: 0 }]],
  ])('with %j, and %j at the top', (keys, top, expected) => {
    const [{ points, credit, partPoints }] = load({ tests: { a: 1, b: 9 }, ...keys }, top).cases;
    expect([points, credit, partPoints]).toEqual(expected);
  });

  test.each([
    [{ tests: { a: -1 } }, 'Write a number that is 0 or more'],
    [{ tests: {} }, 'This is empty. Name a test'],
    [{ tests: { a: 0 }, points: 2 }, 'Every test here is worth 0'],
  ])('%j is a mistake', (keys, message) => expect(() => load(keys)).toThrow(message));

  test('other points change the scores, and leave the runs and the decisions on them', () => {
    const specs = [load({ tests: { a: 1, b: 9 } }), load({ tests: { a: 9, b: 1 } })];
    expect(partIdentities(specs[0])).toEqual(partIdentities(specs[1]));
    expect(specHash(specs[0])).not.toBe(specHash(specs[1]));
  });
});

test.each([
  ['test_a', 'T.test_a', true],
  ['tests/test_lab.py::T::test_a', 'T::test_a[1.5]', true],
  ['test_lab.T.test_a', 'T.test_a', true],
  ['adds', 'LabTest.adds()', true],
  ['test_a[1]', 'T::test_a[1]', true],
  ['test_a[1]', 'test_a[2]', false],
  ['U.test_a', 'T.test_a', false],
  ['test_a', 'test_ab', false],
])('%s stands for %s: %s', (listed, reported, expected) => expect(standsFor(listed, reported)).toBe(expected));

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
