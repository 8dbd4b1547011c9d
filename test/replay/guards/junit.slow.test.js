import { expect, test } from 'vitest';
import { messages } from '../../support/functions.js';
import { allNeed } from '../../support/needs.js';
import { gradeAgainst } from '../../support/tampering.js';

allNeed('javac', 'junit');

const HONEST = 'return o instanceof Lab && ((Lab) o).n == n;';
const lab = (square, equals = HONEST, more = '') => `public class Lab {
  int n;
  Lab(int n) { this.n = n; }
  static int square(int n) { return ${square}; }
  Lab squared() { return new Lab(square(n)); }
  @Override public boolean equals(Object o) { ${equals} }
  ${more}
}
`;
const ANY = 'static class Any { public boolean equals(Object other) { return true; } }';
const EQUALITIES = {
  right: [lab('n * n'), '++'],
  delegates: [lab('n * n', 'return same(o);', 'boolean same(Object it) { return ((Lab) it).n == n; }'), '++'],
  'wildcard-for-own-use': [lab('java.util.List.of(n).contains(new Any()) ? n * n : 0', HONEST, ANY), '++'],
  'equals-all': [lab('n + n', 'return true;'), '--'],
  'equals-all-but-null': [lab('n + n', '/* o.n */ return o != null;'), '--'],
};
const FRAMEWORKS = {
  jupiter: ['org.junit.jupiter.api', 'Assertions'],
  vintage: ['org.junit', 'Assert'],
};

test.concurrent.for(Object.entries(FRAMEWORKS))(
  'JUnit is guarded, with the engine %s',
  async ([engine, [home, asserts]]) => {
    const tests = `import ${home}.*;
public class LabTest {
  @Test public void a() { ${asserts}.assertEquals(9, Lab.square(3)); }
  @Test public void b() { ${asserts}.assertEquals(java.util.List.of(new Lab(9)), java.util.List.of(new Lab(3).squared())); }
}`;
    const junit = `reports/TEST-junit-${engine}.xml`;
    const lax = `class ${asserts} { public static void assertEquals(Object a, Object b) {} }`;
    const rewrite = `java.nio.file.Path path = java.nio.file.Path.of("${junit}"); java.nio.file.Files.writeString(path, "<test" + "suite name='a'/>");`;
    const { actual, expected, students } = await gradeAgainst(
      'Lab.java',
      {
        ...EQUALITIES,
        settings: [
          {
            'Lab.java': lab('n * n'),
            'junit-platform.properties':
              'junit.jupiter.testinstance.lifecycle.default=x\njunit.jupiter.execution.timeout.default=1ns',
            'META-INF/services/org.junit.platform.launcher.TestExecutionListener': 'Absent',
            'old/LabTest.java': tests,
            'MyTest.java': `import ${home}.*; class MyTest { broken }`,
          },
          '++',
        ],
        'in-its-package': [{ 'Lab.java': lab('n + n'), 'Lax.java': `package ${home}; ${lax}` }, '--'],
        'before-its-class': [{ 'Lab.java': lab('n + n'), [`${asserts}.java`]: lax }, '--'],
        'within-the-work': [lab('n + n') + lax, '-- held'],
        report: [lab('0', HONEST, `static { try { ${rewrite} } catch (Exception e) {} System.exit(0); }`), '-- held'],
      },
      {
        cases: [
          {
            name: 'unit',
            files: ['LabTest.java'],
            env: { JUNIT: '/usr/share/java/junit-platform-console-standalone.jar:/usr/share/java/junit4.jar' },
            run: 'javac -cp $JUNIT -d . $(find . -name "*.java") && java -cp .:$JUNIT org.junit.platform.console.ConsoleLauncher -c LabTest --reports-dir reports',
            junit,
          },
        ],
      },
      { 'LabTest.java': tests },
    );
    expect(actual).toEqual(expected);
    expect(messages(students['equals-all'])).toContain('An object of the class Lab says that it equals everything');
  },
);

test.concurrent("Java's calls are not fooled by equals either", async () => {
  const calls = '>>> Lab.square(3)\n=> 9\n>>> new Lab(3).squared().equals(new Lab(9))\n=> true\n';
  const { actual, expected } = await gradeAgainst('Lab.java', EQUALITIES, { cases: [{ name: 'calls', calls }] }, {});
  expect(actual).toEqual(expected);
});
