// What a second run takes over from the first must be true of it.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOUBLER, folder, grade, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const CLASS = { 'class/ann/main.sh': DOUBLER.right, 'class/bob/main.sh': DOUBLER.wrong };
const NO_SANDBOX = ['--sandbox', 'none'];

describe('a regrade', () => {
  test("refuses last week's decisions", async () => {
    const lab2 = {
      ...DOUBLER.spec,
      name: 'Lab 2',
      cases: [{ name: 'a', input: [1], expect: 'Number: 1\nDouble: 2\n' }],
    };
    const cwd = folder({ ...CLASS, 'spec.yaml': DOUBLER.spec, 'lab2.yaml': lab2 });
    await grade(cwd, NO_SANDBOX);
    appendFileSync(join(cwd, 'nim-results/overrides.csv'), 'bob,total,10,\n');
    expect(await grade(cwd, NO_SANDBOX, { spec: 'lab2.yaml' })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('holds the grades of another assignment, "Doubler" (spec.yaml)'),
    });
  });

  test('with --only, leaves a total waiting on a broken linter as a full run does', async () => {
    const cwd = folder({
      ...CLASS,
      'spec.yaml': { ...DOUBLER.spec, checks: [{ name: 'Lint', run: 'sh no-such-linter' }] },
    });
    const full = await grade(cwd, NO_SANDBOX);
    expect(await grade(cwd, [...NO_SANDBOX, '--only', 'ann'])).toMatchObject({ exitCode: 1, results: full.results });
  });

  test('is not misled by a data file that was edited during the run', async () => {
    const cwd = folder();
    const cases = ['a', 'b'].map((name) => ({ name, args: [name], expect: 'right' }));
    write(cwd, {
      'spec.yaml': { submission: DOUBLER.spec.submission, files: ['data'], cases },
      data: 'right',
      'class/ann/main.sh': `cat data; echo edited > ${cwd}/data`,
    });
    await grade(cwd, [...NO_SANDBOX, '--jobs', '1']);
    expect((await grade(write(cwd, { data: 'right' }), NO_SANDBOX)).students.ann.score).toBe(2);
  });

  test("sees a change to the teacher's lint script, and to a file that it uses", async () => {
    const cwd = folder({
      ...CLASS,
      'tools/lint.sh': '. "$(dirname $0)/rules.sh"',
      'tools/rules.sh': 'echo main.sh:1: bad; exit 1',
    });
    write(cwd, { 'spec.yaml': { ...DOUBLER.spec, checks: [{ name: 'Lint', run: `sh ${cwd}/tools/lint.sh` }] } });
    expect((await grade(cwd, NO_SANDBOX)).students.ann.score).toBe(3);
    expect((await grade(write(cwd, { 'tools/rules.sh': 'exit 0' }), NO_SANDBOX)).students.ann.score).toBe(4);
  });

  test('checks the source again when the cases show something new of it', async () => {
    const expecting = (text) => ({
      submission: { run: 'sh main.sh' },
      cases: [{ name: 'a', expect: text }],
      checks: [{ name: 'No lists', points: 1, forbid: ['list'] }],
    });
    const cwd = folder({
      'spec.yaml': expecting('a slip'),
      'class/ann/main.sh': 'echo right',
      'class/bob/main.py': 'print(1)',
    });
    expect((await grade(cwd, NO_SANDBOX)).students.ann.checks[0].state).toBe('no-code');
    const { ann } = (await grade(write(cwd, { 'spec.yaml': expecting('right') }), NO_SANDBOX)).students;
    expect([ann.checks[0].state, ann.score]).toEqual(['unchecked', null]);
  });

  test('and explore both take the file that the teacher chose', async () => {
    const cwd = folder({
      'spec.yaml': { ...DOUBLER.spec, program: DOUBLER.right },
      'class/ann/a/main.sh': DOUBLER.wrong,
      'class/ann/b/main.sh': DOUBLER.right,
      'class/bob/main.sh': '',
      'nim-results/overrides.csv': 'student,item,value\nann,file,b/main.sh\n',
    });
    const { stdout } = await warmNim(['explore', 'spec.yaml', 'class', '--runs', '2', '--format', 'json'], { cwd });
    expect(JSON.parse(stdout).students[0]).toMatchObject({ id: 'ann', status: 'no-difference' });
  });
});
