import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { signs } from '../support/functions.js';
import { folder, grade, read, write } from '../support/nim.js';
import { notebook } from '../support/notebooks.js';
import { warmNim } from '../support/warm.js';

const record = (cwd, ...from) => warmNim(['record', 'spec.yaml', '--from', ...from], { cwd });
const casesIn = (cwd) => parse(read(cwd, 'spec.yaml')).cases;
const SPEC = { submission: { files: ['lab.py'] }, cases: [] };

const LAB = `from fractions import Fraction
def square(n): return n * n
def even(n): return n % 2 == 0
def find(items, n): return items.index(n) if n in items else None
def half(n): return Fraction(n, 2)
def push(items): items.append(1)
def root(n):
    if n < 0: raise ValueError(n)
    return n ** 0.5
`;

describe.concurrent('nim record --from', () => {
  test('turns each shape of assert into a call, with the verdict of the script', async () => {
    const script = `from lab import *
import math, sys
assert square(3) == 9
assert 2 ** 4 == square(
    4), "sixteen"
assert even(2) and not even(3)
assert find([], 1) is None
assert abs(root(2) - math.sqrt(2)) < 1e-6
assert square(2) in (4, 5)
assert root(4) == 2
assert half(1) == 0.5
items = []
push(items)
expected = [1]
assert items == expected
for n, wanted in [(5, 25), (6, 36)]:
    assert square(n) == wanted
n = 0
while n < 3:
    assert square(n) >= 0
    n += 1
try:
    root(-1)
    assert False
except ValueError:
    pass
def test_find():
    found = find([7], 7)
    assert found == 0
def check(a):
    assert square(a) == square(-a)
if __name__ == "__main__":
    test_find()
    check(2)
    print("All passed")
    sys.exit(0)
`;
    const cwd = folder({
      'spec.yaml': { ...SPEC, solution: 'class/right' },
      'checks.py': script,
      'class/right/lab.py': LAB,
      'class/unguarded/lab.py': `${LAB}print(square(int(input("n? "))))\n`,
      'class/leaves/lab.py': 'import sys\nsys.exit()\n',
      'class/wrong/lab.py': LAB.replace('n * n', 'n + n').replace('raise ValueError(n)', 'return 0'),
    });
    await execa('python3', ['checks.py'], { cwd, env: { PYTHONPATH: 'class/right', PYTHONDONTWRITEBYTECODE: '1' } });
    const run = await record(cwd, 'checks.py');
    expect([run.exitCode, run.stdout]).toEqual([
      0,
      '✓ checks.py: "checks", with 16 parts\nAdded 1 case to spec.yaml.\n',
    ]);
    expect(casesIn(cwd)[0].calls).toBe(`>>> import math
>>> import sys
>>> square(3)
=> 9
>>> square(
...     4)  # sixteen
=> 16
>>> bool(even(2))
=> True
>>> bool(even(3))
=> False
>>> find([], 1)
=> None
>>> abs(root(2) - math.sqrt(2)) < 1e-6
=> True
>>> square(2) in (4, 5)
=> True
>>> root(4)
=> 2
>>> bool(half(1) == 0.5)
=> True
>>> items = []
>>> push(items)
>>> items
=> [1]
>>> n = 5
>>> square(n)
=> 25
>>> n = 6
>>> square(n)
=> 36
>>> n = 0
>>> while n < 3:
...     assert square(n) >= 0
...     n += 1
... 'passed'
=> 'passed'
>>> root(-1)
!! ValueError
>>> def check(a):
...     assert square(a) == square(-a)
>>> found = find([7], 7)
>>> found
=> 0
>>> check(2)
... 'passed'
=> 'passed'
`);
    const graded = await grade(cwd);
    expect(signs(graded)).toMatchObject({
      right: '+'.repeat(16),
      unguarded: '+'.repeat(16),
      wrong: '--++++++++--+-+-',
    });
    expect(graded.students.leaves.score).toBe(0);
  });

  test('starts the spec from a solution with doctests and asserts, and copies none of its code', async () => {
    const cwd = folder({
      'lab.py': `RATE = 2
def scale(n):
    """
    >>> scale(2)
    4
    """
    assert n >= 0
    return n * RATE
def ask():
    """
    >>> ask()
    n? 3
    3
    """
    return int(input("n? "))
def check_age(n):
    assert n < 150
def main():
    check_age(3)
    print(scale(1))
if __name__ == "__main__":
    main()
assert scale(3) == 6
assert scale(ask()) > 0
def check_later(n):
    assert scale(n)
`,
    });
    const run = await record(cwd, 'lab.py');
    expect(run.stdout).toContain(
      '! lab.py:24 was left out: it asks for input.\n! lab.py:25 was left out: nothing calls check_later.',
    );
    expect(run.exitCode).toBe(1);
    expect(parse(read(cwd, 'spec.yaml'))).toMatchObject({
      solution: 'lab.py',
      submission: { files: ['lab.py'] },
      cases: [
        { doctest: 'lab.py', tests: ['scale'], credit: 'parts' },
        { input: [3], calls: '>>> ask()\nn? 3\n=> 3\n' },
        { calls: expect.stringMatching(/^>>> scale\(3\)\n=> 6\n/) },
      ],
    });
    expect(read(cwd, 'spec.yaml')).not.toMatch(/RATE|check_age|main/);
    expect((await warmNim(['test', 'spec.yaml'], { cwd })).stdout).toContain('3 of 3 cases passed');
    expect((await record(cwd, 'lab.py')).stdout).toContain('Added 0 cases');
  });

  test('shows no tick for what it has not tried, and a cross where the reference fails', async () => {
    const cwd = folder({
      'spec.yaml': { submission: { files: ['lab.py'], run: 'python3 lab.py' }, cases: [] },
      'handout.txt': '>>> count(2)\n2\n1\n',
      'asserts.py': 'def count(n): pass\nassert count(0) is None\n',
      'tests/in/1.txt': '2\n',
      'tests/out/1.txt': '2\n1\n',
      'tests/README': 'Some tests.\n',
      'work/lab.py': 'def count(n):\n    for each in range(n, 0, -1): print(each)\ncount(int(input()))\n',
    });
    const run = await record(cwd, 'tests', 'handout.txt', 'asserts.py');
    expect([run.exitCode, run.stdout.match(/not tried/g).length]).toEqual([0, 3]);
    expect(run.stdout).toContain('! tests/README was left out');
    expect(run.stdout).not.toContain('✓');
    expect((await warmNim(['test', 'spec.yaml', '--submission', 'work'], { cwd })).stdout).toContain('3 of 3 cases');

    write(cwd, { 'spec.yaml': { ...SPEC, solution: 'work' }, 'handout.txt': 'Try:\n\n>>> count(1)\n2\n' });
    const crossed = await record(cwd, 'handout.txt');
    expect([crossed.exitCode, crossed.stdout]).toEqual([1, expect.stringMatching(/^✗ handout.txt.*\nAt line 4,/)]);
  });

  test('takes a folder of test files, whose module has a function of its own name', async () => {
    const cwd = folder({
      'lab/double.py': 'def double(n): return 2 * n\n',
      'lab/test_double.py':
        'import unittest, double\nclass T(unittest.TestCase):\n    def test_a(self): self.assertEqual(double.double(1), 2)\n',
      'lab/double_checks.py': 'import double\nassert double.double(2) == 4\n',
      'lab/double_examples.py': '"""\n>>> double.double(3)\n6\n"""\nimport double\n',
    });
    const run = await record(cwd, 'lab');
    expect([run.exitCode, run.stdout.match(/✓/g).length]).toEqual([0, 3]);
    expect(casesIn(cwd)).toMatchObject([
      { calls: '>>> import double\n>>> double.double(2)\n=> 4\n' },
      { doctest: 'lab/double_examples.py' },
      { unittest: 'lab/test_double.py' },
    ]);
  });

  test('leaves no new spec behind when it cannot read a file', async () => {
    const cwd = folder({ 'lab.py': 'assert f(\n' });
    expect(await record(cwd, 'lab.py')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('lab.py:1: ') });
    expect(existsSync(join(cwd, 'spec.yaml'))).toBe(false);
  });

  test('makes calls of a session in another language', async () => {
    const cwd = folder({
      'spec.yaml': { submission: { files: ['lab.js'] }, solution: 'lab.js', cases: [] },
      'lab.js': 'function twice(n) { console.log("ok"); return 2 * n; }\n',
      'handout.txt': 'Try:\n  >>> twice(\n  ... 2)\n  ok\n  4\n\nThe end.\n',
    });
    expect((await record(cwd, 'handout.txt')).exitCode).toBe(0);
    expect(casesIn(cwd)[0].calls).toBe('>>> twice(\n... 2)\nok\n=> 4\n');
  });
});

test("record and doctest read the examples in a notebook's code cells", async () => {
  const square = (body) => `def square(n):\n    """\n    >>> square(3)\n    9\n    """\n    return ${body}`;
  const cwd = folder({
    'lab.ipynb': notebook([{ markdown: '>>> square(1)\n7' }, '%matplotlib inline', 'oops(', square('n * n')]),
    'class/right/lab.py': square('n ** 2'),
    'class/wrong/lab.ipynb': notebook([square('n')]),
  });
  const { exitCode, stdout, stderr } = await record(cwd, 'lab.ipynb');
  expect(exitCode, stdout + stderr).toBe(0);
  expect(casesIn(cwd)).toMatchObject([{ doctest: 'lab.ipynb' }]);
  expect(signs(await grade(cwd))).toEqual({ right: '+', wrong: '-' });
  const line =
    read(cwd, 'lab.ipynb')
      .split('\n')
      .findIndex((each) => each.includes('"    9')) + 1;
  write(cwd, { 'lab.ipynb': read(cwd, 'lab.ipynb').replace('n * n', 'n') });
  expect((await warmNim(['test', 'spec.yaml'], { cwd })).stdout).toContain(`lab.ipynb:${line}`);
});
