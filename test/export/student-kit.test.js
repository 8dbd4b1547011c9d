import { readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { DOUBLER, folder, ROOT, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

async function kitOf(files) {
  const course = folder(files);
  expect(await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd: course })).toMatchObject({ stderr: '' });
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

test("a beginner's slips on the command line are each told what to type", async () => {
  const { kit, sh } = await kitOf({ 'spec.yaml': DOUBLER.spec });
  write(kit, { 'main.sh.txt': DOUBLER.right, 'my lab.sh': DOUBLER.right, 'a.out': '\x7fELF\0\0\0\0' });
  const refusals = {
    'main.sh': `There is no "main.sh" in ${kit}\nDid you mean "main.sh.txt"?`,
    'PATH/TO/main.sh': 'drag your work into this window',
    'sh main.sh.txt': 'Name just one file or folder, as in: node nim-check main.sh',
    'spec.yaml': '"spec.yaml" is part of the kit.',
    'a.out': '"a.out" is not source code.',
  };
  for (const [words, message] of Object.entries(refusals)) {
    expect(await sh(`node nim-check ${words}`)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(await sh('node nim-check my lab.sh --jobs 1')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('Rename "my lab.sh" to main.sh'),
  });
});

test('the guide of a kit with calls explains their signs', async () => {
  const spec = { submission: { files: ['lab.py'] }, cases: [{ name: 'one', calls: '>>> one()\n=> 1\n' }] };
  const { kit } = await kitOf({ 'spec.yaml': spec });
  expect(read(kit, 'README.txt')).toContain('">>>" marks a call');
});
