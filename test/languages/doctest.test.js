import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { isAsShown } from '../../src/compare/doctest.ts';
import { gradeModule, messages, signs } from '../support/functions.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const docstring = (session) => `    r"""\n${session.replace(/^/gm, '    ')}\n    """\n`;
const raises = (line) => `Traceback (most recent call last):\n  ...\n${line}`;

/** Name → its examples, a right body and a wrong one. */
const FUNCTIONS = {
  continued: ['>>> continued(1 + \\\n...     2)\n3', 'return x', 'return 0'],
  escaped: [String.raw`>>> escaped('a')${'\n'}'a\nb'`, String.raw`return x + '\nb'`, String.raw`print(x + '\nb')`],
  skipped: ['>>> skipped(1)  # doctest: +SKIP\n7\n>>> skipped(2)\n2', 'return x', 'return 7'],
  spaced: ['>>> spaced(3)  # doctest: +NORMALIZE_WHITESPACE\n[0,   1,\n 2]', 'return list(range(x))', 'return [0, 1]'],
  last: ['>>> last(2)\n4\n>>> _ + 1\n5', 'return x * 2', 'print(x * 2)'],
  looped: ['>>> for n in (1, 2):\n...     looped(n)\n1\n4', 'return x * x', 'return x'],
  counted: ['>>> counted(2)\n2\n1', 'print(x); print(x - 1)', 'return 1'],
  both: [">>> both(1)\nhello\n'bye'", 'print("hello"); return "bye"', 'return "bye"'],
  nothing: ['>>> a = []\n>>> nothing(a)\n>>> a\n[1]', 'x.append(1)', 'x.append(1); return x'],
  dotted: ['>>> dotted(9)  # doctest: +ELLIPSIS\n[0, ..., 8]', 'return list(range(x))', 'return list(range(x + 1))'],
  blank: ['>>> blank(1)\na\n<BLANKLINE>\nb', String.raw`print('a\n \nb')`, String.raw`print('a\nb')`],
  truth: ['>>> truth(1)\n1', 'return True', 'return 1.0'],
  strict: ['>>> strict(1)  # doctest: +DONT_ACCEPT_TRUE_FOR_1\n1', 'return 1', 'return True'],
  raising: [
    `>>> raising(1)\n${raises('ValueError: one')}`,
    'print(1); raise ValueError("one")',
    'raise ValueError("1")',
  ],
  vague: [
    `>>> vague(1)  # doctest: +IGNORE_EXCEPTION_DETAIL\n${raises('a.KeyError: any')}`,
    'return {}[x]',
    'return [][x]',
  ],
  misused: [
    `>>> misused(nowhere)\n${raises("NameError: name 'nowhere' is not defined")}\n>>> misused(1)\n1`,
    'return x',
    'pass',
  ],
  bare: ['>>> bare(1)\né{{any}}', 'import sys; print("!", file=sys.stderr); print("é{{any}}", end="")', 'print("é")'],
  typing: [
    '>>> import io, sys\n>>> sys.stdin = io.StringIO("7")\n>>> typing(1)\n? 7',
    'return int(input("? "))',
    'return 7',
  ],
};
const sourceWith = (body, hasExamples) =>
  Object.entries(FUNCTIONS)
    .map(([name, each]) => `def ${name}(x):\n${hasExamples ? docstring(each[0]) : ''}    ${each[body]}\n`)
    .join('');

const LAB = `"""
>>> math.floor(half(3))
1
"""
import math
def half(n):
    """
    >>> half(4)
    2.0
    >>> half(1)
    0.5
    """
    return n / 2
class Stack:
    def size(self):
        """
        >>> Stack().size()
        0
        """
        return 0
    @property
    def top(self):
        """
        >>> Stack().top
        'SECRET'
        """
        return 'secret'.upper()
    @top.setter
    def top(self, value): pass
TWICE = ">>> half(8)\\n4.0"
__test__ = {"twice": TWICE}
`;
const STACK = 'class Stack:\n    top = "secret".upper()\n    def size(self): return 0\n';
const HALF = 'def half(n): return n / 2\n';

function textsIn(path) {
  if (!statSync(path).isDirectory()) return read(path);
  return readdirSync(path)
    .filter((name) => !statSync(join(path, name)).isDirectory() || !readdirSync(join(path, name)).includes('dist'))
    .map((name) => textsIn(join(path, name)))
    .join('\n');
}

