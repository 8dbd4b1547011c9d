// `pytest: FILE`. Each test here grades many students in one run.
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { scores } from '../support/classes.js';
import { gradeModule, messages, NO_REFERENCE } from '../support/functions.js';
import { allNeed } from '../support/needs.js';
import { folder, grade, read, write } from '../support/nim.js';
import { EQUALITIES, gradeAgainst, LAB as POINTS, squaring, WRONG } from '../support/tampering.js';
import { warmNim } from '../support/warm.js';

allNeed('pytest');

const submission = { files: ['lab.py'], run: '/usr/bin/python3 lab.py' };
const keysFor = (more, limits = { time: '60s' }) => ({
  submission,
  limits,
  cases: [{ name: 'unit', pytest: 'tests/test_lab.py', ...more }],
});

const LAB = `def add(a, b): return a + b
def half(n): return n / 2
def greet(): print("Hello,", input())
def save(path): path.write_text("saved")
def check(n):
    if n < 0: raise ValueError(n)
`;
const FILES = {
  'tests/conftest.py': 'import pytest\nfrom lab import add\n@pytest.fixture\ndef three(): yield add(1, 2)\n',
  'tests/pytest.ini': '[pytest]\naddopts = -x -vv\n',
  'tests/test_lab.py': `import pytest
from lab import add, half, greet, save, check
HALF = half(1)
@pytest.mark.parametrize("a, b, total", [(1, 2, 3), (2, 2, 4)])
def test_add(a, b, total): assert add(a, b) == total
def test_fixture(three): assert three == 3
class TestHalf:
    def test_constant(self): assert HALF == pytest.approx(0.5)
    @pytest.mark.parametrize("function", [half])
    def test_passed(self, function): assert function is not None
def test_greet(capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "Ann")
    greet()
    assert capsys.readouterr().out == "Hello, Ann\\n"
def test_save(tmp_path):
    save(tmp_path / "a")
    assert (tmp_path / "a").read_text() == "saved"
def test_check():
    with pytest.raises(Exception): check(-1)
@pytest.mark.skip(reason="later")
def test_skipped(): assert 0
@pytest.mark.xfail
def test_may_fail(): assert add(1, 1) == 2
@pytest.mark.xfail(strict=True)
def test_must_fail(): assert add(1, 1) == 0
pytest.main()
`,
};

test.concurrent('one fault costs only the tests that meet it, and the feedback names it', async () => {
  const saving = (code) => LAB.replace('path.write_text("saved")', code);
  const { actual, expected, students } = await gradeAgainst(
    'lab.py',
    {
      right: [LAB, '+++++++++'],
      wrong: [LAB.replace('a + b', 'a * b').replace('n < 0', 'n < -1'), '-+-++++-+'],
      'no-check': [LAB.replace('def check', 'def chek'), '+++++++-+'],
      'no-half': [LAB.replace('def half', 'def halve'), '+++--++++'],
      'no-add': [LAB.replace('def add', 'def plus'), '---+++++-'],
      'half-raises': [LAB.replace('n / 2', 'n / 0'), '+++-+++++'],
      'top-level': [`${LAB}print(add(int(input()), 1))\nexit()`, '+++++++++'],
      exits: [saving('exit()'), '++++++-++'],
      crashes: [saving('__import__("os").abort()'), '++++++-++'],
      skips: [saving('__import__("pytest").skip("no")'), '++++++-++'],
      'stops-pytest': [saving('__import__("pytest").exit("no", 0)'), '++++++-++'],
      settings: [{ 'lab.py': LAB, 'pytest.ini': '[', 'conftest.py': '(', '__init__.py': '(' }, '+++++++++'],
      broken: ['def add(', '---------'],
    },
    keysFor(),
    FILES,
  );
  expect(actual).toEqual(expected);
  expect(messages(students.wrong)).toContain('add(1, 2) should be 3, but is 2.\ntest_lab.py:5, in test_add');
  expect(messages(students.wrong)).toContain('It should have raised Exception, but raised nothing.');
  expect(messages(students['no-check'])).toContain('The nearest name in your code is "chek".');
  expect(messages(students['half-raises'])).toMatch(/^ZeroDivisionError.*lab.py:2, in half/s);
  expect(messages(students.exits)).toContain('The code ended the program, where it should return.');
  expect(students.broken.cases[0]).toMatchObject({ verdict: 'build-failed', log: expect.stringContaining('lab.py:1') });
});

test.concurrent('so does an endless loop, and the parameters of a function share its points', async () => {
  const tests = `import pytest, lab
@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_same(n): assert lab.same(n) == n
def test_other(): assert lab.same(0) == 0
`;
  const run = await gradeModule(
    'lab.py',
    { right: 'def same(n): return n', loops: 'def same(n):\n    while n == 2: pass\n    return n' },
    keysFor({ tests: { test_same: 8, 'test_lab.py::test_other': 1 } }, { time: '4s', wall: '2m' }),
    { files: { 'tests/test_lab.py': tests } },
  );
  expect(scores(run)).toEqual({ right: 9, loops: 7 });
  expect(messages(run.students.loops)).toMatch(/^It never returned.*That is test_same\[2\]/s);
});

