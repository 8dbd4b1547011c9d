import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DOUBLER, folder, grade, write } from '../support/nim.js';

const CLASS = { 'class/ann/main.sh': DOUBLER.right, 'class/bob/main.sh': DOUBLER.wrong };
const NO_SANDBOX = ['--sandbox', 'none'];

test.each([
  [true, 'a case is added and all hand in again', { inputs: [1, 2, 3] }, ['ann', 'bob']],
  [true, 'the spec is renamed and moved', { name: 'Final', file: 'final.yaml', isMoved: true }, []],
  [true, 'every case is rewritten', { inputs: [7, 8] }, []],
  [true, 'every case is relaxed and one student hands in again', { compare: { spaces: 'ignore' } }, ['bob']],
  [false, 'the file is written over for the next lab', { inputs: [7, 8] }, ['ann', 'bob']],
  [false, 'it is written over, and one student hands in the same', { inputs: [7, 8] }, ['bob']],
  [false, 'a copy keeps the name', { file: 'lab2.yaml', inputs: [7, 8] }, []],
  [false, 'the next lab has the same cases', { name: 'Lab 2' }, ['ann', 'bob']],
])('it is the same assignment: %s, where %s', async (same, _, { file = 'spec.yaml', isMoved, ...changes }, again) => {
  const specOf = ({ inputs = [1, 2], ...keys }) => ({
    ...DOUBLER.spec,
    ...keys,
    cases: inputs.map((n, index) => ({
      name: `case ${index}`,
      input: [n],
      expect: `Number: ${n}\nDouble: ${2 * n}\n`,
    })),
  });
  const cwd = folder({ ...CLASS, 'spec.yaml': specOf({}) });
  await grade(cwd, NO_SANDBOX);
  if (isMoved) rmSync(join(cwd, 'spec.yaml'));
  for (const id of again) appendFileSync(join(cwd, 'class', id, 'main.sh'), '# New.\n');
  const { exitCode, stderr } = await grade(write(cwd, { [file]: specOf(changes) }), NO_SANDBOX, { spec: file });
  expect([exitCode, stderr.includes('another assignment')]).toEqual([same ? 0 : 2, !same]);
});
