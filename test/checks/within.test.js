import { expect, test } from 'vitest';
import { lines, marked, places } from '../support/checks.js';

const PYTHON = `import math
import os
def helper(n):
    while n: n -= 1
def total(items):
    helper(math.e); q = 1
    return items and total(items[1:])
def report(items):
    for item in items: print(total(item))
def main():
    report([])
`;

test.each([
  [{ within: 'total', forbid: ['for', 'while'] }, [4]],
  [{ within: 'helper', forbid: ['for', 'recursion'] }, []],
  [{ within: 'main', forbid: ['for', 'list'] }, [11]],
  [{ within: 'total', require: ['recursion', 'while'] }, []],
  [{ within: 'helper', require: 'recursion' }, [0]],
  [{ within: 'total', 'require-calls': 'print' }, [0]],
  [{ within: 'total', 'forbid-imports': ['math', 'os'] }, [1]],
  [{ within: 'total', query: '[(while_statement) (for_statement)] @found' }, [4]],
  [{ within: 'total', rule: ['one-statement', 'documented-functions'] }, [5, 6]],
  [{ within: 'helper', rule: 'names' }, ['3?']],
  [{ within: 'absent', forbid: 'try' }, [0]],
])('%j finds %j', (check, found) => {
  expect(lines(check, PYTHON)).toEqual(found);
});

test.each([
  [
    'a.py',
    'Bag.size',
    `class Bag:
    def size(self, other):
        return self.count() + other.weigh() + Row().length
    def count(self):
        while 1: pass #!
    def idle(self):
        while 1: pass
class Row:
    def __init__(self):
        while 1: pass #!
    def size(self):
        while 1: pass
    def weigh(self):
        while 1: pass #?`,
  ],
  [
    'A.java',
    'sum',
    `class A { static int count; //!
  static int idle;
  int sum(int a) { return go(a) + count; }
  int sum() { while (true) {} } //!
  int go(int a) { while (true) {} } //!
  int go() { while (true) {} } }`,
  ],
  [
    'a.c',
    'sum',
    `#define SPIN while (1) //!
#define IDLE while (1)
int count; //!
int shadowed;
int sum(int);
int go() { while (1); } //!
int sum(int shadowed) { SPIN; return apply(go, count, shadowed); }
int main() { while (1); }`,
  ],
  ['a.cpp', 'Bag::size', 'int Bag::size() { while (1); } //!\nint size() { while (1); }'],
  ['a.js', 'sum', 'const go = () => { while (1); }; //!\nconst sum = remembered((a) => go(a));\nwhile (1);'],
])('in %s, a ban within %s covers its helpers and nothing else', (name, within, source) => {
  const forbid = name.endsWith('.py') ? 'while' : ['while', 'global'];
  expect(lines({ within, forbid }, `${source}\n`, { name })).toEqual(marked(source));
});

test('the function and its helpers may be in any file that is used', async () => {
  const files = {
    'main.py': 'from a import f\nwhile 1: f()\n',
    'a.py': 'import b\ndef f(): b.g()\n',
    'b.py': 'def g():\n  while 1: pass\n',
  };
  expect(await places({ within: 'f', forbid: 'while' }, files)).toEqual(['b.py:2']);
});

test("a function that is still the starter's earns nothing, and a loop is the student's though the starter has its like", () => {
  const loop = '    for item in items:\n        print(item)\n';
  const starter = `def show(items):\n${loop}def total(items):\n    pass\n`;
  const check = { within: 'total', forbid: 'for' };
  expect(lines(check, `${starter}print()\n`, { starter })).toEqual([4]);
  expect(lines(check, starter.replace('    pass\n', loop), { starter })).toEqual([5]);
});
