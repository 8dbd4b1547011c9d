// The main path through each compiler and library that is slow to start. The slow tests have the rest.
import { expect, test } from 'vitest';
import { gradeModule, NO_REFERENCE, signs } from '../support/functions.js';
import { need } from '../support/needs.js';

const SYSTEM_PYTHON = { files: ['lab.py'], run: '/usr/bin/python3 lab.py' };

async function signsOf(module, source, testCase, keys, files) {
  const spec = { ...NO_REFERENCE, limits: { time: '60s' }, cases: [{ name: 'a', ...testCase }], ...keys };
  return signs(await gradeModule(module, { ann: source }, spec, { files, flags: ['--sandbox', 'none'] })).ann;
}

test('C functions are called, and linked with the file that they need', async (context) => {
  need(context, 'gcc');
  const work = {
    'lab.c': 'int one(void);\nint two(void) { return 2 * one(); }',
    'one.c': 'int one(void) { return 1; }',
  };
  expect(await signsOf('lab.c', work, { calls: '>>> two()\n=> 2\n' })).toBe('+');
});

test('C++ functions are called', async (context) => {
  need(context, 'g++');
  const calls = '>>> twice("a")\n=> "aa"\n';
  expect(await signsOf('lab.cpp', 'std::string twice(std::string s) { return s + s; }', { calls })).toBe('+');
});

test('pytest gives points test by test', async (context) => {
  need(context, 'pytest');
  const files = { 'test_lab.py': 'import lab\ndef test_a(): assert lab.ONE == 1\ndef test_b(): assert lab.ONE == 2\n' };
  expect(await signsOf('lab.py', 'ONE = 1', { pytest: 'test_lab.py' }, { submission: SYSTEM_PYTHON }, files)).toBe(
    '+-',
  );
});

test('an array is compared by its items, and a figure is counted', async (context) => {
  need(context, 'matplotlib');
  const source =
    'import numpy, matplotlib.pyplot as plt\ndef row(n):\n    plt.plot([n]); plt.show()\n    return numpy.arange(n)\n';
  const calls = '>>> row(2)\n=> array([0, 1])\n>>> row(1)\n=> array([1])\n';
  expect(await signsOf('lab.py', source, { calls, figures: 2 }, { submission: SYSTEM_PYTHON })).toBe('+-');
});
