import { expect, test } from 'vitest';
import { places } from '../support/checks.js';

const LOOP = 'while (1) {}';

test.each([
  [
    'python3 main.py',
    {
      'main.py': 'import util\nfrom pack.inner import f\n# import old\n',
      'util.py': 'while 1: pass\n',
      'pack/__init__.py': 'while 1: pass\n',
      'pack/inner.py': 'from . import near\n',
      'pack/near.py': 'while 1: pass\n',
      'old.py': 'while 1: pass\n',
      'backup/util.py': 'while 1: pass\n',
    },
    ['util.py', 'pack/__init__.py', 'pack/near.py'],
  ],
  [
    'node main.js',
    {
      'main.js': "require('./lib');\nimport('fs');\n",
      'lib/index.js': `require('../util.js'); ${LOOP}`,
      'util.js': LOOP,
      'fs.js': LOOP,
    },
    ['lib/index.js', 'util.js'],
  ],
  [
    'java Main',
    {
      'Main.java': 'class Main { void f() { Util.g(); /* Old */ } }',
      'Util.java': `class Util { static void g() { ${LOOP} } }`,
      'Old.java': `class Old { void g() { ${LOOP} } }`,
      'backup/Util.java': `class Util { static void g() { ${LOOP} } }`,
    },
    ['Util.java'],
  ],
  [
    'gcc *.c',
    {
      'main.c': '#include "util.h"\n#include "more.inc"\nint main() { g(); }',
      'util.h': `void g(); static void h() { ${LOOP} }`,
      'more.inc': `void i() { ${LOOP} }`,
      'util.c': `void g() { ${LOOP} }`,
      'old.h': `void j() { ${LOOP} }`,
      'idle.c': `void k() { ${LOOP} }`,
    },
    ['util.h', 'more.inc', 'util.c'],
  ],
  ['gcc main.c', { 'main.c': 'int main() { puts("a"); }', 'mine.c': `void puts() { ${LOOP} }` }, []],
  [
    'make',
    {
      'main.cpp': '#include "bag.h"\nint main() { Bag().f(); }',
      'bag.h': 'struct Bag { void f(); };',
      'a-copy.cpp': `void Bag::f() { ${LOOP} }`,
      'bag.cpp': `void Bag::f() { ${LOOP} }`,
    },
    ['bag.cpp'],
  ],
])('with %s, a ban covers the files that are used and no others', async (run, files, found) => {
  expect(await places({ forbid: 'while' }, files, { run })).toEqual(found.map((name) => `${name}:1`));
});

const FILES = { 'main.py': 'import util\n', 'util.py': 'while 1: pass\n', 'old.py': 'for a in b: pass\n' };

test('a requirement may be met in a file that is used, and not in one that only a glob takes in', async () => {
  const options = { run: 'python3 main.py', required: ['*.py'] };
  expect(await places({ require: 'while', forbid: 'for' }, FILES, options)).toEqual([]);
  expect(await places({ require: 'for' }, FILES, options)).toEqual([':0']);
  expect(await places({ forbid: 'for' }, FILES, { ...options, run: 'sh start.sh' })).toEqual(['old.py:1']);
});

test('all that a glob takes in counts where files are loaded by name, or where a call names one', async () => {
  const options = { run: 'python3 main.py', required: ['*.py'] };
  expect(await places({ forbid: 'for' }, { ...FILES, 'util.py': '__import__(name)\n' }, options)).toEqual(['old.py:1']);
  expect(await places({ forbid: 'for' }, FILES, { ...options, called: ['old'] })).toEqual(['old.py:1']);
});

test('rules stay with the files that the check names', async () => {
  expect(await places({ rule: 'one-statement', forbid: 'for' }, FILES)).toEqual([]);
});

test("the teacher's files are not the student's, and may be what uses theirs", async () => {
  const util = { name: 'util.py', text: 'import old\n' };
  const check = { forbid: ['while', 'for'] };
  expect(await places(check, FILES, { given: [util], provided: [util] })).toEqual(['old.py:1']);
  expect(await places(check, FILES, { starter: [{ name: 'util.py', text: FILES['util.py'] }] })).toEqual([]);
});

test('a check that names its files leaves out the others that the assignment names', async () => {
  const check = { files: 'main.py', forbid: 'while' };
  expect(await places(check, FILES)).toEqual(['util.py:1']);
  expect(await places(check, FILES, { required: ['main.py', 'util.py'] })).toEqual([]);
});

test.each([
  [
    {
      'main.py': 'from util import sort, m\nimport util\nsort(a)\nutil.sort(a)\nm.sqrt(2)\n',
      'util.py': 'import math as m\ndef sort(a): pass\n',
    },
    ['main.py:5'],
  ],
  [
    {
      'main.py': 'from util import *\nsort(a)\nroot(2)\n',
      'util.py': 'from math import sqrt as root\ndef sort(a): pass\n',
    },
    ['main.py:3'],
  ],
  [{ 'main.js': "const { sort } = require('./util');\nsort(a);\n", 'util.js': 'exports.sort = () => 1;\n' }, []],
  [{ 'main.mjs': "import { sort as s } from './util.mjs';\ns(a);\n", 'util.mjs': 'export function sort() {}\n' }, []],
])('names are followed from file to file in %j', async (files, found) => {
  expect(await places({ 'forbid-calls': ['sort', 'math.sqrt'] }, files)).toEqual(found);
});

test('so is recursion', async () => {
  const files = { 'a.py': 'import b\ndef f(): b.g()\n', 'b.py': 'import a\ndef g(): a.f()\n' };
  expect(await places({ forbid: 'recursion' }, files)).toEqual(['a.py:2', 'b.py:2']);
});
