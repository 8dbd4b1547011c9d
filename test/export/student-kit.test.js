import { readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { DOUBLER, folder, ROOT, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

async function kitOf(files) {
  const course = folder(files);
  expect(await warmNim(['export', 'student', 'spec.yaml'], { cwd: course })).toMatchObject({ stderr: '' });
  const kit = join(folder(), 'week 2 #1');
  renameSync(join(course, 'student-kit'), kit);
  const names = readdirSync(kit, { recursive: true }).filter((name) => statSync(join(kit, name)).isFile());
  const sh = (line) => execa('sh', ['-c', line], { cwd: kit, reject: false, stdin: 'ignore' });
  return { course, kit, names, sh };
}

test('a kit runs by itself, as its guide says, with or without a koffi for this system', async () => {
  const { course, kit, names, sh } = await kitOf({ 'spec.yaml': DOUBLER.spec });
  expect(names.filter((name) => [course, ROOT].some((path) => read(kit, name).includes(`${path}/`)))).toEqual([]);
  expect(names.filter((name) => /\.wasm$|^nim-check\/(?:specs|transcripts|docs)/.test(name))).toEqual([]);

  const [line] = /(?<=^ {4})node .*/m.exec(read(kit, 'README.txt'));
  write(kit, { 'main.sh': DOUBLER.wrong });
  const failed = await sh(line);
  expect(failed).toMatchObject({ exitCode: 1, stderr: '', stdout: expect.not.stringContaining('guessed') });
  const [again] = /(?<=Run it again: ).*/.exec(failed.stdout);
  expect(await sh(again)).toMatchObject({ stderr: '', stdout: expect.stringContaining('0 of 1 case passed') });

  write(kit, { 'main.sh': DOUBLER.right });
  rmSync(join(kit, 'nim-check/node_modules/@koromix'), { recursive: true });
  expect(await sh(line)).toMatchObject({ exitCode: 0, stderr: '' });
  expect(await sh('node nim-check')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(line) });
});

test("checks on the source run in a kit, and pass over the kit's own tool", async () => {
  const spec = {
    submission: { files: ['*.py'], run: 'python3 main.py' },
    cases: [
      { name: 'upper', transcript: 'a/Out.txt' },
      { name: 'lower', transcript: 'b/out.txt' },
    ],
    checks: [{ name: 'No exec', 'forbid-calls': ['exec'], points: 1 }],
  };
  const { kit, names, sh } = await kitOf({ 'spec.yaml': spec, 'a/Out.txt': '1\n', 'b/out.txt': '1\n' });
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
  write(kit, { 'main.py': 'print(1)\n' });
  expect((await sh('node nim-check .')).stdout).toContain('Score: 3/3');
});
