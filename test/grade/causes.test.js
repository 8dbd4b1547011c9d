import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { classWith, main, READ, told } from '../support/causes.js';
import { need } from '../support/needs.js';
import { folder, grade, read, verdicts, write } from '../support/nim.js';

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
      ...classWith('main.c', {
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
});
