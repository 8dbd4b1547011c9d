import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DOUBLER, folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test('a suite becomes a spec, whose solution is the program that came with it', async () => {
  const tests = [{ name: 'doubles', run: 'sh main.sh', input: '4', output: 'Double: 8', points: 2 }];
  const cwd = folder({ 'lab/autograding.json': JSON.stringify({ tests }), 'lab/main.sh': DOUBLER.right });
  expect(await warmNim(['import', 'lab'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/1 case, 2 points\..*passes every case, and is the solution/s),
  });
  expect(read(cwd, 'lab.yaml')).toContain('\nsolution: lab\n');
});

test("nothing of the user's is overwritten, and what is no suite is refused", async () => {
  const cwd = folder({ 'a.vpl': 'case=a\noutput=1\n', 'a.yaml': 'mine', 'empty.vpl': '' });
  const runs = await Promise.all(['a.vpl', 'empty.vpl'].map((path) => warmNim(['import', path], { cwd })));
  expect(runs.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual([
    [2, 'error: a.yaml is there already, so it was not replaced. Move it, or name another file with --out.\n'],
    [2, 'error: empty.vpl has no tests for VPL, so there is nothing to import.\n'],
  ]);
  expect([read(cwd, 'a.yaml'), readdirSync(cwd).length]).toEqual(['mine', 3]);
});
