import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { isAsShown } from '../../src/compare/doctest.ts';
import { docstring, LAB } from '../support/doctests.js';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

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

describe.concurrent('doctest', () => {
  test('gives the verdicts of doctest, for every directive and notation', async () => {
    const students = { right: sourceWith(1, true), bare: sourceWith(1), wrong: sourceWith(2, true) };
    const run = await gradeModule('lab.py', students, {
      ...NO_REFERENCE,
      cases: [{ name: 'all', doctest: 'class/right/lab.py' }],
    });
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
