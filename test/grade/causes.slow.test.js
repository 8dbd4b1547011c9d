import { describe, expect, test } from 'vitest';
import { classWith, main, READ, told } from '../support/causes.js';
import { need } from '../support/needs.js';
import { folder, grade } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test('a build by make gets the sanitizers, and the report leads with the line', async (context) => {
  need(context, 'gcc', 'make');
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['main.c', 'Makefile'], build: 'make', run: './main' },
      io: 'pipe',
      cases: [{ name: 'five', input: [5], expect: '10\n' }],
    },
    'work/Makefile': 'main: main.c\n\tgcc -O2 -Werror main.c -o main\n',
    'work/main.c': main(READ, 'int *p = malloc(n);', 'p[n] = n;', 'printf("%d\\n", p[5]);'),
  });
  const { stdout } = await warmNim(['test', 'spec.yaml', '--submission', 'work'], { cwd });
  expect(stdout).toMatch(
    /five: wrong-output ──\nmain.c:6: It writes outside the memory that was allocated\..*\n {2}│ p\[n\] = n;/,
  );
});

test.for(['pipe', 'terminal'])("the teacher's own sanitizer is put in words, on a %s", async (io, context) => {
  need(context, 'gcc');
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['main.c'], build: 'gcc -w -fsanitize=address main.c -o main', run: './main' },
      io,
      cases: [{ name: 'none', expect: '10\n' }],
    },
    ...classWith('main.c', {
      overflow: main('int all[2], n = 2;', 'all[n] = 1;'),
      leak: main('puts("10"); fflush(stdout);', 'char *p = malloc(7);', 'p = NULL;'),
    }),
  });
  const { students } = await grade(cwd);
  expect(told(students.overflow)[0]).toMatch(/^main.c:5: It (writes outside "all"|uses index 2)/);
  expect(students.overflow.cases[0].log).toContain('stack-buffer-overflow');
  expect(told(students.leak)[0]).toBe('main.c:5: The memory that is allocated here is never freed (memory leaks).');
  expect(students.leak.cases[0].mismatch?.diagnosis ?? '').not.toContain('blank line');
});

test('a bus error is explained', async (context) => {
  need(context, 'gcc', 'linux');
  const map = 'char *p = mmap(0, 4096, PROT_READ, MAP_SHARED, fileno(tmpfile()), 0);';
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['main.c'], build: 'gcc main.c -o main', run: './main' },
      cases: [{ name: 'none', expect: '0\n' }],
    },
    'class/ann/main.c': `#include <sys/mman.h>\n${main(map, 'printf("%d\\n", *p);')}`,
  });
  const { ann } = (await grade(cwd)).students;
  expect(ann.cases[0].message).toContain('a bus error');
  expect(ann.cases[0].causes[0]).toMatchObject({ type: 'BUS', line: 6 });
});

test('calls are made again with the sanitizers', async (context) => {
  need(context, 'g++');
  const cwd = folder({
    'spec.yaml': { submission: { files: ['lab.cpp'] }, cases: [{ name: 'last', calls: '>>> last(3)\n=> 3\n' }] },
    'class/ann/lab.cpp':
      'int last(int n) {\n  int *all = new int[n]();\n  delete[] all;\n  return all[2] * 0 + !!all[2] - 7;\n}\n',
  });
  const { students } = await grade(cwd);
  expect(told(students.ann)[0]).toBe('lab.cpp:4: It uses memory that has been freed (heap-use-after-free, read).');
});

test('an exception in Java is told, even after a thousand frames', async (context) => {
  need(context, 'javac');
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['Main.java'], build: 'javac Main.java', run: 'java Main' },
      cases: [
        { name: 'dialogue', input: ['x'], expect: 'N: x\n1\n' },
        { name: 'deep', args: ['a'], expect: '1\n' },
        { name: 'calls', calls: '>>> Main.deep(1)\n=> 0\n' },
      ],
    },
    'class/ann/Main.java': `public class Main {
  static int deep(int n) { return deep(n + 1); }
  public static void main(String[] words) {
    if (words.length > 0) deep(0);
    System.out.print("N: ");
    new java.util.Scanner(System.in).nextInt();
  }
}\n`,
  });
  const { ann } = (await grade(cwd)).students;
  const endless = expect.stringMatching(/^Main.java:2: A function keeps calling itself.* \(StackOverflowError\)\.$/);
  expect([0, 1, 2].map((index) => told(ann, index))).toEqual([
    ['Main.java:6: The next piece of input is not of the kind that it reads (InputMismatchException).'],
    [endless],
    [endless],
  ]);
});

describe('unit tests that a command runs', () => {
  test('pytest says why it could not collect', async (context) => {
    need(context, 'pytest');
    const run = '/usr/bin/python3 -m pytest --junitxml=out.xml test_lab.py';
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['lab.py'] },
        cases: [{ name: 'tests', run, junit: 'out.xml', tests: ['test_half'], files: ['test_lab.py'] }],
      },
      'test_lab.py': 'from lab import half\ndef test_half():\n    assert half(4) == 2\n',
      ...classWith('lab.py', {
        colon: 'def half(n)\n    return n / 2\n',
        misnamed: 'def halve(n):\n    return n / 2\n',
        zero: 'def half(n):\n    return n / 0\n',
      }),
    });
    const { students } = await grade(cwd);
    expect(told(students.colon)[0]).toMatch(/^lab.py:1: The code cannot be read here.*SyntaxError/);
    expect(students.misnamed.cases[0].mismatch.diagnosis).toContain("cannot import name 'half'");
    expect(told(students.zero)[0]).toMatch(/^lab.py:2: It divides by zero/);
  });

  test('JUnit that cannot be compiled gives the first error', async (context) => {
    need(context, 'javac', 'junit');
    const jar = '/usr/share/java/junit-platform-console-standalone.jar';
    const run = `javac -cp ${jar} *.java && java -jar ${jar} -cp . -c LabTest --reports-dir .`;
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['Lab.java'] },
        limits: { time: '60s' },
        cases: [
          { name: 'tests', run, junit: 'TEST-junit-jupiter.xml', tests: ['LabTest.half()'], files: ['LabTest.java'] },
        ],
      },
      'LabTest.java': 'class LabTest { @org.junit.jupiter.api.Test void half() { Lab.half(4); } }\n',
      ...classWith('Lab.java', {
        many: `class Lab {\n  static int half(int n) {\n    first = 1;\n${'    later = 1;\n'.repeat(9)}    return 1; } }\n`,
        zero: 'class Lab {\n  static int half(int n) { return n / (n - n); } }\n',
      }),
    });
    const { students } = await grade(cwd);
    expect(told(students.many)).toEqual(['Lab.java:3: This does not compile: cannot find symbol.']);
    expect(students.many.cases[0]).toMatchObject({
      message: expect.stringContaining('do not compile'),
      log: expect.stringContaining('first = 1'),
    });
    expect(told(students.zero)).toEqual(['Lab.java:2: It divides by zero (ArithmeticException: / by zero).']);
  });
});
