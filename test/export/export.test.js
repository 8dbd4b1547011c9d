import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { COURSE, unpacked } from '../support/autograder.js';
import { DOUBLER, folder, NIM_SPEC, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

describe.concurrent('nim export student', () => {
  test('writes visible cases that run, with nothing hidden and no reference', async () => {
    const cwd = folder({ ...COURSE, 'main.sh': DOUBLER.right });
    expect((await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd })).stdout).toContain(
      'nim test spec.yaml --submission PATH/TO/main.sh',
    );
    const kit = join(cwd, 'student-kit');
    const files = readdirSync(kit, { recursive: true }).filter((name) => statSync(join(kit, name)).isFile());
    const own = files.filter((name) => !name.startsWith('nim-check/'));
    expect(own.sort()).toEqual(['README.txt', 'data/open.txt', 'spec.yaml', 'transcripts/two.txt']);
    expect(own.map((name) => read(kit, name)).join()).not.toMatch(/SECRET|4321|unseen|solution/);
    expect((await warmNim(['test', 'spec.yaml', '--submission', '../main.sh'], { cwd: kit })).stdout).toContain(
      '1 of 1 case passed',
    );
    expect((await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd })).stderr).toContain(
      'student-kit is not empty',
    );
  });

  test('keeps the meaning of every key', async () => {
    const cwd = folder({ 'in.txt': 'x', 'start.py': 'pass\n' });
    const cases = [
      {
        name: 'a',
        io: 'pipe',
        input: ['', ' 1.50', 'no'],
        stderr: '',
        expect: '  x\n\n',
        args: ['-v'],
        env: { A: 'b' },
        exit: 3,
        limits: { time: '40s', wall: '30s' },
      },
      {
        name: 'b',
        contains: ['1'],
        writes: { 'out.txt': 'y' },
        files: { 'sub/in.txt': 'in.txt' },
        end: 'waiting',
        'layout-credit': '25%',
        compare: { tolerance: 0.1, prompts: 'ignore' },
      },
      { name: 'c', run: ['make', 'test'], exit: 0, points: 0 },
    ];
    write(cwd, {
      'spec.yaml': {
        submission: { build: 'make', run: './a' },
        starter: 'start.py',
        cases,
        checks: [{ name: 'd', forbid: 'list', penalty: 2 }],
      },
    });
    const meaning = (path) =>
      JSON.stringify(loadSpec(path), (key, value) =>
        /^(?:file|label|line|firstLine|path|program|answers|defaults|inputIsBlock)$/.test(key) ? undefined : value,
      );
    // A kit has no reference to ask, so it states what the reference showed: Nim's ends without ^D.
    for (const [spec, name, learnt] of [
      [join(cwd, 'spec.yaml'), 'spec', {}],
      [NIM_SPEC, 'nim', { endOfInput: false }],
    ]) {
      await warmNim(['export', 'student', '--no-page', spec, '--out', name], { cwd });
      const original = JSON.parse(meaning(spec));
      const expected = { ...original, cases: original.cases.map((each) => ({ ...each, ...learnt })) };
      expect(JSON.parse(meaning(join(cwd, name, `${name}.yaml`)))).toEqual(expected);
    }
  });

  test('refuses a folder of data that takes in the solution', async () => {
    const cwd = folder({ ...COURSE, 'spec.yaml': COURSE['spec.yaml'].replace('data/open.txt', 'solution') });
    expect(await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('students must not see'),
    });
  });
});

describe.concurrent('the zip of nim export gradescope', () => {
  test('carries a judge with all that it uses, and keeps back a score that a hidden case decides', async (context) => {
    const cases = [
      { name: 'secret', hidden: true, input: [5], contains: '10' },
      { name: 'judged', input: [2], judge: 'sh ../judges/double.sh' },
      { name: 'bonus', input: [2], contains: '4', needs: ['secret'] },
    ];
    const files = {
      'lab/spec.yaml': { ...DOUBLER.spec, cases },
      'lab/wanted.txt': 'Double: 4\n',
      'judges/double.sh': '. "$(dirname "$0")/has.sh"; has wanted.txt',
      'judges/has.sh': 'has() { grep -qf "$1" "$NIM_ACTUAL"; }',
    };
    const { root, run } = await unpacked(context, files, 'lab/spec.yaml');
    write(root, { 'submission/main.sh': DOUBLER.wrong });
    expect(await run()).toMatchObject({ exitCode: 0 });
    expect(JSON.parse(read(root, 'results/results.json')).tests).toMatchObject([
      { score: 0, visibility: 'after_published' },
      { score: 1, visibility: 'visible' },
      { score: 0, visibility: 'after_published', output: expect.stringContaining('needs "secret"') },
    ]);
  });
});
