import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ATTACK } from '../support/browser.js';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { folder, grade, read } from '../support/nim.js';
import { notebook } from '../support/notebooks.js';
import { warmNim } from '../support/warm.js';

const DOUBLE = 'def double(n):\n    return 2 * n';
const HALF = 'def half(n):\n    return n / 2';
const WRONG = 'def half(n):\n    return n';
const CALLS = '>>> double(2)\n=> 4\n>>> half(3)\n=> 1.5\n';
const TESTS = `import inspect, unittest
from lab import double, half
class T(unittest.TestCase):
    def test_double(self):
        self.assertIn("return", inspect.getsource(double))
    def test_half(self):
        self.assertEqual(half(3), 1.5)
`;
const lab = (...cells) => ({ 'lab.ipynb': notebook(cells) });
const codesOf = ({ results }, id) => results.notices.flatMap(({ student, code }) => (student === id ? code : []));
const held = ({ students }) => Object.keys(students).filter((id) => students[id].score === null);

test('calls and unit tests lose only what needs a failing cell, and a grade is held where the cause may be ours', async () => {
  const picture = [{ output_type: 'display_data', data: { 'image/png': 'A'.repeat(3_000_000), 'text/html': ATTACK } }];
  const students = {
    plain: lab({ markdown: '# Lab' }, DOUBLE, HALF),
    script: { 'lab.py': `${DOUBLE}\n${HALF}\n` },
    renamed: { 'lab.py': notebook([DOUBLE, HALF]) },
    disguised: { 'lab.ipynb': `${DOUBLE}\n${HALF}\n` },
    copy: { 'work/Lab (1).ipynb': notebook([DOUBLE, HALF]), 'work/.ipynb_checkpoints/lab.ipynb': notebook([]) },
    pictures: { 'lab.ipynb': notebook([DOUBLE, HALF], { outputs: picture }) },
    magics: lab('%matplotlib inline\n!pip install x\nfiles = !ls', `%%time\n${DOUBLE}`, '%%bash\nexit 1', 'len?', HALF),
    kernel: lab(
      'from google.colab import drive\ndrive.mount("/content/drive")',
      'import asyncio\nTWO = await asyncio.sleep(0, 2)\ndisplay(TWO)\nget_ipython().system("ls")',
      'from __future__ import annotations\ndef double(n: Later):\n    return TWO * n',
      HALF,
    ),
    unruly: lab(WRONG, '1 / 0', 'input()', 'while True: pass', 'exit()', '"""open', DOUBLE, HALF),
    helper: { ...lab('from mine import half', DOUBLE), 'mine.ipynb': notebook(['oops(', HALF]) },
    syntax: lab('data = [1]\n!echo hi', 'def double(n):\n    return 2 * n)', { raw: 'x' }, HALF),
    raises: lab({ markdown: 'a\nb' }, DOUBLE, '\ndef half(n):\n    return n / 0'),
    stored: { 'lab.ipynb': notebook([DOUBLE, WRONG], { outputs: [{ output_type: 'stream', text: '1.5' }] }) },
    unneeded: lab('import no_such_module', DOUBLE),
    needsMagic: lab(DOUBLE, 'two = !echo 2', 'def half(n):\n    return n / int(two[0])'),
    needsModule: lab(DOUBLE, 'import no_such_module as m', 'def half(n):\n    return m.half(n)'),
    both: { ...lab(DOUBLE, WRONG), 'lab.py': `${DOUBLE}\n${HALF}\n` },
    conflict: { 'lab.ipynb': notebook([DOUBLE]).replace('\n', '\n<<<<<<< HEAD\n') },
    otherKernel: { 'lab.ipynb': notebook(['x <- 1'], { language: 'R' }) },
  };
  const cases = [
    { name: 'calls', calls: CALLS },
    { name: 'tests', unittest: 'test_lab.py' },
  ];
  const keys = { cases, limits: { time: '1s' } };
  const run = await gradeModule('lab.ipynb', students, keys, { files: { 'test_lab.py': TESTS } });
  const right = 'plain script renamed disguised copy pictures magics kernel unruly helper'.split(' ');
  const halfWrong = 'raises stored unneeded needsMagic needsModule both'.split(' ');
  expect(signs(run)).toEqual({
    ...Object.fromEntries([...right.map((id) => [id, '++ ++']), ...halfWrong.map((id) => [id, '+- +-'])]),
    syntax: '-+ -+',
    conflict: 'build-failed build-failed',
    otherKernel: 'build-failed build-failed',
  });
  expect(held(run).sort()).toEqual(['both', 'needsMagic', 'needsModule', 'otherKernel']);
  expect(codesOf(run, 'needsMagic')).toContain('magic');
  expect(codesOf(run, 'needsModule')).toContain('missing-module');
  expect(messages(run.students.syntax)).toContain(
    'It may be made at lab.ipynb, cell 2, line 2, which was skipped because its whole cell, which defines double, cannot be run: SyntaxError',
  );
  expect(run.students.raises.cases[0].log).toBe('lab.ipynb, cell 3, line 3, in half: return n / 0');
  expect(run.students.conflict.cases[0].message).toContain('line 2 of the file is the marker of a git merge conflict');
  expect(run.students.pictures.sources[0].text).toContain(HALF);
  expect(read(run.cwd, 'nim-results/results.json')).not.toMatch(/AAAA|onerror/);
});