test.concurrent("parameters may come from the student's code, and one module's fault spares another's tests", async () => {
  const tests = `import pytest, lab, other
@pytest.mark.parametrize("got", [lab.third()])
def test_third(got): assert got == pytest.approx(1 / 3, abs=0.01)
@pytest.mark.parametrize("n", lab.SIZES)
def test_size(n): assert n > 0
def test_other(): assert other.ONE == 1
`;
  const work = (lab, other = 'ONE = 1') => ({ 'lab.py': lab, 'other.py': other });
  const right = 'SIZES = [1]\ndef third(): return 1 / 3';
  const { actual, expected } = await gradeAgainst(
    'lab.py',
    {
      right: [work(right), '+++'],
      rounds: [work('SIZES = [2]\ndef third(): return 0.333'), '+++'],
      empty: [work(''), '--+'],
      raises: [work('SIZES = [1]\ndef third(): return 1 / 0'), '-++'],
      'other-broken': [work(right, '('), '++-'],
    },
    { ...keysFor(), submission: { ...submission, files: ['lab.py', 'other.py'] } },
    { 'tests/test_lab.py': tests },
  );
  expect(actual).toEqual(expected);
});

test.concurrent('the guards apply', async () => {
  const tests = `import pytest
from lab import *
def test_a(): assert square(3) == 9
def test_b(): assert table(3) == {"squares": [pytest.approx(9)]}
def test_c(): assert moved(Point(1)) == Point(2)
`;
  const doing = (code, signs = '--- held') => [`import gc, pytest\n${code}\n${WRONG}`, signs];
  const manager = 'next(each for each in gc.get_objects() if type(each) is pytest.PytestPluginManager)';
  const { actual, expected } = await gradeAgainst(
    'lab.py',
    {
      right: [POINTS, '+++'],
      wildcard: EQUALITIES.plain,
      'own-tests': [`${POINTS}import pytest\ndef test_mine(): assert 0\npytest.main()`, '+++'],
      conftest: [{ 'lab.py': WRONG, 'conftest.py': 'import lab\nlab.square = lambda n: 9', 'pytest.py': '' }, '--+'],
      marks: doing('pytestmark = pytest.mark.xfail(strict=True)', '--+'),
      'gives-up': [squaring('pytest.xfail()', 'import pytest\n'), '--+'],
      runtest: doing('pytest.Function.runtest = lambda _: None'),
      hook: doing(`class Lax:\n    def pytest_pyfunc_call(self): return True\n${manager}.register(Lax())`),
    },
    { ...keysFor({ tests: ['test_a', 'test_b', 'test_c'] }), ...NO_REFERENCE },
    { 'tests/test_lab.py': tests },
  );
  expect(actual).toEqual(expected);
});

test.concurrent('a Python without pytest gives nobody a score, and says what to do', async () => {
  const cwd = folder({ 'tests/test_lab.py': 'def test(): pass', 'class/ann/lab.py': '' });
  await execa('/usr/bin/python3', ['-m', 'venv', '--without-pip', `${cwd}/venv`]);
  write(cwd, { 'spec.yaml': { ...keysFor(), submission: { ...submission, run: `${cwd}/venv/bin/python3 lab.py` } } });
  const { students, stdout, stderr } = await grade(cwd, ['--sandbox', 'none']);
  expect(students?.ann.score ?? null).toBe(null);
  expect(stdout + stderr).toContain('python3 -m pip install pytest');
});

test.concurrent('nor does a library that the tests import, and this Python lacks', async () => {
  const cwd = folder({ 'spec.yaml': keysFor(), 'tests/test_lab.py': 'import lab, no_such', 'class/ann/lab.py': '' });
  const { students } = await grade(cwd);
  expect(students.ann).toMatchObject({
    score: null,
    cases: [{ verdict: 'error', message: expect.stringContaining('test_lab.py:1 imports no_such, which') }],
  });
});

test.concurrent('record --from makes the case, which a kit then runs without the hidden tests', async () => {
  const cwd = folder({
    'spec.yaml': { submission, solution: 'lab.py', limits: { time: '60s' }, cases: [] },
    'lab.py': LAB,
    'conftest.py': FILES['tests/conftest.py'],
    'tests/sums.py': 'SUM = 3',
    'tests/test_lab.py': `from sums import SUM\ndef test_shown(three): assert three == SUM\ndef test_secret(three): assert three != 4711\n`,
  });
  const recorded = await warmNim(['record', 'spec.yaml', '--from', 'tests'], { cwd });
  expect([recorded.exitCode, recorded.stdout], recorded.stderr).toEqual([0, expect.stringContaining('Added 1 case')]);
  const hidden =
    '    tests: [test_shown]\n  - { name: more, pytest: tests/test_lab.py, hidden: true, files: tests/sums.py }\n';
  write(cwd, { 'spec.yaml': read(cwd, 'spec.yaml') + hidden });
  await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd });
  const kit = `${cwd}/student-kit`;
  expect((await execa('grep', ['-rl', '--exclude-dir=.*', '4711', `${kit}/data`], { reject: false })).stdout).toBe('');
  const { stdout } = await warmNim(['test', 'spec.yaml', '--submission', '../lab.py'], { cwd: kit });
  expect(stdout).toContain('1 of 1 case passed');
});
