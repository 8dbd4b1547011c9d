// Real test frameworks, and the example course.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradeModule, messages, signs } from '../support/functions.js';
import { need } from '../support/needs.js';
import { folder, grade, ROOT } from '../support/nim.js';

test.concurrent('pytest gives points test by test, and none for ending early', async (context) => {
  need(context, 'pytest');
  const tests =
    'import pytest, lab\n@pytest.mark.parametrize("n", [2, 3, 4])\ndef test_square(n):\n    assert lab.square(n) == n * n\n';
  const square = (body) => `def square(n):\n    ${body}\n`;
  const run = await gradeModule(
    'lab.py',
    {
      right: square('return n * n'),
      wrong: square('return n + n'),
      quits: square('return 4 if n == 2 else __import__("pytest").exit("", returncode=0)'),
      syntax: 'def (',
    },
    {
      cases: [
        {
          name: 'unit',
          files: ['test_lab.py'],
          run: '/usr/bin/python3 -m pytest --junitxml=report.xml',
          junit: 'report.xml',
        },
      ],
    },
    { files: { 'test_lab.py': tests } },
  );
  expect(signs(run)).toEqual({ right: '+++', wrong: '+--', quits: '+--', syntax: '---' });
  expect(messages(run.students.wrong)).toContain('assert 6 == (3 * 3)');
});

test.concurrent('so does JUnit 5', async (context) => {
  need(context, 'javac', 'junit');
  const tests = `import org.junit.jupiter.api.*;
class LabTest {
  @Test void two() { Assertions.assertEquals(4, Lab.square(2)); }
  @Test void three() { Assertions.assertEquals(9, Lab.square(3)); }
}`;
  const lab = (body) => `class Lab { static int square(int n) { ${body} } }`;
  const testCase = {
    name: 'unit',
    files: ['LabTest.java'],
    env: { JUNIT: '/usr/share/java/junit-platform-console-standalone.jar' },
    run: 'javac -cp $JUNIT *.java && java -jar $JUNIT -cp . --scan-classpath --reports-dir reports',
    junit: 'reports/TEST-junit-jupiter.xml',
    limits: { time: '30s' },
  };
  const students = {
    right: lab('return n * n;'),
    wrong: lab('return n + n;'),
    quits: lab('System.exit(0); return 0;'),
  };
  const run = await gradeModule('Lab.java', students, { cases: [testCase] }, { files: { 'LabTest.java': tests } });
  expect(Object.values(run.students).map(({ score }) => score)).toEqual([null, 1, 0.5]);
  expect(messages(run.students.wrong)).toContain('expected: <9> but was: <6>');
});

test.concurrent.for([
  ['rainfall', 'matplotlib', { 'no-main-guard': '+++++ +++ + +', 'prints-and-text': '----- +-- - +' }],
  ['bank', 'javac', { overdrawn: '+-- --' }],
])('the example assignment %s grades as its class was written to', async ([name, tool, expected], context) => {
  need(context, tool);
  const home = join(ROOT, 'examples/course', name);
  const env = { PATH: `/usr/bin:${process.env.PATH}` };
  const run = await grade(folder(), [], { spec: join(home, 'spec.yaml'), submissions: join(home, 'class'), env });
  expect(run.students && signs(run), run.stderr).toEqual(expected);
});
