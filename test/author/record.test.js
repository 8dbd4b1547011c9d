import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { allNeed } from '../support/needs.js';
import { DOUBLER, folder, NIM_SPEC, nim, ROOT, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('python3');

const casesIn = (cwd, name = 'spec.yaml') => loadSpec(join(cwd, name)).cases;
const specOf = (program, files) => folder({ 'spec.yaml': { program, cases: [] }, ...files });
const passes = async (cwd) => expect((await warmNim(['test', 'spec.yaml'], { cwd })).exitCode).toBe(0);

describe.concurrent('nim record --from', () => {
  const nimInputs = loadSpec(NIM_SPEC).cases.map(({ input }) => input);
  const samples = [1, 2, 3, 4].map((number) => join(ROOT, `transcripts/test-${number}.txt`));

  test('says where a handout disagrees with the reference', async () => {
    const cwd = specOf('builtin:nim', {
      'sample.txt': read(samples[1]).replace('Pile 1: 2 Pile 2: 4', 'Pile 1: 2 Pile 2: 9'),
    });
    const { exitCode, stdout } = await warmNim(['record', 'spec.yaml', '--from', 'sample.txt'], { cwd });
    expect([exitCode, casesIn(cwd)[0].input]).toEqual([1, nimInputs[1]]);
    expect(stdout).toContain(
      'At line 14, the sample (expected) disagrees with the reference (actual):\nThe program printed "4" where "9" was expected.',
    );
  });

  test('takes pairs, and tells piped output from a terminal', async () => {
    const pairs = {
      't/input1.txt': '2\n',
      't/output1.txt': 'Number: Double: 4\n',
      't/big.in': '50',
      't/big.out': 'Number: 50\nDouble: 100',
    };
    const cwd = specOf(DOUBLER.right, pairs);
    expect((await warmNim(['record', 'spec.yaml', '--from', 't'], { cwd })).exitCode).toBe(0);
    expect(casesIn(cwd)).toMatchObject([
      { name: 'big', io: 'terminal' },
      { name: 'Test 1', io: 'pipe', input: ['2'] },
    ]);
    await passes(cwd);
  });
});

test('an --arg that is one of our own options goes to the program', async () => {
  const cwd = folder({ 'spec.yaml': { program: 'printf "%s\\n"', cases: [] } });
  await nim(['record', 'spec.yaml', '--arg', '--version'], { cwd });
  expect(read(cwd, 'spec.yaml')).toContain('expect: |\n      --version\n');
});
