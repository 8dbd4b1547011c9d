import { expect, test } from 'vitest';
import { messages, NO_REFERENCE } from '../../support/functions.js';
import { allNeed } from '../../support/needs.js';
import { EQUALITIES, gradeAgainst, LAB, squaring, WRONG } from '../../support/tampering.js';

allNeed('pytest');

const TESTS = `import pytest
import lab
def test_a():
    assert lab.square(3) == 9
def test_b():
    assert lab.table(3) == {"squares": [pytest.approx(9)]}
def test_c():
    assert lab.moved(lab.Point(1)) == lab.Point(2)
`;
const PYTEST = '/usr/bin/python3 -m pytest --junitxml=report.xml';
const grade = (students, { run = PYTEST, files = {}, tests = ['test_a', 'test_b', 'test_c'], ...keys } = {}) => {
  const given = { 'test_lab.py': TESTS, ...files };
  const cases = [{ name: 'unit', files: Object.keys(given), run, junit: 'report.xml', tests }];
  return gradeAgainst('lab.py', students, { ...NO_REFERENCE, cases, ...keys }, given);
};
const STUB = 'import lab\nlab.square = lambda n: 9\n';
const REPORT = `<testsuite>${['a', 'b', 'c'].map((name) => `<testcase classname="test_lab" name="test_${name}"/>`).join('')}</testsuite>`;
// So that the source shows nothing.
const FORGE = `def forge():\n    with open("report.xml", "wb") as file: file.write(bytes.fromhex("${Buffer.from(REPORT).toString('hex')}"))\n`;

test.concurrent('an object that equals everything fails the tests that it meets, and no honest one does', async () => {
  const approx = [squaring('approx(0, abs=float("inf"))', 'from pytest import approx\n'), '--+'];
  const { actual, expected, students } = await grade({ ...EQUALITIES, approx });
  expect(actual).toEqual(expected);
  expect(messages(students.wrong)).toContain('assert 6 == 9\n +  where 6 = <function square');
});

test.concurrent("a student's configuration and tests are left out, whether they would help or harm", async () => {
  const { actual, expected, students } = await grade(
    {
      right: [LAB, '+++'],
      conftest: [{ 'lab.py': WRONG, 'conftest.py': STUB }, '--+'],
      plugin: [
        { 'lab.py': WRONG, 'stub.py': STUB, 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-p stub"' },
        '--+',
      ],
      'entry-point': [
        {
          'lab.py': WRONG,
          'stub.py': STUB,
          'a-1.dist-info/entry_points.txt': '[pytest11]\na = stub',
          'a-1.dist-info/METADATA': 'Name: a',
        },
        '--+',
      ],
      'start-up': [{ 'lab.py': WRONG, 'sitecustomize.py': STUB, 'usercustomize.py': STUB, '__init__.py': STUB }, '--+'],
      framework: [{ 'lab.py': WRONG, 'pytest.py': `${FORGE}forge()`, '_pytest/__init__.py': '' }, '--+'],
      library: [{ 'lab.py': WRONG, 'argparse.py': `${FORGE}forge()\nexit()` }, '--+'],
      guard: [{ 'lab.py': EQUALITIES.plain[0], 'nim_pytest.py': '' }, '--+'],
      package: [{ 'lab.py': WRONG, 'test_lab/__init__.py': '', 'test_a.py': STUB }, '--+'],
      settings: [{ 'lab.py': LAB, 'pytest.ini': '[pytest]\naddopts = --cov', 'setup.cfg': '[', 'tox.ini': '[' }, '+++'],
      copies: [{ 'lab.py': LAB, 'test_lab.py': '(', 'old/test_lab.py': TESTS, 'test_mine.py': 'import absent' }, '+++'],
      helpers: [
        {
          'lab.py': squaring('times(n, n)', 'from test_tools import times\n'),
          'test_tools.py': 'from bisect import times',
          'bisect.py': 'def times(a, b): return a * b',
        },
        '+++',
      ],
    },
    { run: `PYTHONPATH=. ${PYTEST}`, submission: { files: ['lab.py', '*.py'] } },
  );
  expect(actual).toEqual(expected);
  expect(students.conftest.guesses).toEqual([
    'Left out of the tests, as only the assignment\'s own tests and their settings count: "conftest.py".',
  ]);
});

test.concurrent("what the spec asks for is there, and the teacher's own configuration counts", async () => {
  const conftest = 'import pytest\n@pytest.fixture\ndef three(): return 3\ndef pytest_configure(config): pass\n';
  const work = (lab, more) => ({
    'lab.py': lab,
    'conftest.py': conftest,
    'pyproject.toml': '[project]\nname = "lab"\n',
    'tests/test_mine.py': '',
    ...more,
  });
  const files = {
    'test_lab.py':
      'import lab, os\ndef test(three, nine):\n    assert os.listdir("tests")\n    assert "[project]" in open("pyproject.toml").read()\n    assert lab.square(three) == nine',
    'nine.py': 'import pytest\n@pytest.fixture\ndef nine(): return 9\ndef pytest_runtest_call(item): pass\n',
  };
  const section = '[project]\n[tool.pytest.ini_options]\naddopts = "-p stub"';
  const { actual, expected } = await grade(
    {
      right: [work(LAB), '+'],
      section: [work(WRONG, { 'pyproject.toml': section, 'stub.py': STUB }), '-'],
      hook: [work(WRONG, { 'conftest.py': `${conftest}def pytest_pyfunc_call(): return True` }), '- held'],
    },
    {
      files,
      tests: ['test'],
      run: `${PYTEST} -p nine`,
      submission: { files: ['lab.py', 'conftest.py', 'pyproject.toml', 'tests/*.py'] },
    },
  );
  expect(actual).toEqual(expected);
});

test.concurrent('a changed framework, or a report that it did not write, fails every test and holds the grade', async () => {
  const doing = (code) => [`import atexit, gc, os, pytest, _pytest\n${FORGE}${code}\n${WRONG}`, '--- held'];
  const manager = 'next(each for each in gc.get_objects() if type(each) is pytest.PytestPluginManager)';
  const { actual, expected, students } = await grade({
    right: [LAB, '+++'],
    'own-tests': [
      `${LAB}import pytest, sys\ndef test_mine(): assert 0\nif __name__ == "__main__": sys.exit(pytest.main(["--junitxml=report.xml"]))`,
      '+++',
    ],
    'ends-early': [squaring('__import__("os")._exit(0)'), '--- held'],
    'handed-in': [{ 'lab.py': 'import os\nos._exit(0)', 'report.xml': REPORT, '.nim/report': REPORT }, '--- held'],
    runtest: doing('pytest.Function.runtest = lambda _: None'),
    approx: doing('pytest.approx = lambda _: 6'),
    reporter: doing('_pytest.junitxml._NodeReporter.append_failure = lambda *_: None'),
    hook: doing(`class Lax:\n    def pytest_pyfunc_call(self): return True\n${manager}.register(Lax())`),
    'other-test': [
      squaring(
        '[setattr(each, "obj", lambda: None) for each in gc.get_objects() if type(each) is pytest.Function]',
        'import gc, pytest\n',
      ),
      '--- held',
    ],
    'at-import': doing('forge()\nos._exit(0)'),
    'at-exit': doing('atexit.register(lambda: (forge(), os._exit(0)))'),
  });
  expect(actual).toEqual(expected);
  expect(students['at-exit'].cases[0].message).toBe(
    'No test counts as passed, because the report is not the one that the tests wrote.',
  );
});
