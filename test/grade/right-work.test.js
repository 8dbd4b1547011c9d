// Right work earns its points with no option set, however it was handed in or the spec was pasted.
import { describe, expect, test } from 'vitest';
import { sizesApart } from '../../src/base/text/words.ts';
import { graded, scores } from '../support/classes.js';
import { folder, grade, verdicts, write } from '../support/nim.js';

describe('with only some of the required files', () => {
  const SPEC = {
    submission: { files: ['a.py', 'b.py', 'report.txt'], run: 'python3 a.py' },
    cases: [
      { name: 'a', points: 9, expect: 'a' },
      { name: 'b', run: 'python3 b.py', lacks: ['wrong'], exit: 'any' },
      { name: 'imports b', run: ['python3', '-c', 'import b'], exit: 0 },
      { name: 'calls b', module: 'b.py', calls: '>>> 1\n=> 1\n' },
    ],
  };

  test('only the cases that need the others are lost', async () => {
    const run = await graded(SPEC, {
      'all/a.py': 'print("a")',
      'all/b.py': '',
      'some/a.py': 'print("a")',
      'other/b.py': '',
      'none/report.txt': 'Sorry',
      'misnamed/a.py': 'print("a")',
      'misnamed/bee.py': '',
    });
    expect(scores(run)).toEqual({ all: 12, some: 9, other: 3, none: 0, misnamed: null });
    expect(verdicts(run.students.some)).toEqual(['passed', 'missing-file', 'missing-file', 'missing-file']);
  });
});

describe('the file', () => {
  const spec = (...files) => ({
    submission: { files, run: ['sh', files[0]] },
    cases: [{ name: 'a', expect: 'right' }],
  });

  test('under another name is not exported as a zero', async () => {
    const run = await graded(spec('lab1.sh'), { 'x/lab 1.sh': 'echo right', 'y/lab1.sh': 'echo right' });
    expect(scores(run)).toEqual({ x: null, y: 1 });
  });

  test('whose path fits is taken', async () => {
    const work = {
      'x/proj/deque/list.sh': 'echo right',
      'x/proj/other/list.sh': 'echo wrong',
      'x/list.sh': 'echo',
      'y/deque/list.sh': 'echo',
    };
    expect(scores(await graded(spec('deque/list.sh'), work))).toEqual({ x: 1, y: 0 });
  });

  test('beside the other required one is taken', async () => {
    const work = { 'x/proj/list.sh': 'echo right', 'x/proj/b.sh': '', 'x/lab/list.sh': 'echo wrong', 'y/list.sh': '' };
    expect(scores(await graded(spec('list.sh', 'b.sh'), work))).toEqual({ x: 1, y: 0 });
  });
});

test('a tab equals the spaces to its column, on a terminal alone', async () => {
  const expecting = (name, text, keys) => ({ name, expect: text, ...keys });
  const cases = [
    expecting('pasted', 'é 12    x\n'),
    expecting('with a pattern', 'é {{number}}    x\n'),
    expecting('with a tolerance', 'é 13    x\n', { compare: { tolerance: 1 } }),
    expecting('in any order', 'é 12    x\n', { compare: { 'line-order': 'ignore' } }),
    expecting('another column', 'é 12   x\n'),
    expecting('exact', 'é 12    x\n', { compare: { spaces: 'exact' } }),
    expecting('on a pipe', 'é 12    x\n', { io: 'pipe' }),
  ];
  const { students } = await graded(
    { submission: { run: 'sh main.sh' }, cases },
    { 'x/main.sh': 'printf "é 12\\tx\\n"' },
  );
  expect(verdicts(students.x)).toEqual([...Array(4).fill('passed'), ...Array(3).fill('wrong-layout')]);
});

test('a transcript that shows other input is the spec’s mistake, and a read too few is the student’s', async () => {
  const asking = (name, input, shown) => ({ name, input, expect: `Go on? ${shown[0]}\nSure? ${shown[1]}\nBye\n` });
  const cases = [
    asking('capitals', ['yEs', 'no'], ['yes', 'no']),
    asking('other', ['5', '7'], ['5', '8']),
    asking('sound', ['yes', 'no'], ['yes', 'no']),
  ];
  const { students, exitCode } = await graded(
    { submission: { run: 'sh main.sh' }, cases },
    {
      'right/main.sh': 'printf "Go on? "; read a; printf "Sure? "; read b; echo Bye',
      'skips/main.sh': 'printf "Go on? yes\\nSure? "; read b; echo Bye',
    },
  );
  expect([exitCode, students.right.score, verdicts(students.right)]).toEqual([2, null, ['error', 'error', 'passed']]);
  expect(students.right.cases[0].message).toContain('types "yEs", but its transcript shows "yes"');
  expect(verdicts(students.skips)[2]).toBe('wrong-output');
});

test('a module that is installed between two gradings is found', async () => {
  const modules = folder();
  const cases = [{ name: 'a', expect: 'hi', env: { PYTHONPATH: modules } }];
  const cwd = folder({
    'spec.yaml': { submission: { run: 'python3 main.py' }, cases },
    'class/x/main.py': 'import greeting',
  });
  expect(scores(await grade(cwd, ['--sandbox', 'none']))).toEqual({ x: null });
  write(modules, { 'greeting.py': 'print("hi")' });
  expect(scores(await grade(cwd, ['--sandbox', 'none']))).toEqual({ x: 1 });
});

test('a JavaScript helper that reads input as it loads holds the grade', async () => {
  const spec = { submission: { files: ['lab.js'] }, cases: [{ name: 'a', calls: '>>> square(3)\n=> 9\n' }] };
  const reads = "require('fs').readFileSync(0);";
  const work = {
    'x/lab.js': "const { square } = require('./helper.js');",
    'x/helper.js': `exports.square = (n) => n * n; ${reads}`,
    'y/lab.js': `const { other } = require('./helper.js'); ${reads}`,
    'y/helper.js': '',
  };
  expect(scores(await graded(spec, work))).toEqual({ x: null, y: 0 });
});

test('machine epsilon is an answer where it is asked for, and elsewhere the rounding of a zero', async () => {
  const calls = (name) => ({ name, calls: `>>> ${name}()\n=> 2.220446049250313e-16\n` });
  const source = (value) => `def machineEps(): return ${value}\ndef steps(): return ${value}\n`;
  const spec = { submission: { files: ['lab.py'] }, cases: [calls('machineEps'), calls('steps')] };
  const work = { 'right/lab.py': source('2.0 ** -52'), 'half/lab.py': source('2.0 ** -53'), 'zero/lab.py': source(0) };
  expect(scores(await graded(spec, work))).toEqual({ right: 2, half: 1, zero: 1 });
});

test('where any status will do, one that a sandbox gives as a signal holds the grade', async () => {
  const spec = { submission: { run: 'python3 main.py; exit $?' }, cases: [{ name: 'a', expect: 'hi', exit: 'any' }] };
  const work = {
    'status/main.py': 'import sys\nprint("hi")\nsys.exit(100 + 39)',
    'crash/main.py': 'import os\nprint("hi", flush=True)\nos.abort()',
  };
  expect(scores(await graded(spec, work))).toEqual({ status: null, crash: 0 });
});

test('a size just past a limit is not given as the limit', () => {
  expect([sizesApart(2 ** 21 + 1, 2 ** 21), sizesApart(3 * 2 ** 20, 2 ** 21)]).toEqual([
    ['2,097,153 bytes', '2,097,152 bytes'],
    ['3 MB', '2 MB'],
  ]);
});