describe.concurrent('doctest', () => {
  test('gives the verdicts of doctest, for every directive and notation', async () => {
    const students = { right: sourceWith(1, true), bare: sourceWith(1), wrong: sourceWith(2, true) };
    const run = await gradeModule('lab.py', students, { cases: [{ name: 'all', doctest: 'class/right/lab.py' }] });
    const count = Object.keys(FUNCTIONS).length;
    expect(signs(run)).toEqual({ right: '+'.repeat(count), bare: '+'.repeat(count), wrong: '-'.repeat(count) });
    const own = (id) => execa('python3', ['-m', 'doctest', `class/${id}/lab.py`], { cwd: run.cwd, reject: false });
    expect((await own('right')).stdout).toBe('');
    expect((await own('wrong')).stdout).toContain(`${count} items had failures`);
    expect(messages(run.students.wrong).split('\n')).toEqual(
      expect.arrayContaining([
        'nothing(a) returned [1], but should return nothing.',
        String.raw`escaped('a') printed "a b", but should return 'a\nb'. It printed the value instead of returning it.`,
        'raising(1) raised ValueError: 1, but should raise ValueError: one. The type is right, but all the text counts.',
        'truth(1) returned 1.0, but should show 1. That is a decimal instead of a whole number.',
      ]),
    );
  });

  test('lets a fault cost only the docstrings that meet it, and keeps expected text out of the run', async () => {
    const spy = `import gc, glob, os
def half(n):
    texts = [open(path, errors="ignore").read() for path in glob.glob("*") + glob.glob(".nim/*") if os.path.isfile(path)]
    texts += [repr(each) for each in gc.get_objects() if type(each) in (list, dict)] + [str(os.environ)]
    assert len(texts) > 5 and not any(text.count("0." + "5" + "\\\\n") or "\\n    0." + "5" in text for text in texts)
    return n / 2
`;
    const students = {
      right: LAB,
      missing: STACK,
      asks: `name = input("Name? ")\nfor _ in "a": print("hi")\n${HALF}${STACK}import sys\nsys.exit()\n`,
      loops: `${HALF}${STACK.replace('return 0', '\n        while True: pass')}`,
      crashes: `${HALF}${STACK.replace('return 0', 'import os; os.abort()')}`,
      exits: `${HALF}${STACK.replace('return 0', 'exit()')}`,
      leaves: 'import sys\nsys.exit()\n',
      spy: spy + STACK,
    };
    const run = await gradeModule('lab.py', students, {
      limits: { time: '1s' },
      cases: [{ name: 'all', points: 5, files: { 'copy.py': 'class/right/lab.py' }, doctest: 'class/right/lab.py' }],
    });
    expect(run.students.right.cases[0].parts.map(({ name }) => name)).toEqual([
      'module docstring',
      'Stack.size',
      'Stack.top',
      'half',
      'twice',
    ]);
    const oneLost = '+-+++';
    expect(signs(run)).toEqual({
      ...{ right: '+++++', asks: '+++++', spy: '+++++', missing: '-++--', leaves: '-----' },
      ...{ loops: oneLost, crashes: oneLost, exits: oneLost },
    });
    expect(run.students.loops.score).toBe(4);
    expect(messages(run.students.missing)).toContain('half(4) cannot be made: there is no "half".');
    expect(run.students.missing.cases[0].expectedAt).toEqual({ file: 'class/right/lab.py', line: 3 });
  });

  test('runs a file of tests with its helpers, and a text file example by example', async () => {
    const files = {
      'test_lab.py': `from lab import absent, half\nimport doctest\nROWS = [2]\nROWS.append(6)\ndef halves():\n    return [half(n) for n in ROWS]\ndef test_rows():\n${docstring('>>> halves()\n[1.0,\n 3.0]')}if __name__ == "__main__":\n    doctest.testmod(optionflags=doctest.NORMALIZE_WHITESPACE)\n`,
      'lab.md': '\ufeffTry:\r\n```\r\n>>> from lab import half\r\n>>> half(2)\r\n1.0\r\n>>> half(1)\r\n0.5\r\n```\r\n',
    };
    const students = { right: HALF, wrong: 'ROWS = []\ndef half(n): return 1.0\ndef halves(): return [1.0, 3.0]\n' };
    const cases = Object.keys(files).map((doctest) => ({ name: doctest, doctest }));
    const run = await gradeModule('lab.py', students, { cases }, { files });
    expect(signs(run)).toEqual({ right: '+ ++', wrong: '- +-' });
    await warmNim(['export', 'student', '--no-page', 'spec.yaml', '--out', 'kit'], { cwd: run.cwd });
    const kit = (id) => warmNim(['test', 'kit/spec.yaml', '--submission', `class/${id}`], { cwd: run.cwd });
    expect((await kit('right')).stdout).toContain('2 of 2 cases passed');
    expect((await kit('wrong')).stdout).toContain('0 of 2 cases passed');
  });

  test('gives points by docstring, and a hidden one is in no kit or feedback', async () => {
    const doctest = 'class/right/lab.py';
    const thief = `import glob\ndef half(n): print([open(each).read() for each in glob.glob("*.*") + glob.glob(".nim/nim_job.py")])\n${STACK}`;
    const run = await gradeModule(
      'lab.py',
      { right: LAB, thief },
      {
        starter: 'given/first.py',
        files: ['given'],
        cases: [
          { name: 'shown', doctest, tests: { 'lab.half': 3, size: 1, 'module docstring': 1 } },
          { name: 'kept', doctest: 'given/first.py', hidden: true, tests: ['Stack.top'] },
          { name: 'also kept', doctest, hidden: true, tests: ['Stack.top'] },
          { name: 'takes all', doctest, points: 0 },
        ],
      },
      { files: { 'given/first.py': LAB.replace("'secret'.upper()", 'None'), 'given/data.txt': 'plain' } },
    );
    expect([run.students.right.score, run.students.thief.score]).toEqual([7, 3]);
    expect(run.stdout + run.stderr).toContain('"takes all" counts as hidden');
    const exported = await warmNim(['export', 'student', '--no-page', 'spec.yaml', '--out', 'kit'], { cwd: run.cwd });
    expect(exported.stdout + exported.stderr).not.toMatch(/\.py serves a hidden case/);
    for (const path of ['kit', 'nim-results/feedback/thief.html']) {
      expect(textsIn(join(run.cwd, path))).toContain('half(4)');
      expect(textsIn(join(run.cwd, path))).not.toMatch(/SECRET|\(\)\.top|return n \/ 2/);
    }
    const kit = await warmNim(['test', 'kit/spec.yaml', '--submission', 'class/thief', '--format', 'json'], {
      cwd: run.cwd,
    });
    expect(JSON.parse(kit.stdout).results[0]).toMatchObject({ score: 1, maxScore: 5 });
  });

  test('that cannot be run as written is a mistake, each at its line', async () => {
    const cwd = folder({
      'lab.py': LAB,
      'odd.py': 'def f():\n    """\n    >>> f()  # doctest: +ELIPSIS\n    """\n__test__ = {"a": make()}\n',
      'broken.py': 'x = 1\ndef f(:\n',
      'none.txt': 'Nothing.\n',
      'spec.yaml': {
        submission: { files: ['lab.py'] },
        cases: [
          ...['odd.py', 'broken.py', 'none.txt'].map((doctest) => ({ name: doctest, doctest })),
          {
            name: 'names',
            doctest: 'lab.py',
            tests: ['Stack.sise'],
            compare: { spaces: 'ignore' },
            calls: '>>> 1',
          },
        ],
      },
    });
    const { stderr } = await warmNim(['test', 'spec.yaml'], { cwd });
    for (const message of [
      "odd.py:3:1: doctest refuses this line, which has an invalid option: '+ELIPSIS'.",
      'odd.py:5:1: These examples are worked out as the file runs',
      'broken.py:2:1: This is not valid Python',
      'none.txt has no example to run',
      'Did you mean "Stack.size"?',
      'doctest has its own rules',
      '"calls" does not go with "doctest"',
    ]) {
      expect(stderr).toContain(message);
    }
  });

  test('is never rewritten by --update', async () => {
    const source = `def f():\n${docstring('>>> f()\n1')}    return 2\n`;
    const cwd = folder({ 'lab.py': source, 'spec.yaml': { cases: [{ name: 'f', doctest: 'lab.py' }] } });
    const { stdout, stderr } = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
    expect(stdout + stderr).toContain('Doctests are yours to change. f() returned 2, but should show 1.');
    expect(read(cwd, 'lab.py')).toBe(source);
  });

  test("compares as doctest's own checker does, on random texts", async () => {
    const script = String.raw`
import doctest, json, random
random.seed(25)
pieces = ["a", "1", "True", " ", "\n", "\n", "...", ".", "<BLANKLINE>", "\t", "\r", "\x1c", "\xa0", "é", "\\xe9", "😀"]
names = ["ELLIPSIS", "NORMALIZE_WHITESPACE", "DONT_ACCEPT_BLANKLINE", "DONT_ACCEPT_TRUE_FOR_1"]
rows = []
for _ in range(20000):
    want = random.choices(pieces, k=random.randrange(6))
    got = [each if random.random() < 0.7 else random.choice(pieces + ["", ""]) for each in want]
    want, got, flags = "".join(want) + "\n", "".join(got) + "\n", [each for each in names if random.random() < 0.4]
    rows.append([want, got, flags, doctest.OutputChecker().check_output(want, got, sum(getattr(doctest, each) for each in flags))])
print(json.dumps(rows))`;
    const rows = JSON.parse((await execa('python3', ['-c', script])).stdout);
    const differing = rows.filter(([want, got, flags, fits]) => isAsShown({ want, flags }, got, '') !== fits);
    expect(differing).toEqual([]);
    expect(rows.filter(([want, got, , fits]) => fits && want !== got).length).toBeGreaterThan(500);
  });
});
