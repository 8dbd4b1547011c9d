import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { findSamples } from '../../src/author/from/find-samples.ts';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const record = (cwd, ...from) => warmNim(['record', 'spec.yaml', '--from', ...from], { cwd });
const casesIn = (cwd) => parse(read(cwd, 'spec.yaml')).cases;

test.each([
  ['1.in', '1.out'],
  ['1.in', '1.ans'],
  ['sign-in.in', 'sign-in.out'],
  ['input1.txt', 'output1.txt'],
  ['INPUT01.TXT', 'OUTPUT01.TXT'],
  ['test1_input.txt', 'test1_expected_output.txt'],
  ['testInput1.txt', 'testOutput1.txt'],
  ['01', '01.a'],
  ['in/1.txt', 'out/1.txt'],
  ['in/1.in', 'out/1.out'],
  ['input/input00.txt', 'output/output00.txt'],
  ['inputs/a', 'expected/a.out'],
  ['big/input.txt', 'big/output.txt'],
  ['data/secret/3.in', 'data/secret/3.ans'],
])('%s and %s are a pair, whether the folder or the input is named', (input, output) => {
  const cwd = folder({ [input]: '1\n', [output]: '2\n' });
  for (const named of [cwd, join(cwd, input)]) {
    const found = findSamples([named]).map((each) => [each.input, each.output].map((path) => relative(cwd, path)));
    expect(found).toEqual([[input, output]]);
  }
});

test('record gives doctests the helpers that they import, and never the solution', async () => {
  const cwd = folder({
    'lab.py':
      'def f():\n    """\n    >>> import lab; from helper import K\n    >>> f() == K\n    True\n    """\n    return 1\n',
    'helper.py': 'from deeper import K\n',
    'deeper.py': 'K = 1\n',
    'unused.py': '',
  });
  const { exitCode, stdout } = await record(cwd, 'lab.py');
  expect(exitCode, stdout).toBe(0);
  expect(Object.values(casesIn(cwd)[0].files)).toEqual(['helper.py', 'deeper.py']);
});
