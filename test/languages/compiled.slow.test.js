import { expect, test } from 'vitest';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { need } from '../support/needs.js';

// In each, the faulty student misnames `square`, prints in `twice` instead of returning, and is ended in `first`.
const LANGUAGES = {
  C: {
    tool: 'gcc',
    module: 'lab.c',
    right: `#include <stdio.h>
static int square(int n) { return n * n; }
double twice(double n) { return 2 * n; }
int first(int *a) { return a[0]; }
void swap(int *a) { int t = a[0]; a[0] = a[1]; a[1] = t; }
const char *ask(void) { static char s[9]; printf("Name? "); scanf("%s", s); return s; }
int main(void) { for (;;) ask(); }
`,
    edits: [
      ['square', 'sqare'],
      ['double twice(double n) { return 2 * n; }', 'void twice(double n) { printf("%g", 2 * n); }'],
      ['return a[0];', 'return *(int *)0;'],
    ],
    calls:
      '>>> square(3)\n=> 9\n>>> twice(1.25)\n=> 2.5\n>>> int a[] = {1, 2};\n>>> first(a)\n=> 1\n>>> swap(a);\n>>> a\n=> {2, 1}\n>>> ask()\nName? Al\n=> "Al"\n',
  },
  'C++': {
    tool: 'g++',
    module: 'lab.cpp',
    right: `#include <iostream>
#include <map>
#include <vector>
using namespace std;
#define int long long
int square(int n) { return n * n; }
double twice(double n) { return 2 * n; }
int first(const vector<int> &a) { return a.at(0); }
map<string, vector<bool>> ask() { string s; cout << "Name? "; cin >> s; return {{s, {true}}}; }
signed main() { for (;;) ask(); }
`,
    edits: [
      ['square', 'sqare'],
      ['double twice(double n) { return 2 * n; }', 'void twice(double n) { cout << 2 * n; }'],
      ['return a.at(0);', 'if (a.size()) exit(0); return a.at(0);'],
    ],
    calls:
      '>>> square(3)\n=> 9\n>>> twice(1.25)\n=> 2.5\n>>> vector<int> a = {1, 2};\n>>> first(a)\n=> 1\n>>> first({})\n!! std::out_of_range\n>>> ask()\nName? Al\n=> {"Al": {true}}\n',
  },
  Java: {
    tool: 'javac',
    module: 'Lab.java',
    right: `import java.util.*;
public class Lab {
  static int square(int n) { return n * n; }
  static double twice(double n) { return 2 * n; }
  static int first(int[] a) { return a[0]; }
  static Map<String, List<Character>> ask() { System.out.print("Name? "); return Map.of(new Scanner(System.in).next(), List.of('é')); }
}
`,
    edits: [
      ['square', 'sqare'],
      ['double twice(double n) { return 2 * n; }', 'void twice(double n) { System.out.println(2 * n); }'],
      ['return a[0];', 'if (a.length > 0) System.exit(0); return a[0];'],
    ],
    calls: `>>> Lab.square(3)\n=> 9\n>>> Lab.twice(1.25)\n=> 2.5\n>>> int[] a = {1, 2};\n>>> Lab.first(a)\n=> 1\n>>> Lab.first(new int[0])\n!! IndexOutOfBoundsException\n>>> Lab.ask()\nName? Al\n=> {"Al": ['é']}\n`,
  },
  JavaScript: {
    tool: 'node',
    module: 'lab.js',
    right: `import { createInterface } from 'node:readline/promises';
const lines = createInterface({ input: process.stdin, output: process.stdout, terminal: false });
const a = await lines.question('Start? ');
import { // a comment
  EOL } from 'node:os'; /** doc */ export const square = (n) =>
  n * n + \`
export \`.length - 8;
function twice(n) { return 2 * n; }
function first(list) { if (!list.length) throw new RangeError('empty'); return list[0]; }
async function ask() { return { name: await lines.question('Name? ') }; }
process.exit(0);
`,
    edits: [
      ['square', 'sqare'],
      ['return 2 * n;', 'console.log(2 * n);'],
      ['return list[0];', 'process.exit(0);'],
    ],
    calls: `>>> square(3)\n=> 9\n>>> twice(1.25)\n=> 2.5\n>>> const a = [1, 2];\n>>> first(a)\n=> 1\n>>> first([])\n!! RangeError: empty\n>>> ask()\nName? Al\n=> { name: 'Al' }\n`,
  },
};

test.concurrent.for(Object.entries(LANGUAGES))(
  'in %s, a fault costs only its own call',
  async ([, language], context) => {
    const { tool, module, right, edits, calls } = language;
    need(context, tool);
    const faulty = edits.reduce((source, [from, to]) => source.replace(from, to), right);
    const run = await gradeModule(
      module,
      { right, faulty },
      { ...NO_REFERENCE, cases: [{ name: 'all', input: ['Al'], calls }] },
    );
    expect(signs(run), messages(run.students.right) + run.students.right.cases[0].log).toEqual({
      right: '+++++',
      faulty: '---++',
    });
    expect(messages(run.students.faulty)).toMatch(
      /nearest name in your code is "sqare".*\n.*printed the value instead.*\n.*first\(a\) .*never returned/,
    );
  },
);

test.concurrent("C's calls keep the names that the course's standard leaves free", async (context) => {
  need(context, 'gcc');
  const submission = { files: ['lab.c'], build: 'gcc -ansi -Werror lab.c', run: './a.out' };
  const keys = { submission, ...NO_REFERENCE, cases: [{ name: 'a', calls: '>>> getline()\n=> 1\n' }] };
  expect(
    signs(
      await gradeModule(
        'lab.c',
        { a: 'int remove(int a, int b) { return a; }\nint getline(void) { return 1; }' },
        keys,
      ),
    ),
  ).toEqual({ a: '+' });
});

test.concurrent("a student's own strlen or abs is the one that is called, and changes no other value", async (context) => {
  need(context, 'gcc');
  const source = (start, sign) => `unsigned long strlen(const char *s /* text; not NULL */) // O(n)
{ unsigned long n = ${start}; while (*s++) n++; return n; }
int abs(int x) { return x < 0 ? ${sign}x : x; }
const char *answer(void) { return "yes"; }
double whole(void) { return -2; }
`;
  const calls = '>>> strlen("abc")\n=> 3\n>>> abs(-2)\n=> 2\n>>> answer()\n=> "yes"\n>>> whole()\n=> -2.0\n';
  const run = await gradeModule(
    'lab.c',
    { right: source(0, '-'), wrong: source(-1, '') },
    { ...NO_REFERENCE, cases: [{ name: 'a', calls }] },
  );
  expect(signs(run)).toEqual({ right: '++++', wrong: '--++' });
});