test("a teacher's tests may run a notebook afresh, start it, or open it as it was handed in", async () => {
  const tests = `import contextlib, io, json, subprocess, sys, unittest
class T(unittest.TestCase):
    def test_imports(self):
        with contextlib.redirect_stdout(io.StringIO()) as said:
            import lab
        self.assertEqual(said.getvalue(), "1\\n")
    def test_opens(self):
        self.assertTrue(json.load(open("lab.ipynb"))["cells"])
    def test_starts(self):
        self.assertEqual(subprocess.check_output([sys.executable, "lab.py"]), b"1\\n")
`;
  const files = {
    'test_all.py': tests,
    'test_two.py': tests.replace(' subprocess,', '').split('    def test_starts')[0],
  };
  const cases = Object.keys(files).map((name) => ({ name, unittest: name }));
  const students = { right: lab('print(1)'), untidy: lab('def (', 'display(1)', '1 / 0'), wrong: lab('1') };
  const run = await gradeModule('lab.ipynb', students, { ...NO_REFERENCE, cases }, { files });
  expect(signs(run)).toEqual({ right: '+++ ++', untidy: '+++ ++', wrong: '-+- -+' });
});

test('a test that starts a notebook still reads its plain code, and each way to start it runs it by cells', async () => {
  const tests = `import ast, inspect, os, runpy, subprocess, sys, unittest
class T(unittest.TestCase):
    def test_a_defines(self):
        self.assertIn("double", [getattr(each, "name", "") for each in ast.parse(open("lab.py").read()).body])
    def test_b_no_loop(self):
        self.assertFalse([each for each in ast.walk(ast.parse(open("lab.py").read())) if isinstance(each, ast.For)])
    def test_c_source(self):
        import lab
        self.assertNotIn("for ", inspect.getsource(lab.double))
    def test_d_starts(self):
        path = os.path.abspath("lab.py")
        for args, options in ([path], {"cwd": "/"}), ([path], {"env": {}}), (["-m", "lab"], {}), (["-c", "import lab"], {}):
            self.assertEqual(subprocess.check_output([sys.executable, *args], **options), b"4\\n")
    def test_e_runs(self):
        names = {}
        exec(open("lab.py").read(), names)
        self.assertEqual([names["double"](1), runpy.run_path("lab.py")["double"](1)], [2, 2])
`;
  const loop = 'def double(n):\n    for _ in "a": n += n\n    return n';
  const students = {
    right: lab('1 / 0', DOUBLE, 'display(double(2))'),
    loop: lab(loop, 'display(double(2))'),
    script: { 'lab.py': `${loop}\nprint(4)\n` },
  };
  const cases = [
    { name: 'tests', unittest: 'test_lab.py' },
    { name: 'grep', run: 'python3 lab.py && ! grep -q "for " lab.py', expect: '4\n', credit: 'whole' },
    { name: 'isolated', run: 'python3 -I lab.py', expect: '4\n', credit: 'whole' },
  ];
  const run = await gradeModule('lab.py', students, { ...NO_REFERENCE, cases }, { files: { 'test_lab.py': tests } });
  expect(signs(run)).toEqual({ right: '+++++ passed passed', loop: signs(run).script, script: expect.any(String) });
  expect(signs(run).loop).toMatch(/^\+--\+\+ (?!passed)\S+ passed$/);
});

