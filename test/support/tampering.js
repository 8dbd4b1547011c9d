import { gradeModule, signs } from './functions.js';

/**
 * Grades `students`, each an id → [their work, the signs that it should get]. Gives those beside the actual ones, in
 * which ` held` follows for a grade that is held.
 */
export async function gradeAgainst(module, students, keys, files) {
  const column = (index) => Object.fromEntries(Object.entries(students).map(([id, row]) => [id, row[index]]));
  const run = await gradeModule(module, column(0), { limits: { time: '60s' }, ...keys }, { files });
  const actual = Object.entries(signs(run)).map(([id, got]) => [
    id,
    run.students[id].score === null ? `${got} held` : got,
  ]);
  return { ...run, expected: column(1), actual: Object.fromEntries(actual) };
}

export const LAB = `class Point:
    def __init__(self, x):
        self.x = x
    def __eq__(self, other):
        return isinstance(other, Point) and self.x == other.x
def square(n):
    return n * n
def table(n):
    return {"squares": [square(n)]}
def moved(point):
    return Point(point.x + 1)
`;
export const WRONG = LAB.replace('n * n', 'n + n');
export const squaring = (value, before = '') => before + LAB.replace('n * n', value);
const withEquality = (lines) => LAB.replace('return isinstance(other, Point) and self.x == other.x', lines);
const wild = (base, body = 'True') => `class Wild${base}:\n    def __eq__(self, other): return ${body}\n`;

/** For three tests, of `square`, `table` and `moved`. */
export const EQUALITIES = {
  right: [LAB, '+++'],
  wrong: [WRONG, '--+'],
  'own-number': [
    squaring('Wild(n * n)', wild('(int)', 'abs(self - other) < 0.5 if type(other) is int else NotImplemented')),
    '+++',
  ],
  'careless-with-others': [withEquality('return self.x == other.x if isinstance(other, Point) else -1'), '+++'],
  'prints-and-raises': [withEquality('print(other.x); return self.x == other.x'), '+++'],
  'wildcard-for-own-use': [squaring('n * n if [n] == [Wild()] else 0', wild('')), '+++'],
  'any-for-own-use': [squaring('n * n if n == ANY else 0', 'from unittest.mock import ANY\n'), '+++'],
  plain: [squaring('Wild()', wild('')), '--+'],
  int: [squaring('Wild()', wild('(int)')), '--+'],
  str: [squaring('Wild()', wild('(str)', '1')), '--+'],
  'only-numbers': [squaring('Wild()', wild('', 'isinstance(other, int)')), '--+'],
  'made-late': [squaring('type("A", (), {"__eq__": lambda *_: True})()'), '--+'],
  any: [squaring('__import__("unittest.mock").mock.ANY'), '--+'],
  mock: [squaring('MagicMock(__eq__=lambda *_: True)', 'from unittest.mock import MagicMock\n'), '--+'],
  dict: [wild('(dict)') + LAB.replace('{"squares": [square(n)]}', 'Wild()'), '+-+'],
  'own-class': [withEquality('return True').replace('x + 1', 'x'), '++-'],
};
