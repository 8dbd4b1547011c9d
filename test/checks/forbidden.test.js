import { expect, test } from 'vitest';
import { lines } from '../support/checks.js';

// In each source, the last line is the one that is found.
const FOUND = [
  [
    { forbid: ['tuple'] },
    [
      'def f():\n  return 1, 2',
      'def f():\n  yield a, b',
      'x = 1,',
      'x = a, b',
      'x += a, b',
      'for x in 1, 2: pass',
      'grid[1, 2] = 0',
      'f(), g()',
      'x = ()',
      'from collections import namedtuple\nP = namedtuple("P", "x y")',
    ],
  ],
  [
    { forbid: ['list'] },
    [
      'first, *rest = text',
      'rows = map(list, text)',
      'make = list',
      'import builtins\nbuiltins.list(text)',
      'class A:\n  def list(self): pass\nlist(text)',
    ],
  ],
  [
    { forbid: ['dict'] },
    [
      'dict.fromkeys(text)',
      'import collections as c\nc.Counter(text)',
      'from collections import *\ndefaultdict(int)',
      'x = {**a}',
    ],
  ],
  [{ forbid: ['set'] }, ['frozenset(text)', 'f(key=set)']],
  [{ forbid: ['comprehension'] }, ['sum(x for x in y)']],
  [{ forbid: ['class'] }, ['A = type("A", bases, fields)']],
  [{ forbid: ['lambda'] }, ['print(f"{(lambda: 1)()}")']],
  [{ forbid: ['global'] }, ['globals()["x"] = 1']],
  [{ forbid: ['for'] }, ['async def f():\n  async for x in y: pass']],
  [
    { 'forbid-imports': ['os'] },
    ['__import__("os.path")', 'from importlib import import_module\nimport_module("os")', 'from os import *'],
  ],
  [{ 'forbid-calls': ['eval'] }, ['map(eval, text)', 'run = eval', '(eval)(text)']],
  [
    { 'forbid-calls': ['math.sqrt'] },
    ['from math import sqrt\nsqrt(2)', 'import math as m\nm.sqrt(2)', 'from math import *\nsqrt(2)'],
  ],
  [{ 'forbid-calls': ['sqrt'] }, ['from math import sqrt as root\nroot(2)']],
];

test.each(FOUND.flatMap(([check, sources]) => sources.map((source) => [check, source])))(
  '%j is found in %j',
  (check, source) => {
    expect(lines(check, `${source}\n`)).toEqual([source.split('\n').length]);
  },
);

test.each([
  [
    { forbid: ['tuple'] },
    'a, b = f(1, 2)\ndel a, b\nfor i, x in y: pass\nassert a, b\nx = (1)\nz: dict[str, int] = f()\nw: t.Dict[str, int]\n',
  ],
  [{ forbid: ['list'] }, 'def f(*rest, a: list): pass\nisinstance(a, list)\ng = lambda *rest: 1\nprint(*text)\n'],
  [{ forbid: ['list', 'set'] }, 'list = "abc"\nprint(list)\nfor set in list: print(set)\nbox.set(1)\n'],
  [{ forbid: ['class'] }, 'print(type(1))\n'],
  [{ 'forbid-calls': ['sum', 'max'] }, 'def f(sum):\n  print(sum)\ndef max(a): pass\nmax(1)\n'],
])('%j is not found in %j', (check, source) => {
  expect(lines(check, source)).toEqual([]);
});

test('forms that a course may allow are only flagged', () => {
  expect(lines({ forbid: ['tuple', 'for'] }, 'a, b = b, a\nprint(x for x in a)\n')).toEqual(['1?', '2?']);
});

test.each([
  [
    'A.java',
    'StringBuilder.reverse',
    'class A { Object f(String s) {\n return new StringBuilder(s).reverse(); } }',
    [2],
  ],
  ['A.java', 'StringBuilder.reverse', 'class A { StringBuilder g() {\n return g().reverse(); } }', ['2??']],
  ['A.java', 'String.split', 'class A { void f(String s) {\n s.trim().split(","); Other.split(s); } }', [2]],
  ['A.java', 'Arrays.sort', 'class A { void f(List<String> a) { a.sort(null); } }', []],
  ['a.cpp', 'vector::push_back', 'void f(std::vector<int> &a) {\n a.push_back(1); }', [2]],
  ['a.js', 'Array.prototype.sort', '(a) => a.sort();', [1]],
  ['a.js', 'Array.prototype.slice', '(a) => a.slice();', ['1??']],
  ['a.py', 'math.sqrt', 'import numpy\nnumpy.sqrt(2)', []],
])('in %s, the method %s is told by its object, whether forbidden or required', (name, method, source, found) => {
  expect(lines({ 'forbid-calls': method }, source, { name })).toEqual(found);
  const unmet = found.length > 0 ? found.filter((line) => typeof line === 'string') : [0];
  expect(lines({ 'require-calls': method }, source, { name })).toEqual(unmet);
});

test('a forbidden name in text that is run holds the grade, and a variable that was never set is no function', () => {
  expect(lines({ 'forbid-calls': ['sorted', 'count'] }, 'eval("sorted(a)")\neval(input())\nprint(count)\n')).toEqual([
    '1??',
  ]);
});

test('code under #if 0 neither loses points nor earns them', () => {
  const source = 'int f(int n) {\n#if 0\n  printf("a"); return f(n);\n#else\n  printf("b");\n#endif\n}\n';
  expect(lines({ 'forbid-calls': 'printf', require: 'recursion' }, source, { name: 'a.c' })).toEqual([5, 0]);
});
