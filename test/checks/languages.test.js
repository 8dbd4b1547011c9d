import { expect, test } from 'vitest';
import { lines, marked } from '../support/checks.js';

const CASES = [
  [
    'a.c',
    { forbid: ['goto', 'while', 'break', 'global'] },
    `#define FOREVER while (1) //!
#define ONCE(a) do { a; } while (0)
const int most = 3; int twice(int); extern int other; char *const name = "a";
int (*pick)(int), count; //!
int main(void) { /* goto */ puts("while");
  switch (count) { case 1: break; }
  do {} while (0); //!
  for (;;) break; //!
  goto end; //!
  end: return 0; }`,
  ],
  [
    'a.c',
    { 'forbid-calls': ['qsort', 'strlen', 'pow'], 'forbid-imports': ['string.h', 'sys'] },
    `#include <stdio.h>
#include <string.h> //!
#include <sys/types.h> //!
#define SQUARE(x) pow(x, 2) //!
static int *strlen(char *text) { return 0; }
int main(void) { strlen("qsort()");
  qsort(a, 1, 1, f); //!
  apply(pow); //!
}`,
  ],
  [
    'a.cpp',
    { forbid: ['list', 'dict', 'tuple', 'lambda', 'class'], 'forbid-calls': ['std::sort'] },
    `using namespace std;
template <class T> class set {}; //!
struct Point { int x; }; //?
int main() { int list = 0;
  vector<int> a; //!
  std::map<int, int>::iterator b; //!
  auto c = make_pair(1, 2); //!
  sort(a.begin(), a.end()); //!
  std::sort<It>(a, b); //!
  a.sort();
  auto d = [] {}; //!
}`,
  ],
  [
    'a.cpp',
    { 'forbid-imports': ['math.h', 'string'] },
    '#include <cmath> //!\n#include <string.h>\n#include <bits/stdc++.h> //?',
  ],
  [
    'A.java',
    { forbid: ['list', 'dict', 'class', 'global', 'try'], 'forbid-calls': ['Arrays.sort', 'abs', 'max', 'Scanner'] },
    `import java.util.*;
import static java.util.Arrays.sort;
class LinkedList { int size; } //!
public class A { static final int MOST = 3;
  static int count; //!
  static int max(int a) { return a; }
  @SuppressWarnings("all") public static void main(String[] args) { new LinkedList(); max(1); A.max(1); Scanner in;
    var a = new ArrayList<Integer>(); //!
    java.util.Map<String, String> b; //!
    int[] c = {1}; //?
    sort(c); //!
    in = new Scanner(System.in); //!
    f(Math::abs); //!
    try (var d = f()) {} //!
} }`,
  ],
  [
    'A.java',
    { 'forbid-imports': ['java.util.ArrayList', 'java.io'] },
    'import java.util.*; //!\nimport java.util.Scanner;\nclass A { ArrayList a;\njava.io.File b; //!\n}',
  ],
  ['A.java', { 'forbid-imports': ['java.util.ArrayList'] }, 'import java.util.*;\nclass A { Scanner a; }'],
  [
    'a.js',
    { forbid: ['set', 'global', 'for'], 'forbid-calls': ['fs.readFileSync', 'eval', 'sort'], 'forbid-imports': ['os'] },
    `const { readFileSync: read } = require('node:fs');
import * as files from 'fs';
import os from 'node:os'; //!
let count = 0; //!
let total = 0; //?
function add() { count++; }
read('a'); //!
files.readFileSync('a'); //!
lines.map(eval); //!
lines?.sort(); //!
new Set(); //!
for (const a of b) {} //!`,
  ],
  [
    'a.py',
    { forbid: 'recursion' },
    `def even(n):
    return n == 0 or odd(n - 1) #!
def odd(n):
    return n != 0 and even(n - 1) #!
def total(items):
    total = 0
    print(total, even(2))
class Tree:
    def total(self):
        return total(self.items)
    def size(self):
        return self.left.size() #?
    def walk(self):
        super().walk()
        self.walk() #!`,
  ],
  [
    'A.java',
    { forbid: 'recursion' },
    `class A {
  int sum(int a) { return sum(a, 0); }
  int sum(int a, int b) { return sum(a - 1, b + a); } //!
  int max(int a) { return Math.max(a, 0); }
  public String toString() { return super.toString(); } }`,
  ],
  [
    'a.cpp',
    { forbid: 'recursion' },
    'int A::f(int n) { return this->f(n); } //!\nint max(int a) { return std::max(a, 0); }',
  ],
  ['a.c', { forbid: 'recursion' }, 'char *f(int n) { return f(n); } //!\nint main() { f(1); }'],
  ['a.js', { forbid: 'recursion' }, 'const f = (n) => [n].map((m) => f(m)); //!\nfunction log(a) { console.log(a); }'],
  [
    'a.py',
    { rule: 'documented-functions' },
    `@cached
def a():
    # A note first.
    """Adds the numbers."""
def b(): #!
    """ """
# Adds the numbers.
def c(): #?
    return lambda: 1`,
  ],
  [
    'a.c',
    { rule: 'documented-functions' },
    `/* Adds the numbers. */
int add(int, int);
int count; /* how many there are */
int sub(int a) { //!
  a++;
  return a; }
int add(int a, int b) { return a + b; }
/* printf("%d", count); */
int mul(int a) { return a; } //!
// Runs the program.

int main() {}`,
  ],
  [
    'A.java',
    { rule: 'documented-functions' },
    `/** Holds the program. */
class A {
  A() {} //!
  /** Adds the numbers. */
  @Deprecated
  int add() {}
  @Override public String toString() {} }`,
  ],
  [
    'a.js',
    { rule: 'documented-functions' },
    `/** Adds the numbers. */
export const add = (a) => a.map((b) => b);
// Takes the numbers away.
export function sub() {}
const mul = function () {}; //!`,
  ],
  [
    'a.c',
    { rule: 'one-statement' },
    'struct P { int x; };\nint main() {\n  for (a; b; c) d();\n  a(); b(); //!\n  switch (a) { case 1: a();\n}; }',
  ],
  ['a.c', { rule: 'section-order' }, '#include <a.h>\nint a = 1;\nint f() {}\n#include <b.h> //!'],
  [
    'a.js',
    { rule: 'section-order' },
    "'use strict';\nconst a = require('a');\nconst b = a.make();\nb.run();\nfunction f() {} //!",
  ],
  [
    'a.c',
    { rule: 'constants' },
    'enum { MOST = 30 };\nconst float RATE = 60 * 0.5;\nint f() { int size = 40; return -1 + 1.0f +\n 86400L; } //?',
  ],
  ['a.cpp', { rule: 'names' }, 'int total(int &count) {\n int *p[2]; //?\n for (auto &q : r) {} //?\n}'],
  [
    'A.java',
    { rule: 'header' },
    'package a;\nimport b.C;\n/**\n * Asks for moves, checks them, and keeps the score.\n */\nclass A {}',
  ],
  [
    'A.java',
    { rule: 'header' },
    '/* To change this license header, choose License Headers in Project Properties. */ //!\nclass A {}',
  ],
  ['a.js', { rule: 'comments' }, `step(); //!\n// step(1);\n${'step();\n'.repeat(20)}`],
  [
    'a.c',
    { query: '(conditional_expression) ; the ternary\n(call_expression function: (_) @a (#eq? @a "exit"))' },
    'int f() { puts("a ? b : c");\n a ? b : c; //!\n exit(1); //!\n}',
  ],
];

test.each(CASES)('in %s, %j finds the marked lines', (name, check, source) => {
  expect([...new Set(lines(check, `${source}\n`, { name }))]).toEqual(marked(source));
});

test("a function in another of the student's files is their own, and its prototype may document it", () => {
  const others = ['/* Sorts the numbers. */\nvoid tidy(void);\nvoid qsort(void) {}\n'];
  const check = { 'forbid-calls': 'qsort', rule: 'documented-functions' };
  expect(lines(check, 'void tidy(void) { qsort(); }\n', { name: 'a.c', others })).toEqual([]);
});

test.each([
  [{ require: ['recursion', 'for'] }, 'def f():\n  for a in b: f()\n', []],
  [{ require: ['recursion', 'while'] }, '# while\ndef f(): pass\nf()\n', [0, 0]],
  [{ require: 'for' }, 'print(a for a in b)\n', ['1??']],
  [{ 'require-calls': ['f', 'math.sqrt'] }, 'from math import sqrt\ndef f(): sqrt(2)\nf()\n', []],
  [{ 'require-calls': 'f' }, 'def f(): pass\n', [0]],
])('%j in %j gives %j', (check, source, found) => {
  expect(lines(check, source)).toEqual(found);
});
