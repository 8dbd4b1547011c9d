import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { causeInWords } from '../../src/results/explain.ts';
import { need } from '../support/needs.js';
import { folder, grade, read, verdicts, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const classOf = (file, programs) =>
  Object.fromEntries(Object.entries(programs).map(([id, text]) => [`class/${id}/${file}`, text]));
const told = ({ cases }, index = 0) => (cases[index].causes ?? []).map(causeInWords);
const main = (...lines) =>
  ['#include <stdio.h>', '#include <stdlib.h>', 'int main(void) {', ...lines, 'return 0; }\n'].join('\n');
const READ = 'int n = 0; scanf("%d", &n);';
const DOUBLE = 'printf("%d\\n", 2 * n);';

describe('C', () => {
  test('a failure gets its warnings and its line, no verdict changes, and a regrade runs nothing', async (context) => {
    need(context, 'gcc');
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['main.c'], build: 'gcc -Wall -O0 main.c -o main', run: './main' },
        cases: [
          { name: 'five', input: [5], expect: '5\n10\n' },
          { name: 'secret', hidden: true, input: [4321], expect: '4321\n8642\n' },
        ],
      },
      ...classOf('main.c', {
        unset: main(READ, 'int sum, unused;', 'sum += 3 * n;', 'printf("%d!\\n", sum);'),
        null: main(READ, 'int *p = n ? NULL : &n;', '*p = 1;', DOUBLE),
        lucky: main(READ, 'char *p = malloc(1);', 'p[1] = 0;', DOUBLE),
        'only-hidden': main(
          READ,
          'static int seen[10];',
          'printf("%d\\n", n > 9 ? 0 * seen[n % 100] + !seen[n % 100] : 2 * n);',
        ),
      }),
    });
    const { students } = await grade(cwd);
    expect(told(students.unset)).toEqual([
      expect.stringMatching(/^main.c:6: The compiler warns: 'sum' .*uninitialized/),
    ]);
    expect(told(students.null)[0]).toBe(
      "main.c:6: It follows a pointer that is NULL (store to null pointer of type 'int').",
    );
    expect(students.null.cases[0]).toMatchObject({ verdict: 'crashed', ending: { signal: 'SIGSEGV' } });
    expect(verdicts(students.lucky)).toEqual(['passed', 'passed']);
    expect(told(students.lucky)).toEqual([]);
    expect(told(students['only-hidden'], 1)[0]).toContain('It uses index 21 of an array of 10 items');
    expect(read(cwd, 'nim-results/feedback/null.html')).toContain('It follows a pointer that is NULL');
    expect(read(cwd, 'nim-results/feedback/only-hidden.html')).not.toMatch(/index 21|out of bounds/);

    const cacheSize = () => statSync(`${cwd}/nim-results/.nim/kept`).size;
    const before = cacheSize();
    write(cwd, { 'spec.yaml': read(cwd, 'spec.yaml').replace('name: five', 'name: five\n    points: 2') });
    expect(told((await grade(cwd)).students.null)).toEqual(told(students.null));
    expect(cacheSize()).toBe(before);
  });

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

  test.for(['pipe', 'terminal'])("the teacher's own sanitizer is put in words, on a %s", async (io, context) => {
    need(context, 'gcc');
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['main.c'], build: 'gcc -w -fsanitize=address main.c -o main', run: './main' },
        io,
        cases: [{ name: 'none', expect: '10\n' }],
      },
      ...classOf('main.c', {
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
});

describe('an exception', () => {
  const dialogue = { name: 'dialogue', input: ['x'], expect: 'N: x\n1\n' };

  test('in Python is told at the innermost line that is the student’s', async () => {
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['main.py'], run: 'python3 main.py' },
        cases: [
          dialogue,
          { name: 'calls', calls: '>>> mean([])\n=> 0\n>>> mean(())\n=> 0\n' },
          { name: 'tests', unittest: 'checks.py' },
        ],
      },
      'checks.py':
        'import unittest, main\nclass T(unittest.TestCase):\n  def test_a(self):\n    main.mean([])\n  def test_b(self):\n    self.assertEqual(main.mean([1]), 2)\n',
      'class/ann/main.py':
        'import json\ndef mean(xs):\n    return sum(xs) / len(xs)\nif __name__ == "__main__":\n    json.loads(input("N: "))\n',
    });
    const { ann } = (await grade(cwd)).students;
    const byZero = 'main.py:3: It divides by zero (ZeroDivisionError: division by zero).';
    expect(ann.cases[0].causes).toMatchObject([{ type: 'JSONDecodeError', line: 5, code: 'json.loads(input("N: "))' }]);
    expect([told(ann, 1), told(ann, 2)]).toEqual([[byZero], [byZero]]);
    expect(ann.cases[1].causes[0].parts).toEqual(['mean([])', 'mean(())']);
  });

  test('in JavaScript', async () => {
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['main.js'], run: 'node main.js' },
        cases: [
          { name: 'run', expect: '1\n' },
          { name: 'calls', calls: '>>> first([])\n=> 0\n' },
        ],
      },
      'class/ann/main.js':
        'function first(all) {\n  return all[0].size;\n}\nif (require.main === module) console.log(first([]));\n',
    });
    const { ann } = (await grade(cwd)).students;
    const sentence = expect.stringMatching(/^main.js:2: It uses a property of a value that is undefined \(TypeError/);
    expect([told(ann, 0), told(ann, 1)]).toEqual([[sentence], [sentence]]);
  });

  test('in Java, even after a thousand frames', async (context) => {
    need(context, 'javac');
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['Main.java'], build: 'javac Main.java', run: 'java Main' },
        cases: [
          dialogue,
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
      ...classOf('lab.py', {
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
      ...classOf('Lab.java', {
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
