// One assignment with every kind of case, and a class that is right, wrong and awkward.

const RIGHT = `import random
import sys


def square(n):
    return n * n


def ask():
    return int(input("Age? "))


def main():
    if len(sys.argv) > 1:
        print(sys.argv[1:])
        return
    name = input("Näme? ")
    for n in range(2):
        print("out", n)
        print("err", n, file=sys.stderr)
    with open("my data/in put.txt") as data, open("out.txt", "w") as out:
        out.write(data.read().upper())
    print("Hi", name, "✓", random.randint(1, 1000))


if __name__ == "__main__":
    main()
`;

const AWKWARD_WORDS = ['a b', '', 'say "hi" & go', "it's", '100%', 'C:\\a b\\', '^|<>', '$x'];
const PRINTED = `['a b', '', 'say "hi" & go', "it's", '100%', 'C:\\\\a b\\\\', '^|<>', '$x']\n`;

export const COURSE = {
  'lab.yaml': {
    name: 'Lab',
    solution: 'solution',
    submission: { files: ['lab.py'], run: 'python3 "lab.py"' },
    limits: { time: '20s' },
    cases: [
      {
        name: 'a dialogue',
        seed: 1,
        files: { 'my data/in put.txt': 'my data/in put.txt' },
        input: ['Zoë'],
        expect: 'Näme? Zoë\nout 0\nerr 0\nout 1\nerr 1\nHi Zoë ✓ 138\n',
        writes: { 'out.txt': 'ONE\nTWO\n' },
        show: ['out.txt'],
      },
      { name: 'arguments', io: 'pipe', args: AWKWARD_WORDS, expect: PRINTED },
      {
        name: 'calls',
        points: 2,
        credit: 'parts',
        input: [41],
        calls: '>>> square(3)\n=> 9\n>>> ask()\nAge? 41\n=> 41\n',
      },
      { name: 'unit tests', hidden: true, unittest: 'test_lab.py' },
    ],
    checks: [
      { name: 'No eval', 'forbid-calls': ['eval'], points: 1 },
      { name: 'Design', manual: true, points: 5 },
    ],
  },
  'test_lab.py': `import unittest
import lab


class Squares(unittest.TestCase):
    def test_negative(self):
        self.assertEqual(lab.square(-4), 16)
`,
  'my data/in put.txt': 'one\ntwo\n',
  'solution/lab.py': RIGHT,
  'class/wrong/lab.py': RIGHT.replace('n * n', 'eval("n + n")').replace('.upper()', '.uper()'),
};

/** These cannot be unpacked on Windows as they are. */
export const AWKWARD_FILES = {
  'lab.py': RIGHT,
  'Read.me': 'a',
  'read.me': 'b',
  'what?.txt': '',
  'aux.c': '',
  'notes./a:b': '',
};

/** The user's own commands, in each form that needs cmd.exe or another of Windows's ways. */
export const COMMANDS = {
  'my tool.py': '#!/usr/bin/env python3\nimport sys\nprint(sys.argv[1:])\n',
  'data.txt': 'b\na\n',
  'commands.yaml': {
    io: 'pipe',
    limits: { time: '20s' },
    cases: [
      { name: 'a list', run: 'cd . && python3 "my tool.py"', args: AWKWARD_WORDS, expect: PRINTED },
      {
        name: 'a pipe',
        run: `python3 'my tool.py' x 2>/dev/null | python3 -c 'print(input().upper())'`,
        expect: "['X']\n",
      },
      { name: 'files', run: `python3 'my tool.py' y > out.txt`, files: ['data.txt'], writes: { 'out.txt': "['y']\n" } },
      { name: 'a script', run: `'./my tool.py' z`, expect: "['z']\n" },
      { name: 'a variable', run: `A='b c' python3 -c 'import os; print(os.environ["A"])'`, expect: 'b c\n' },
      { name: 'a status', run: 'python3 -c "raise SystemExit(130)" < data.txt', exit: 130, expect: '' },
      { name: 'no end', run: 'python3 -c "import time; time.sleep(170)"', limits: { wall: '4s' }, expect: '' },
    ],
  },
};

export const SMALL_COURSE = {
  'lab.yaml': {
    name: 'Lab',
    submission: { files: ['lab.py'], run: 'python3 lab.py' },
    cases: [{ name: 'one', io: 'pipe', expect: '1\n' }],
    checks: [{ name: 'Design', manual: true, points: 5 }],
  },
  'class/ann/lab.py': 'print(1)\n',
};

/** Windows cannot remove a file that Python has open, so the second case passes only once the child is gone. */
export const GREEDY = {
  'parent.py': `import subprocess, sys
child = "import os, time; file = open(os.environ['HELD'], 'w'); print(flush=True); time.sleep(170)"
subprocess.Popen([sys.executable, "-c", child], stdout=subprocess.PIPE).stdout.readline()
`,
  'greedy.yaml': {
    io: 'pipe',
    cases: [
      { name: 'leaves a child', run: 'python3 parent.py', expect: '' },
      { name: 'finds it gone', run: `python3 -c "import os; os.remove(os.environ['HELD'])"`, expect: '' },
      {
        name: 'grows',
        run: `python3 -c "import time; text = 'x' * 200_000_000; time.sleep(20)"`,
        limits: { memory: '100MB' },
        expect: '',
      },
    ],
  },
};
