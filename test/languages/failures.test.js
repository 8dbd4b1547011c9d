import { expect, test } from 'vitest';
import { compilerErrorIn, errorIn, isCrashLine } from '../../src/languages/failures.ts';
import { plainWords } from '../../src/languages/plain-words.ts';

test.each([
  ['KeyError: 1\n\nDuring handling:\nValueError: <A at 0x7f3a12bc>\n', 'ValueError: <A at 0x…>'],
  ['Exception in thread "main" java.io.IOException: no\n\tat A.main(A.java:3)\n', 'java.io.IOException: no'],
  ['Uncaught TypeError: f is not a function\n', 'TypeError: f is not a function'],
  ['That was an Error\n', undefined],
])('the error in %j is %j', (log, error) => {
  expect(errorIn(log)).toBe(error);
});

test.each([
  ["a.c:1:1: warning: unused\na.c:2:1: error: expected ';'\na.c:3:1: error: later\n", "expected ';'"],
  ["a.c:(.text+0x5): undefined reference to `f'\ncollect2: error: ld failed\n", "undefined reference to `f'"],
  ['make: nothing to do\n', undefined],
])("the compiler's first complaint in %j is %j", (log, error) => {
  expect(compilerErrorIn(log)).toBe(error);
});

test('the lines of a crash are told from those of the program', () => {
  const crash = [
    'Traceback (most recent call last):',
    '  File "a.py", line 2',
    'Exception in thread "main" x',
    'EOFError',
  ];
  expect([...crash, 'Number: 2', 'File not found'].filter(isCrashLine)).toEqual(crash);
});

test.each([
  ["AttributeError: 'builtin_function_or_method' object has no attribute 'remove'", 'missing ()'],
  ["TypeError: object of type 'method' has no len()", 'missing ()'],
  ["TypeError: 'NoneType' object is not iterable", 'sort(), reverse()'],
  ["AttributeError: 'list' object has no attribute 'function'", 'asks for "function"'],
])('%s is explained with %j', (said, words) => {
  expect(plainWords('exception', said)).toContain(words);
});
