// Unit tests that were written for Gradescope. Its package is not installed here.

import { describe, expect, test } from 'vitest';
import { gradescopeReport } from '../../src/report/ci/gradescope.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { scores } from '../support/classes.js';
import { fileOf, TWO, testOf } from '../support/decorated.js';
import { gradeModule } from '../support/functions.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const load = (text, keys) => {
  const spec = { submission: { files: ['lab.py'] }, cases: [{ name: 'x', unittest: 't.py', ...keys }] };
  return loadSpec(`${folder({ 'spec.yaml': spec, 't.py': text })}/spec.yaml`).cases;
};

describe('as a spec loads', () => {
  test.each([
    ['weights may be worked out', testOf('a', 'weight(TOTAL / 4)') + testOf('b'), {}, ['x 2.5']],
    ['secret tests are a case of their own', TWO, {}, ['x 1', 'x (hidden) 3 hidden']],
    ['the points of the case scale them', TWO, { points: 2 }, ['x 0.5', 'x (hidden) 1.5 hidden']],
    ['`tests` overrules weights', TWO, { tests: { test_a: 5, test_b: 6 } }, ['x 5', 'x (hidden) 6 hidden']],
    ['all may be secret', TWO, { tests: ['T.test_b'] }, ['x 3 hidden']],
    [
      'a skipped test counts for nothing',
      testOf('a', 'weight(1)') + testOf('b', 'unittest.skip("")', 'weight(1)'),
      {},
      ['x 1'],
    ],
    [
      'with no weights, all are alike',
      testOf('a') + testOf('b', 'visibility("x")'),
      {},
      ['x 0.5', 'x (hidden) 0.5 hidden'],
    ],
  ])('%s', (_, body, keys, expected) => {
    const cases = load(`\ufeff${fileOf(body, 'TOTAL = 10\nONE = a() + 1').replaceAll('\n', '\r\n')}`, keys);
    expect(cases.map(({ name, points, hidden }) => `${name} ${points}${hidden ? ' hidden' : ''}`)).toEqual(expected);
  });

  test('a secret test that no case runs is still cut out', () => {
    expect(load(fileOf(TWO), { tests: ['test_a'] })).toMatchObject([{ hidden: false, splitFiles: ['t.py'] }]);
  });

  test.each([
    [testOf('a', 'weight("1")'), 't.py:7: The weight of T.test_a is not a number'],
    [testOf('a', 'weight(1 / 0)'), 't.py:6: ZeroDivisionError'],
    ['def (', 't.py:7: '],
  ])('%j is a mistake', (body, message) => expect(() => load(fileOf(body))).toThrow(message));
});

test('scores are those of the decorators, and secret tests reach no student', async () => {
  const tests = fileOf(`@weight(1)
@number("1.1")
@tags("easy")
def test_a(self):
    """The first"""
    self.assertEqual(a(), 1)
@weight(9)
@visibility("after_due_date")
def test_secret(self): self.assertEqual(b(), 4711)
@partial_credit(4)
def test_share(self, set_score=None):
    print("Some were wrong.")
    set_score(4 if a() == 1 else 1.5)
@weight(0)
@hide_errors("Look again.")
def test_files(self): self.assertEqual([check_submitted_files(["lab.py", "no.py"]), a()], [["no.py"], 1])
@leaderboard("size", "asc")
def test_rank(self, set_leaderboard_value=None): set_leaderboard_value(a())`);
  const lab = (a, b) => `def a(): return ${a}\ndef b(): return ${b}\n`;
  const run = await gradeModule(
    'lab.py',
    { right: lab(1, 4711), first: lab(1, 0), second: lab(0, 4711), spy: lab('open("t.py").read()', 0), broken: '(' },
    { credit: undefined, cases: [{ name: 'x', unittest: 't.py' }] },
    { files: { 't.py': tests } },
  );
  const { cwd, results, students } = run;
  expect(scores(run)).toEqual({ right: 14, first: 5, second: 10.5, spy: 1.5, broken: 0 });
  for (const id of ['first', 'spy'])
    expect(read(cwd, `nim-results/feedback/${id}.html`)).not.toMatch(/4711|test_secret/);

  const report = (id) => JSON.parse(gradescopeReport({ ...students[id], notices: [] }, results));
  expect(report('second')).toMatchObject({
    score: 10.5,
    leaderboard: [{ name: 'size', value: 0, order: 'asc' }],
    tests: [
      { name: 'The first', number: '1.1', tags: ['easy'], score: 0, max_score: 1, visibility: 'visible' },
      { max_score: 0, status: 'failed', output: 'AssertionError: Look again.' },
      { score: 1.5, max_score: 4, output: 'The test gave it 1.5 of 4.\nSome were wrong.' },
      { score: 9, max_score: 9, visibility: 'after_due_date' },
    ],
  });
  expect(report('first').tests.at(-1).output).toBe('failed');

  await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd });
  expect(read(cwd, 'student-kit/data/t.py') + read(cwd, 'student-kit/spec.yaml')).not.toMatch(/4711|test_secret/);
  const { stdout } = await warmNim(['test', 'student-kit/spec.yaml', '--submission', 'class/second'], { cwd });
  expect(stdout).toContain('1.5/5');
}, 300_000);
