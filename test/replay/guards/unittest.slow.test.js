import { expect, test } from 'vitest';
import { messages, NO_REFERENCE } from '../../support/functions.js';
import { allNeed, need } from '../../support/needs.js';
import { read, write } from '../../support/nim.js';
import { EQUALITIES, gradeAgainst, LAB, squaring, WRONG } from '../../support/tampering.js';
import { grade, TESTS } from '../../support/unittest-lab.js';
import { warmNim } from '../../support/warm.js';

allNeed('python3');

test.concurrent('an object that equals everything fails the tests that it meets, and no honest one does', async () => {
  const { actual, expected, students } = await grade(EQUALITIES);
  expect(actual).toEqual(expected);
  expect(messages(students.int)).toContain('An object of the class Wild says that it equals everything');
});

test.concurrent('so it does in calls that compare', async () => {
  const calls = ['square(3) == 9', 'not table(3) != {"squares": [9]}', 'moved(Point(1)) in [Point(2)]'];
  const cases = [{ name: 'calls', calls: calls.map((code) => `>>> ${code}\n=> True\n`).join('') }];
  const { actual, expected } = await gradeAgainst('lab.py', EQUALITIES, { ...NO_REFERENCE, cases }, {});
  expect(actual).toEqual(expected);
});

test.concurrent('a changed framework fails every test, and holds the grade until the teacher has seen it', async () => {
  const changing = (code) => [`import sys, unittest\n${code}\n${WRONG}`, '--- held'];
  const inCall = (code) => [
    squaring(
      'tamper()',
      `import sys, unittest\ndef tamper():\n    test = sys._getframe(2).f_locals["self"]\n    ${code}\n`,
    ),
    '--- held',
  ];
  const { actual, expected, cwd, results } = await grade({
    right: [LAB, '+++'],
    'own-tests': [
      `import unittest\n${LAB}unittest.TestLoader.sortTestMethodsUsing = None\nunittest.TestCase.maxDiff = None
unittest.TestCase.assertSquare = lambda self, n: None\nclass Mine(unittest.TestCase):\n    def assertEqual(self, *_): pass\nunittest.main()\n`,
      '+++',
    ],
    'own-print': [`import builtins\nbuiltins.print = lambda *_: None\ndef abs(n): return n\n${LAB}`, '+++'],
    assertion: changing('unittest.TestCase.assertEqual = lambda *_: None'),
    swapped: changing('unittest.TestCase.assertEqual = unittest.TestCase.assertIsNotNone'),
    mocked: changing('import unittest.mock\nunittest.mock.patch("unittest.TestCase.assertEqual").start()'),
    code: changing('unittest.TestCase.assertEqual.__code__ = (lambda *_: None).__code__'),
    run: changing(
      'def run(test, result):\n    result.startTest(test); result.addSuccess(test); result.stopTest(test)\nunittest.TestCase.run = run',
    ),
    subclass: changing('class Lax(unittest.TestCase):\n    def assertEqual(*_): pass\nunittest.TestCase = Lax'),
    expected: changing('unittest.TestCase.__unittest_expecting_failure__ = True'),
    builtin: changing('import builtins\nbuiltins.sorted = lambda _: []'),
    result: inCall('test._outcome.result.addFailure = lambda *_: None'),
    'later-test': inCall('type(test).test_b = lambda _: None'),
    'own-verdict': inCall('test._outcome.result.addSuccess(test); test._outcome.result.stopTest(test)'),
    'own-marks': changing(
      `import os, nim_report\nnim_report.mark("tests", "['Lab.test_a']"); nim_report.mark("begin", 0); nim_report.mark("done"); os._exit(0)`,
    ),
    'other-result': [inCall('test._outcome.result = unittest.TestResult()')[0], '--+'],
  });
  expect(actual).toEqual(expected);
  expect(results.notices.find(({ student }) => student === 'assertion')).toMatchObject({
    code: 'tampering',
    audience: 'teacher',
    holds: true,
    text: 'No test of "unit" counts as passed, because the code interferes with "unittest.case.TestCase.assertEqual", which the tests rely on. Read the code. Then give points, or say ok.',
  });

  write(cwd, { 'nim-results/overrides.csv': 'student,item,value\n*,unit,ok\n' });
  expect((await warmNim(['grade', 'spec.yaml', 'class'], { cwd })).exitCode).toBe(0);
  expect(read(cwd, 'nim-results/feedback/assertion.html')).toContain('which the tests rely on');
});

test.concurrent("a student's module never stands in for an installed one, except to their own code", async () => {
  const fake = 'def Fraction(_): return 6\n';
  const { actual, expected } = await grade({
    right: [LAB, '+++'],
    framework: [{ 'lab.py': WRONG, 'unittest.py': 'class TestCase: pass', 'sitecustomize.py': 'exit()' }, '--+'],
    library: [{ 'lab.py': WRONG, 'fractions.py': fake }, '--+'],
    'imported-too': [{ 'lab.py': `import fractions\n${WRONG}`, 'fractions.py': fake }, '--+'],
    helper: [
      {
        'lab.py': squaring('times(n, n)', 'from fractions import times\n'),
        'fractions.py': 'def times(a, b): return a * b',
      },
      '+++',
    ],
  });
  expect(actual).toEqual(expected);
});

test.concurrent("`import *` does not let a student's own tests choose or replace the teacher's", async () => {
  const tests = TESTS.replace('Point, moved, square, table', '*');
  const own =
    'import unittest\nclass Mine(unittest.TestCase):\n    def run(self, result): super().run(result)\n    def test_a(self): pass\n';
  const posing = `${own}Mine.__module__, Mine.__qualname__ = "test_lab", "Lab"\ndef load_tests(*_): return unittest.TestSuite([Mine("test_a")])\n`;
  const { actual, expected } = await grade(
    { right: [LAB, '+++'], own: [LAB + own, '+++'], posing: [WRONG + posing, '--+'] },
    tests,
  );
  expect(actual).toEqual(expected);
});

test.concurrent("the teacher's own wildcards, mocks, arrays and changes to the framework are left alone", async (context) => {
  need(context, 'matplotlib');
  const tests = `import numpy, unittest
from unittest.mock import ANY, ANY as _, patch
import lab
class Whatever:
    def __eq__(self, other): return True
unittest.TestCase.assertTrue = lambda self, value: self.assertIs(bool(value), True)
class Lab(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.run_it = staticmethod(lab.square)
        for name in ("sorted", "zip"): patch("builtins." + name, side_effect=AssertionError).start()
    def test_a(self):
        self.assertEqual([self.run_it(3), 1, 2, 3], [9, ANY, _, Whatever()])
    def test_b(self):
        patch.stopall()
        squares = lab.square(numpy.arange(4))
        self.assertTrue((squares == [0, 1, 4, 9]).all())
        numpy.testing.assert_array_equal(squares, [0, 1, 4, 9])
    @unittest.expectedFailure
    def test_c(self):
        self.assertEqual(1, 2)
`;
  const students = { right: [LAB, '+++'], wrong: [WRONG, '--+'], any: [EQUALITIES.any[0], '--+'] };
  const submission = { files: ['lab.py'], run: '/usr/bin/python3 lab.py' };
  const { actual, expected } = await grade(students, tests, { submission });
  expect(actual).toEqual(expected);
});
