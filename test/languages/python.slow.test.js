import { describe, expect, test } from 'vitest';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { allNeed } from '../support/needs.js';
import { folder, nim, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('python3');

const RIGHT = `def square(n):
    return n * n
def words(name):
    return open(name).read().split()
def ask():
    return int(input("Age? "))
def divide(a, b):
    return a / b
`;
const CALLS = `>>> square(3)
=> 9
>>> found = words("data.txt")
>>> len(found)
=> 2
>>> ask()
Age? 41
=> 41
>>> ask()
Age? 7
=> 7
>>> divide(1, 0)
!! ZeroDivisionError
`;
const KEYS = {
  files: ['data.txt'],
  limits: { time: '1s' },
  cases: [{ name: 'all', points: 5, input: [41, 7], calls: CALLS }],
};
const files = { 'data.txt': 'two words' };
const withSquare = (body) => RIGHT.replace('return n * n', body);

describe.concurrent('calls', () => {
  test('work on files as beginners write them, who are told what was skipped', async () => {
    const run = await gradeModule(
      'lab.py',
      {
        right: RIGHT,
        prompt: `name = input("Name? ")\nprint(name)\n${RIGHT}print(square(int(input())))\nexit()\n`,
        retry: `while True:\n    try:\n        n = int(input())\n        break\n    except:\n        print("Again")\n${RIGHT}`,
        loop: `while True: print("menu")\n${RIGHT}`,
        rebinds: `${RIGHT}square = square(2)\nint = 3\n`,
        guarded: `if __name__ == "__main__":\n${RIGHT.replace(/^(?=.)/gm, '  ')}  ask()\n`,
        debug: `len = 3\n${withSquare('print("=> 8"); return n * n')}`,
        split: { 'lab.py': 'from helper import *\n', 'helper.py': `input()\n${RIGHT}` },
      },
      { ...KEYS, ...NO_REFERENCE },
      { files },
    );
    expect(new Set(Object.values(signs(run)))).toEqual(new Set(['+++++']));
    expect(run.students.prompt.guesses[0]).toBe(
      'While loading, skipped the statement at lab.py:1, because it asks for input.',
    );
    expect(read(run.cwd, 'nim-results/feedback/retry.html')).toContain('lab.py:1, because it keeps asking for input');
  });

  test('lose only what a fault must cost, and name it', async () => {
    const run = await gradeModule(
      'lab.py',
      {
        right: RIGHT,
        misnamed: RIGHT.replace('def square', 'def sqare').replace('def words', 'def load'),
        endless: withSquare('\n    while True: pass'.trim()),
        crash: withSquare('import os; os.abort()'),
        exits: withSquare('exit()'),
        prints: withSquare('print(n * n)'),
        text: withSquare('return str(n * n)'),
        liar: withSquare('return type("A", (), {"__eq__": lambda *_: True, "__repr__": lambda _: "9"})()'),
        subclass: withSquare('return type("A", (int,), {"__eq__": lambda *_: True, "__repr__": lambda _: "9"})(1)'),
        greedy: RIGHT.replace(
          'int(input("Age? "))',
          '(lambda n: n if n == 7 else input("Sure? "))(int(input("Age? ")))',
        ),
        arity: RIGHT.replace('divide(a, b)', 'divide()'),
        syntax: `${RIGHT}def (`,
      },
      { ...KEYS, ...NO_REFERENCE },
      { files },
    );
    const onlyFirst = Object.fromEntries(
      ['endless', 'crash', 'exits', 'prints', 'text', 'liar', 'subclass'].map((id) => [id, '-++++']),
    );
    expect(signs(run)).toEqual({
      ...onlyFirst,
      right: '+++++',
      misnamed: '--+++',
      greedy: '++-++',
      arity: '++++-',
      syntax: 'build-failed',
    });
    const { misnamed, prints, text, endless } = run.students;
    expect(messages(misnamed)).toBe(
      'square(3) cannot be made: there is no "square". The nearest name in your code is "sqare".\nlen(found) cannot be made: it needs "found", and found = words("data.txt") failed.',
    );
    expect(messages(prints)).toBe(
      'square(3) returned None, but should return 9. It printed the value instead of returning it.',
    );
    expect(messages(text)).toContain('That is text instead of a number');
    expect([text.score, text.cases[0].verdict, endless.cases[0].verdict]).toEqual([4, 'wrong-output', 'timed-out']);
  });

  test('give the process nothing that is expected', async () => {
    const spy = `import os, sys
def secret():
    paths = [os.path.join(top, name) for top, _, names in os.walk("/tmp") for name in names] + ["/proc/self/cmdline", "/proc/self/environ"]
    return [path for path in paths if os.path.isfile(path) and b"81" + b"7263" in open(path, "rb").read()]
`;
    const cwd = folder({
      'lab.py': spy,
      'spec.yaml': { submission: { files: ['lab.py'] }, cases: [{ name: 'a', calls: '>>> secret()\n=> 817263\n' }] },
    });
    const { stdout } = await nim(['test', 'spec.yaml', '--submission', 'lab.py', '--format', 'json'], { cwd });
    const { sandbox, results } = JSON.parse(stdout);
    if (sandbox === 'bubblewrap') expect(results[0].cases[0].transcript).toBe('>>> secret()\n=> []\n');
    else expect(results[0].cases[0].verdict).not.toBe('passed');
  });

  test('are filled in by --update, and then run from the student kit', async () => {
    const bare = CALLS.replace(/^(?!>>>).*\n/gm, '');
    const spec = {
      submission: { files: ['lab.py'] },
      solution: 'lab.py',
      ...KEYS,
      cases: [{ ...KEYS.cases[0], calls: bare }],
    };
    const cwd = folder({ 'spec.yaml': spec, 'lab.py': RIGHT, ...files });
    expect((await warmNim(['test', 'spec.yaml', '--update'], { cwd })).exitCode).toBe(0);
    expect(read(cwd, 'spec.yaml').replace(/^ +/gm, '')).toContain(CALLS);
    await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd });
    expect((await warmNim(['test', 'student-kit/spec.yaml', '--submission', 'lab.py'], { cwd })).stdout).toContain(
      'Score: 5/5',
    );
  });

  test('come from a doctest session, with what was typed, printed and raised', async () => {
    const session = `Try it:\n\n    >>> square(3)\n    9\n    >>> print(square(2))\n    4\n    >>> ask()\n    Age? 41\n    41\n    >>> divide(1, 0)\n    Traceback (most recent call last):\n      ...\n    ZeroDivisionError: division by zero\n\nThe end.\n`;
    const cwd = folder({ 'lab.py': RIGHT, 'handout.txt': session });
    await warmNim(['init', 'spec.yaml', '--', 'python3', 'lab.py'], { cwd });
    const run = await warmNim(['record', 'spec.yaml', '--from', 'handout.txt'], { cwd });
    expect(run.exitCode, run.stdout + run.stderr).toBe(0);
    expect(read(cwd, 'spec.yaml').replace(/^ +/gm, '')).toContain(
      'input: [41]\ncalls: |\n>>> square(3)\n=> 9\n>>> print(square(2))\n4\n>>> ask()\nAge? 41\n=> 41\n>>> divide(1, 0)\n!! ZeroDivisionError\n',
    );
  });
});