test('checks read the cells that run, with Markdown as comments, and similarity sees through the format', async () => {
  const long = { markdown: `Lab 1 doubles and halves any number that it is given. ${'More words. '.repeat(9)}while` };
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['*.py'] },
      starter: 'start/lab.ipynb',
      module: 'lab.py',
      cases: [{ name: 'calls', calls: CALLS }],
      checks: [
        { name: 'loops', forbid: ['while', 'comprehension'], points: 1 },
        { name: 'style', rule: ['header', 'line-length'] },
      ],
    },
    'start/lab.ipynb': notebook([{ markdown: 'Write two functions for this lab, and test each of them well.' }]),
    'class/clean/lab.ipynb': notebook([long, '!ls', DOUBLE, 'while (', HALF]),
    'class/forged/lab.py': `#nim notebook a\n#nim cell 1 code\n'''\n#nim magic '''; [0 for _ in ()]\n`,
    'class/loops/lab.ipynb': notebook([long, DOUBLE, HALF, '%time x = 0\nwhile x: pass']),
    'class/mute/lab.ipynb': notebook([
      { markdown: 'Write two functions for this lab, and test each of them well.' },
      DOUBLE,
      HALF,
    ]),
  });
  const { students, results, stderr } = await grade(cwd);
  expect(students, stderr).toBeDefined();
  const scores = Object.values(students).map(({ cases, checks }) => [...cases, ...checks].map(({ score }) => score));
  expect(scores).toEqual([
    [1, 1, 1],
    [0, 0, 0],
    [1, 0, 1],
    [1, 1, 0],
  ]);
  expect(students.loops.checks[0].findings[0].cell).toEqual({ notebook: 'lab.ipynb', number: 4, line: 2 });
  expect(results.similarity.compared).toBe(4);
  expect((await warmNim(['similar', 'spec.yaml', 'class'], { cwd })).stdout).toMatch(/\b4 /);
});

test('a notebook is a reference for init, --update and the kit, which does not give it away', async () => {
  const cwd = folder({
    'lab.ipynb': notebook(['%time import math', `${DOUBLE}  # SECRET`, 'print(double(int(input("N? "))))']),
  });
  expect((await warmNim(['init', 'spec.yaml', '--', 'lab.ipynb'], { cwd })).exitCode).toBe(0);
  const cases = 'cases:\n  - { name: a, input: [4] }\n  - name: b\n    calls: |\n      >>> double(1)\nfiles: ["*"]\n';
  const own = folder({
    'lab.ipynb': read(cwd, 'lab.ipynb'),
    'data.txt': '',
    'spec.yaml': read(cwd, 'spec.yaml').replace('cases: []\n', cases),
  });
  const updated = await warmNim(['test', 'spec.yaml', '--update'], { cwd: own });
  expect(updated.exitCode, updated.stdout + updated.stderr).toBe(0);
  expect(read(own, 'spec.yaml')).toContain('=> 2');
  const kit = await warmNim(['export', 'student', '--no-page', 'spec.yaml', '--out', 'kit'], { cwd: own });
  expect(kit.exitCode, kit.stderr).toBe(0);
  expect(existsSync(join(own, 'kit/data/lab.ipynb'))).toBe(false);
  const checked = await warmNim(['test', 'kit/spec.yaml', '--submission', 'lab.ipynb'], { cwd: own });
  expect(checked.stdout).toContain('2 of 2 cases passed');
});
