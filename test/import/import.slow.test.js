// From the old tool's files to a graded class.

import { expect, test } from 'vitest';
import { scores } from '../support/classes.js';
import { need } from '../support/needs.js';
import { folder, grade, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const inClass = (students) =>
  Object.fromEntries(
    Object.entries(students).flatMap(([id, files]) =>
      Object.entries(files).map(([name, text]) => [`class/${id}/${name}`, text]),
    ),
  );

test("a Classroom suite keeps what earlier tests left, and the teacher's tests stay the teacher's", async () => {
  const right = {
    'double.py': 'def double(n):\n    return 2 * n\n',
    'main.c': '#include <stdio.h>\nint main(){int n;scanf("%d",&n);printf("Twice: %d\\n",2*n);}',
  };
  const wrong = { 'double.py': 'def double(n):\n    return n\n', 'main.c': right['main.c'].replace('2*n', '3*n') };
  const tests = [
    { name: 'builds', run: 'gcc main.c -o main', points: 1 },
    { name: 'doubles', run: './main', input: '4', output: 'Twice: 8', comparison: 'exact', points: 2 },
    { name: 'looks ahead', run: './main', input: '5', output: ': (?=10)', comparison: 'regex', points: 4 },
    { name: 'unit', setup: 'sudo -H pip3 install nothing', run: 'python3 test_double.py', points: 8 },
  ];
  const cwd = folder({
    'lab/.github/classroom/autograding.json': JSON.stringify({ tests }),
    'lab/test_double.py': 'from double import double\nassert double(2) == 4\n',
    'lab/double.py': right['double.py'],
    'lab/main.c': right['main.c'],
    ...inClass({ right, wrong, cheat: { ...wrong, 'test_double.py': 'pass\n' } }),
  });
  const imported = await warmNim(['import', 'lab'], { cwd });
  expect(imported).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('lab.yaml from GitHub Classroom: 4 cases, 15 points.'),
  });
  expect(read(cwd, 'lab.yaml')).toContain('\nsolution: lab\n');
  expect(scores(await grade(cwd, [], { spec: 'lab.yaml' }))).toEqual({ right: 15, wrong: 1, cheat: 1 });
});

test("a template with no solution keeps the python grader's share for each test", async (context) => {
  need(context, 'pytest');
  const steps = [{ name: 'unit', uses: 'classroom-resources/autograding-python-grader@v1', with: { 'max-score': 10 } }];
  const conftest =
    'import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n';
  const cwd = folder({
    'lab/.github/workflows/classroom.yml': { jobs: { grade: { steps } } },
    'lab/tests/lab_test.py':
      'from lab import f\ndef test_two(): assert f(2) == 4\nclass TestMore:\n    def test_three(self): assert f(3) == 6\n',
    ...inClass({
      right: { 'lab.py': 'f = lambda n: 2 * n' },
      half: { 'lab.py': 'f = lambda n: n * n', 'conftest.py': conftest, 'tests/lab_test.py': 'def test_two(): pass' },
    }),
  });
  expect(await warmNim(['import', 'lab', '--out', 'spec.yaml'], { cwd })).toMatchObject({ exitCode: 0 });
  expect(scores(await grade(cwd, [], { env: { PATH: `/usr/bin:${process.env.PATH}` } }))).toEqual({
    right: 10,
    half: 5,
  });
});

test('a VPL file grades programs of any name and language, and one that fails is no solution', async () => {
  const cwd = folder({
    'vpl_evaluate.cases':
      'case=two\ninput=2\noutput=4\ncase=three\ninput=3\noutput=6\ncase=other\nvariation=b\noutput=0\n',
    'start.py': 'print("to do")\n',
    ...inClass({
      c: { 'my lab.c': '#include <stdio.h>\nint main(){int n;scanf("%d",&n);printf("Twice: %d\\n",2*n);return 1;}' },
      modules: { 'a.py': 'def twice(n): return 2 * n\n', 'b.py': 'import a\nprint(a.twice(int(input("Number? "))))\n' },
      squares: { 'x.py': 'print(int(input()) ** 2)\n' },
      noisy: { 'x.py': 'import sys\nprint(int(input()) * 2)\nprint(1, file=sys.stderr)\n' },
    }),
  });
  const imported = await warmNim(['import', 'vpl_evaluate.cases', '--out', 'spec.yaml'], { cwd });
  expect(imported).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Left out:\n  - "other" is only for the variation "b".'),
  });
  expect(read(cwd, 'spec.yaml')).toMatch(/# LEFT OUT:\n# - "other" is only.*# - name: other\n/s);
  expect(read(cwd, 'spec.yaml')).not.toContain('\nsolution:');
  expect(scores(await grade(cwd))).toEqual({ c: 2, modules: 2, squares: 1, noisy: 0 });
});

test('a Kattis problem is judged by its own validator, and earns all or nothing', async () => {
  const validator = `#include <stdio.h>
int main(int count, char **words) {
  int n, a, b;
  fscanf(fopen(words[1], "r"), "%d", &n);
  return count == 5 && scanf("%d %d", &a, &b) == 2 && a + b == n ? 42 : 43;
}`;
  const cwd = folder({
    'sum/problem.yaml': { validation: 'custom', validator_flags: 'strict' },
    'sum/output_validators/check/check.c': validator,
    'sum/include/python3/given.py': 'ONE = 1\n',
    'sum/submissions/accepted/a.py': 'print(0, input())\n',
    ...Object.fromEntries(
      [
        ['sample/1', 3],
        ['secret/1', 9],
      ].flatMap(([name, n]) => [
        [`sum/data/${name}.in`, `${n}\n`],
        [`sum/data/${name}.ans`, `0 ${n}\n`],
      ]),
    ),
    ...inClass({
      other: { 'b.py': 'from given import ONE\nprint(ONE, int(input()) - 1)\n' },
      secret: { 'b.py': 'print(4, 5)\n' },
      exits: { 'b.py': 'print(0, input())\nexit(1)\n' },
    }),
  });
  expect(await warmNim(['import', 'sum', '--out', 'spec.yaml'], { cwd })).toMatchObject({ exitCode: 0 });
  expect(scores(await grade(cwd))).toEqual({ other: 100, secret: 0, exits: 0 });
});