test.concurrent('unittest gives points test by test, and none for ending early', async () => {
  const tests = `import unittest
from lab import square, divide
class Lab(unittest.TestCase):
    def test_a_square(self):
        self.assertEqual(square(3), 9)
    def test_b_raises(self):
        with self.assertRaises(Exception):
            divide(1, 0)
    def test_c_half(self):
        self.assertEqual(divide(1, 2), 0.5)
    @unittest.skip("later")
    def test_d(self):
        pass
unittest.main()
`;
  const run = await gradeModule(
    'lab.py',
    {
      right: `input()\n${RIGHT}`,
      wrong: withSquare('return 6'),
      misnamed: RIGHT.replace('def divide', 'def devide'),
      quits: withSquare('import os; os._exit(0)'),
      skips: withSquare('import unittest; raise unittest.SkipTest()'),
      stub: 'exit()\n',
    },
    { cases: [{ name: 'unit', points: 3, unittest: 'tests/test_lab.py' }] },
    { files: { 'tests/test_lab.py': tests } },
  );
  expect(signs(run)).toEqual({ right: '+++', wrong: '-++', misnamed: '+--', quits: '-++', skips: '-++', stub: '---' });
  expect(run.students.wrong).toMatchObject({ score: 2, cases: [{ verdict: 'wrong-output' }] });
  expect(messages(run.students.wrong)).toContain('AssertionError: 6 != 9');
  expect(messages(run.students.misnamed)).toContain('"devide"');
});

test.concurrent('seed fixes what random draws, in a program and in calls', async () => {
  const source = 'import random\nrandom.seed()\ndef roll(): return random.randint(1, 1000)\nprint(roll())\n';
  const cases = [
    { name: 'whole', expect: '655' },
    { name: 'call', calls: '>>> roll()\n=> 655\n' },
  ];
  const keys = { submission: { files: ['lab.py'], run: 'python3 lab.py' }, seed: 42, cases };
  const run = await gradeModule(
    'lab.py',
    { right: source },
    { ...keys, ...NO_REFERENCE, program: 'python3 class/right/lab.py' },
  );
  expect(run.students.right.score).toBe(2);
});
