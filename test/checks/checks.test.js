import { describe, expect, test } from 'vitest';
import { lines } from '../support/checks.js';
import { need } from '../support/needs.js';
import { folder, grade } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const LOOP = `while going:\n${'    step()\n'.repeat(12)}`;
test.each([
  ['line-length', `${'é'.repeat(80)}   \n${'x'.repeat(81)}\n`, [2]],
  [
    'one-statement',
    'a = 1; b = 2\nc = 3;\nd = "x; y"  # z; w\nif a: b = 1\nelse:  # why\n    b = 2\nf = lambda: 1\n',
    [1, 4],
  ],
  ['section-order', '"""Doc."""\nimport a\nLIMIT = int("3")\ntotal = 0\ndef f():\n    import b\nf()\n', []],
  ['section-order', 'def f(): pass\nimport a\nf()\n@wrap\ndef g(): pass\n', [2, 4]],
  ['header', '#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\nprint()\n', [1]],
  ['header', 'import a\n# This comment of many words comes too late to open the file.\n', [1]],
  ['header', '########\nprint()\n', [1]],
  ['header', '# Project 2\nprint()\n', [1]],
  ['header', '\n"""Project 2.\n\nAsks for moves and keeps the score."""\nprint()\n', []],
  ['comments', LOOP, ['1?']],
  ['comments', `# Play.\n${LOOP}`, []],
  ['names', 'total = 0\nfor i in total:\n    p, temp2 = 1, 2\ndef go(x, count=1): pass\n', ['3?', '3?', '4?', '4?']],
  ['constants', 'MOST = 3 + 4\nsize = 5\nif size > 1 or size == 0.5: print("7")\n', ['3?']],
])('%s finds in %j the lines %j', (rule, source, found) => {
  expect(lines({ rule: [rule] }, source)).toEqual(found);
});

test('what is forbidden is found in code, not in strings or comments', () => {
  const source = `# a list [1], a class
text = "{1: 2} class [x]"
letter = text[0] + f"{text}"
a = [1]
b = dict()
c = {1}
d = sum(x for x in text)
class E: pass
import os.path, math
from collections import deque
print(f"{[1]}")
eval(text)
x = 1.
`;
  const check = {
    forbid: ['list', 'dict', 'set', 'comprehension', 'class'],
    'forbid-imports': ['os', 'collections'],
    'forbid-calls': ['eval'],
  };
  expect(lines(check, source)).toEqual([4, 5, 6, 7, 8, 9, 10, 11, 12]);
});

test.each([
  ['Zoë Example', '4821', '# Zoe Example', [1]],
  ['Zoë Example', '4821', '# EXAMPLE, Zoë', [1]],
  ['examplezoë', '4821', '"""By Zoë Example"""', [1]],
  ['Zoë Example', '4821', '# Student id: 4821', [1]],
  ['Zoë Example', '20417555', '# 20417555', [1]],
  ['Zoë Example', '2018', '# Fall 2018', ['1?']],
  ['Zoë Example', '4821', '# an example with 14821 stones', []],
  ['Zoë Example', '4821', '# Author: Someone Else', ['1?']],
  ['Zoë Example', '4821', 'name = "Player"', []],
  ['correct', 'correct', '# take from the correct pile', []],
  ['score-reset', 'score-reset', '# the score reset happens here', []],
])('for %s (%s), personal information in %j is %j', (name, id, source, found) => {
  expect(lines({ rule: ['personal-information'] }, source, { author: { name, id } })).toEqual(found);
});

test("a starter's lines neither earn nor lose", () => {
  const starter = `# Project 2: write a header of your own in place of this one.\nprint("${'x'.repeat(90)}")\nitems = [1]; q = 2\n`;
  const check = { rule: ['line-length', 'one-statement', 'header', 'names'], forbid: ['list'] };
  expect(lines(check, `${starter}more = [2]\n`, { starter })).toEqual([1, 4]);
  expect(
    lines(check, `# Nim: asks for moves, checks them, and keeps the score.\n${starter}print()\n`, { starter }),
  ).toEqual([]);
});

describe.concurrent('in nim grade', () => {
  test('a check can be a command, a penalty or manual, and only cases decide the status of nim test', async (context) => {
    need(context, 'python3');
    const checks = [
      { name: 'Lint', points: 2, run: '! grep -Hn TODO main.py' },
      { name: 'No lists', forbid: 'list', penalty: 1 },
      { name: 'Design', points: 3, manual: true },
    ];
    const spec = {
      submission: { files: ['main.py'], run: 'python3 main.py' },
      cases: [{ name: 'a', points: 4, exit: 0 }],
      checks,
    };
    const cwd = folder({
      'spec.yaml': spec,
      'class/a/main.py': 'print()\n',
      'class/b/main.py': 'print()\nx = []  # TODO\n',
    });
    const { students, exitCode } = await grade(cwd);
    expect([students.a, students.b].map((result) => result.checks.map(({ score }) => score))).toEqual([
      [2, 0, null],
      [0, -1, null],
    ]);
    expect([exitCode, students.a.score, students.a.maxScore]).toEqual([1, null, 9]);
    expect(students.b.checks[0].findings).toEqual([{ file: 'main.py', line: 2, message: 'x = []  # TODO' }]);
    expect(await warmNim(['test', 'spec.yaml', '--submission', 'class/b'], { cwd })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('main.py:2: This line uses a list'),
    });
  });
});
