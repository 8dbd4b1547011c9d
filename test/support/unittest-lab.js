import { NO_REFERENCE } from './functions.js';
import { gradeAgainst } from './tampering.js';

export const TESTS = `import unittest
from fractions import Fraction
from lab import Point, moved, square, table
class Lab(unittest.TestCase):
    def test_a(self):
        self.assertEqual(square(3), int(Fraction(9)))
    def test_b(self):
        assert table(3) == {"squares": [9]}
    def test_c(self):
        check = self.assertIn
        check(moved(Point(1)), [Point(2)])
`;
export const grade = (students, text = TESTS, { tests = ['Lab.test_a', 'Lab.test_b', 'Lab.test_c'], ...keys } = {}) =>
  gradeAgainst(
    'lab.py',
    students,
    { ...NO_REFERENCE, cases: [{ name: 'unit', unittest: 'test_lab.py', tests }], ...keys },
    { 'test_lab.py': text },
  );
