import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { kitOf } from '../support/kits.js';
import { DOUBLER, ROOT, read, write } from '../support/nim.js';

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
