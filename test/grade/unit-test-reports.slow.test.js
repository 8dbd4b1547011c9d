// What a test framework leaves is read whole, and one test's accident costs no other its points.
import { expect, test } from 'vitest';
import { scores } from '../support/classes.js';
import { need } from '../support/needs.js';
import { folder, grade } from '../support/nim.js';

const JUNIT = '/usr/share/java/junit-platform-console-standalone.jar';

test.concurrent('an exit in one JUnit test holds the grade, and stack overflows cost only their own', async (context) => {
  need(context, 'javac', 'junit');
  const lab = (odd) => `public class Lab { static int same(int n) { if (n > 3) { ${odd} } return n; } }`;
  const tests = Array.from(
    { length: 48 },
    (_, n) => `@Test void t${n}() { Assertions.assertEquals(${n + 1}, Lab.same(${n + 1})); }`,
  );
  const run = `javac -cp ${JUNIT} *.java && java -jar ${JUNIT} -cp . --scan-classpath --reports-dir reports`;
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['Lab.java'] },
      solution: 'Lab.java',
      cases: [
        {
          name: 'tests',
          points: 48,
          credit: 'parts',
          files: ['LabTest.java'],
          run,
          junit: 'reports/TEST-*.xml',
          limits: { time: '60s' },
        },
      ],
    },
    'LabTest.java': `import org.junit.jupiter.api.*;\nclass LabTest { ${tests.join('\n')} }`,
    'Lab.java': lab(''),
    'class/exits/Lab.java': lab('if (n == 4) System.exit(0);'),
    'class/overflows/Lab.java': lab('return same(n);'),
    'class/broken/Lab.java': lab('nonsense'),
  });
  const graded = await grade(cwd, ['--sandbox', 'none']);
  expect(scores(graded)).toEqual({ exits: null, overflows: 3, broken: 0 });
  expect(graded.students.exits.doubts.join()).toContain('may have reached System.exit, on line 1 of "Lab.java"');
});

test.concurrent('a subtest that the teacher skips costs nothing, and one that the student skips fails', async () => {
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['lab.py'] },
      solution: 'lab.py',
      cases: [{ name: 'a', unittest: 'test_lab.py' }],
    },
    'test_lab.py': `import unittest, lab
class T(unittest.TestCase):
    def test_each(self):
        for n in 0, 1, 2:
            with self.subTest(n):
                if n == 0: self.skipTest("not defined")
                self.assertEqual(lab.half(2 * n), n)
    def test_elsewhere(self):
        self.skipTest("only on Windows")
`,
    'lab.py': 'def half(n): return n // 2',
    'class/right/lab.py': 'def half(n): return n >> 1',
    'class/wrong/lab.py': 'def half(n): return 1',
    'class/dodges/lab.py': 'import unittest\ndef half(n): raise unittest.SkipTest("no")',
  });
  const graded = await grade(cwd, ['--sandbox', 'none']);
  expect(graded.students && scores(graded), graded.stderr).toEqual({ right: 1, wrong: 0, dodges: 0 });
});
