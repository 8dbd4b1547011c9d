import { expect, test } from 'vitest';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { need } from '../support/needs.js';

const held = ({ students }) => Object.keys(students).filter((id) => students[id].score === null);

test.concurrent('C calls are linked with the files that they need, and no others', async (context) => {
  need(context, 'gcc');
  const lab = `int add(int, int); unsigned long strlen(const char *);
int twice(int n) { return add(n, n); }
int four(int n) { return twice(twice(n)); }
int length(const char *s) { return strlen(s); }
`;
  const add = 'int add(int a, int b) { return a + b; }\n';
  const wrong = add.replace('+', '-');
  const main = 'int main(void) { return 0; }\n';
  const work = (more) => ({ 'lab.c': lab, 'ft_add.c': add, 'ft_one.c': 'int one(void) { return 1; }', ...more });
  const own = (more) => work({ 'ft_add.c': '// moved', ...more });
  const students = {
    plain: work(),
    mentions: work({
      'ft_add.c': `${add}// main()\nchar *s = "main(";\n#if 0\n${main}#endif\n#ifdef T\n${main}#endif`,
    }),
    mains: work({ 'lab.c': lab + main, 'ft_add.c': add + main, 'ft_one.c': `int one(void) { return 1; }\n${main}` }),
    strays: work({
      'lab_old.c': lab,
      'add_old.c': wrong,
      'notes.c': 'int add(int a) { to do }',
      'test.c': `#include "ft_add.c"\nunsigned long strlen(const char *s) { return 0; }\n${main}`,
    }),
    macro: own({ 'ops.c': '#define OP(x, o) int a##x(int a, int b) { return a o b; }\nOP(dd, +)' }),
    unseen: own({ 'a.c': `#if 0\n${wrong}#endif`, 'b.c': `static ${wrong}`, 'util/c.c': add }),
    twins: own({ 'a.c': add, 'b.c': add + main }),
    rivals: own({ 'a.c': add, 'b.c': wrong }),
    broken: work({ 'ft_add.c': add.replace(';', ''), 'add_old.c': add }),
    clashes: work({ 'ft_add.c': `${add}int four(int n) { return 0; }` }),
    lacks: work({ 'ft_one.c': '', 'tester/one.c': 'int one(void) { return 1; }' }),
  };
  const calls = '>>> twice(4)\n=> 8\n>>> four(1)\n=> 4\n>>> length("abc")\n=> 3\n>>> one()\n=> 1\n';
  const submission = { files: ['lab.c', 'ft_*.c'] };
  const run = await gradeModule('lab.c', students, { submission, cases: [{ name: 'a', calls }] });
  expect(signs(run)).toEqual({
    ...Object.fromEntries(Object.keys(students).map((id) => [id, '++++'])),
    rivals: '--++',
    broken: '--++',
    clashes: '--++',
    lacks: '+++-',
  });
  expect(held(run)).toEqual(['rivals']);
  expect(run.stdout + run.stderr).toContain('"a.c" and "b.c" each define "add"');
  expect(messages(run.students.broken)).toMatch(/^twice\(4\) needs ft_add.c, which does not build: expected/);
  expect(messages(run.students.clashes)).toContain("multiple definition of 'four'");
});

test.concurrent("the library's function does not stand in for a student's that does not compile", async (context) => {
  need(context, 'gcc');
  const work = (body) => ({ 'lab.c': 'int one(void) { return 1; }', 'abs.c': `int abs(int n) { ${body} }` });
  const students = { right: work('return n < 0 ? -n : n;'), wrong: work('return n;'), broken: work('return') };
  const cases = [{ name: 'a', defines: ['abs'], calls: '>>> one()\n=> 1\n>>> abs(-2)\n=> 2\n' }];
  const run = await gradeModule('lab.c', students, {
    submission: { files: ['lab.c', 'abs.c'] },
    cases,
    ...NO_REFERENCE,
  });
  expect(signs(run)).toEqual({ right: '++', wrong: '+-', broken: '+-' });
});

test.concurrent('a header that one case includes costs no other case', async (context) => {
  need(context, 'gcc');
  const work = (more) => ({ 'lab.c': 'int one(void) { return 1; }', ...more });
  const students = {
    right: work({ 'two.h': 'enum { TWO = 2 };' }),
    broken: work({ 'two.h': 'enum 2;' }),
    absent: work(),
  };
  const cases = [
    { name: 'one', calls: '>>> one()\n=> 1\n' },
    { name: 'two', calls: '>>> #include "two.h"\n>>> TWO\n=> 2\n' },
  ];
  const run = await gradeModule('lab.c', students, { cases, ...NO_REFERENCE });
  expect(signs(run)).toEqual({ right: '+ +', broken: '+ build-failed', absent: '+ missing-file' });
});

