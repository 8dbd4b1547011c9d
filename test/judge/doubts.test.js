import { expect, test } from 'vitest';
import { doubtsAbout } from '../../src/judge/doubts.ts';
import { noticeText, topicOf } from '../../src/notices/notice.ts';

const outcome = (verdict, transcript = '') => ({
  verdict,
  transcript,
  typed: [],
  ending: { kind: 'exited', status: 1 },
});
const SETTING = { changed: [], moved: [], fileNames: ['a.py', 'data.txt'], platform: 'linux' };
const noticesAbout = (file, text, cases, setting) => doubtsAbout(cases, [{ file, text }], { ...SETTING, ...setting });
const doubts = (...given) => noticesAbout('a.py', ...given).map(noticeText);
const topics = (...given) => noticesAbout(...given).map((notice) => `${topicOf(notice)} ${notice.code}`);
const ranAs = (file, as) => [{ code: 'ran-as', facts: { file, as } }];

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
  const moved = { moved: ranAs('src/a.py', 'a.py') };
  expect(doubts('', wrong, { changed: ranAs('b.py', 'a.py') })).toEqual([
    expect.stringContaining('We ran "b.py" as "a.py".'),
  ]);
  expect(doubts('', wrong, moved)).toEqual([]);
  expect(doubts('', [outcome('passed'), outcome('crashed')], moved)).toEqual([expect.stringContaining('"src/a.py"')]);
});

test.each([
  ['a.py', 'x = 1\ninput()\n', outcome('wants-more-input'), 'cause last-read'],
  ['a.py', 'open("/Users/me/data.txt")', outcome('crashed'), 'cause own-path'],
  ['a.py', 'open("Data.txt")', outcome('crashed'), 'cause wrong-capitals'],
  ['a.c', 'void main() { exit(1); }', outcome('build-failed'), 'cause void-main'],
  ['a.c', 'int main() {}', outcome('crashed'), 'cause no-return'],
  ['a.c', 'fflush(stdin);', outcome('wrong-output'), 'cause fflush-stdin'],
  ['a.py', 'seen = []', { ...outcome('wrong-output'), skipped: [{}] }, 'doubt top-level-code'],
  ['a.py', 'matplotlib.use("TkAgg")', outcome('crashed'), 'doubt plot-backend'],
  ['a.py', 'import turtle', outcome('crashed', 'no display name'), 'doubt screen-or-network'],
  ['a.py', 'open(name)', outcome('crashed', 'UnicodeDecodeError'), 'doubt encoding'],
  ['a.js', 'require("chalk")', outcome('crashed', "Cannot find module 'chalk'"), 'doubt missing-module'],
  ['a.c', '#include <conio.h>', { ...outcome('build-failed'), log: 'conio.h: No such file' }, 'doubt windows-only'],
  ['a.c', 'int f;', { ...outcome('build-failed'), log: '.nim/nim_calls.c:1: error' }, 'doubt runner-clash'],
])('a failure of %s with %j is put down to the student or to us', (file, text, failure, expected) => {
  expect(topics(file, text, [failure])).toEqual([expected]);
});

test('system("pause") is doubted only where Windows grades', () => {
  const on = (platform) => topics('a.c', 'system("pause");', [outcome('wrong-output')], { platform });
  expect([on('win32'), on('linux')]).toEqual([['doubt console-command'], []]);
});

test("a Java class's name is never put down to the student alone if we renamed its file", () => {
  const after = (verdict, setting) =>
    topics(
      'Main.java',
      'class Lab {}',
      [outcome('passed'), outcome(verdict, 'Could not find or load main class')],
      setting,
    );
  const moved = ranAs('Lab.java', 'Main.java');
  expect(after('crashed')).toEqual(['cause class-name']);
  expect(after('crashed', { moved })).toEqual(['cause class-name', 'doubt handling']);
  expect(after('wrong-output', { moved })).toEqual([]);
});

test('what a program prints is never quoted, as it may be a hidden input', () => {
  expect(doubts('import os', [outcome('crashed', "No module named 'secret'")])).toEqual([]);
});
