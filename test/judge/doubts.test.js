import { expect, test } from 'vitest';
import { doubtsAbout } from '../../src/judge/doubts.ts';

const outcome = (verdict, transcript = '') => ({
  verdict,
  transcript,
  typed: [],
  ending: { kind: 'exited', status: 1 },
});
const UNTOUCHED = { changed: [], moved: [] };
const doubts = (text, cases, handling = UNTOUCHED) =>
  doubtsAbout(cases, [{ file: 'a.py', text }], ['a.py', 'data.txt'], handling);

test.each([
  ['open("C:\\\\Users\\\\me\\\\data.txt")', 'works only on your own computer'],
  ['open("files\\\\data.txt")', 'works only on your own computer'],
  ['open("/Users/me/data.txt")', 'works only on your own computer'],
  ['open("Data.TXT")', 'The file is called "data.txt", and not "Data.TXT"'],
])('%s is named as a cause', (source, cause) => {
  expect(doubts(source, [outcome('wrong-output')])).toEqual([expect.stringContaining(cause)]);
  expect(doubts(source, [outcome('passed')])).toEqual([]);
});

test.each([
  ['print(f"{"*" * n}")', 1],
  ["print(f'Name: {row['name']}')", 1],
  ['print(f"{\'\\n\'.join(a)}")', 1],
  ['print(f"Total: {\n    total}")', 1],
  ['match command:', 1],
  ['def first[T](a):', 1],
  ['print(f"{n}" n)', 0],
  ['print(f"{n")', 0],
  ['print(f"Hello {name)', 0],
  ['print(f"Total: {total", f"of {n}")', 0],
  ['print(f"{{", x, "}}"', 0],
  ['match = input("x"):', 0],
])('a SyntaxError in %s gives %i doubts about the version of Python', (line, count) => {
  const failure = outcome('crashed', `    ${line}\nSyntaxError: invalid syntax`);
  expect(doubts(`n = 1\n${line}\n`, [failure])).toEqual(
    Array(count).fill(expect.stringMatching(/^a.py:2: .*newer Python/)),
  );
});

test('wrong output is doubted where a child process is not waited for', () => {
  const wrong = [{ ...outcome('wrong-output'), mismatch: { differences: [] } }];
  expect(doubts('os.fork()', wrong)).toEqual([expect.stringContaining('Wait for it')]);
  expect(doubts('if os.fork():\n  os.waitpid(-1, 0)', wrong)).toEqual([]);
});

test('a mistake of logic draws no doubt', () => {
  const source = 'import math\nprint("Total:\\nsee data.txt")\nopen("data.txt")\nx = input("n? ")\n';
  expect(doubts(source, [outcome('crashed', 'ZeroDivisionError'), outcome('wrong-output')])).toEqual([]);
});

test('any failure after a rename is doubted, and after a move one that stops the program', () => {
  const wrong = [outcome('passed'), outcome('wrong-output')];
  const moved = { changed: [], moved: ['Moved.'] };
  expect(doubts('', wrong, { changed: ['Renamed.'], moved: [] })).toEqual([expect.stringContaining('Renamed.')]);
  expect(doubts('', wrong, moved)).toEqual([]);
  expect(doubts('', [outcome('passed'), outcome('crashed')], moved)).toEqual([expect.stringContaining('Moved.')]);
});

test('what a program prints is never quoted, as it may be a hidden input', () => {
  expect(doubts('import os', [outcome('crashed', "No module named 'secret'")])).toEqual([]);
});