test.concurrent("in C++, one class's file costs nothing of another with the same methods", async (context) => {
  need(context, 'g++');
  const source = (name, legs) => `#include "pets.h"\n${name}::${name}() {}\nint ${name}::legs() { return ${legs}; }\n`;
  const work = {
    'dog.cpp': source('Dog', 4),
    'pets.h': 'struct Dog { Dog(); int legs(); };\nstruct Hen { Hen(); int legs(); };\n',
  };
  const students = {
    strays: {
      ...work,
      'hen.cpp': source('Hen', 2),
      'dog_old.cpp': source('Dog', 3),
      'test.cpp': '#include <no/gtest.h>\nTEST(Hen, legs) { Hen().legs(); }',
    },
    broken: { ...work, 'hen.cpp': source('Hen', 'two') },
    unfinished: { ...work, 'hen.cpp': '#include "pets.h"\nHen::Hen() {}' },
    absent: work,
    module: { ...work, 'dog.cpp': source('Dog', 'four'), 'hen.cpp': source('Hen', 2) },
  };
  const cases = [
    { name: 'both', calls: '>>> Dog d;\n>>> Hen h;\n>>> d.legs()\n=> 4\n>>> h.legs()\n=> 2\n' },
    { name: 'hen', calls: '>>> Hen().legs()\n=> 2\n' },
  ];
  const submission = { files: ['dog.cpp', 'hen.cpp', 'pets.h'] };
  const run = await gradeModule('dog.cpp', students, { submission, cases, ...NO_REFERENCE });
  expect(signs(run)).toEqual({
    strays: '++ +',
    broken: '+- build-failed',
    unfinished: '+- -',
    absent: '+- missing-file',
    module: '-+ +',
  });
});

test.concurrent('in Java, a class that is broken or absent costs only the calls that need it', async (context) => {
  need(context, 'javac');
  const lab = 'public class Lab { static int one() { return 1; } }';
  const deque = (size) => `public class ArrayDeque { int size() { return ${size}; } }`;
  const students = {
    helper: {
      'Lab.java': lab,
      'ArrayDeque.java': deque('Zero.N'),
      'Helpers.java': 'class Zero { static int N = 0; }',
      'Old.java': 'class Lab { oops }',
    },
    module: { 'Lab.java': lab.replace(';', ''), 'ArrayDeque.java': deque(0) },
    other: { 'Lab.java': lab, 'ArrayDeque.java': deque('none') },
    absent: { 'Lab.java': lab },
  };
  const cases = [
    { name: 'lab', calls: '>>> Lab.one()\n=> 1\n' },
    // The library's class of that name would pass.
    { name: 'deque', calls: '>>> ArrayDeque d = new ArrayDeque();\n>>> d.size()\n=> 0\n' },
  ];
  const submission = { files: ['Lab.java', 'ArrayDeque.java'] };
  const run = await gradeModule('Lab.java', students, { submission, cases, ...NO_REFERENCE });
  expect(signs(run)).toEqual({
    helper: '+ +',
    module: 'build-failed +',
    other: '+ build-failed',
    absent: '+ missing-file',
  });
  expect(JSON.stringify(run.students.absent)).not.toContain('bad source file');
});

test.concurrent('in JavaScript, calls get the export, and the module keeps its own names', async () => {
  const source = (exporting, [local, other] = ['+', '*']) => `const square = (n) => n ${local} n;
function square2(n) { return n ${other} n; }
let count = 0;
function twice(n) { count++; return square(n); }
${exporting}`;
  const students = {
    object: source('module.exports = { square: square2, twice, count };'),
    member: source('exports.square = square2;'),
    renamed: source('export { square2 as square };'),
    byDefault: source('export default { square: square2 };'),
    wrong: source('module.exports = { square: square2 };', ['*', '+']),
    misnamed: 'function sum() { for (;;) if (1) return (1); }',
  };
  const calls = '>>> square(3)\n=> 9\n>>> twice(3)\n=> 6\n>>> count\n=> 1\n';
  const cases = [
    { name: 'a', calls },
    { name: 'b', calls: '>>> fog()\n>>> sea()\n' },
  ];
  const run = await gradeModule('lab.js', students, { cases, ...NO_REFERENCE });
  const right = '+++ --';
  expect(signs(run)).toEqual({
    object: right,
    member: right,
    renamed: right,
    byDefault: right,
    wrong: '--+ --',
    misnamed: '--- --',
  });
  expect(messages(run.students.misnamed)).not.toContain('nearest name');
});
