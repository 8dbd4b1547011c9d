import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { allNeed } from '../support/needs.js';
import { folder, nim, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('linux');

const GENERATOR = 'printf "Name? "; read name; mkdir "$name" && echo "Made $(pwd -P)/$name"';

async function record(program) {
  const cwd = folder({ 'spec.yaml': { program, cases: [] }, 'title.txt': 'Maker\n' });
  const { stderr } = await nim(['record', 'spec.yaml'], { cwd, input: 'demo\n' });
  return { cwd, stderr, saved: parse(read(cwd, 'spec.yaml')).cases };
}

describe.concurrent('a program that makes files', () => {
  test('is recorded as a step if it shows its folder, and so passes anywhere', async () => {
    const { cwd, stderr, saved } = await record(GENERATOR);
    expect(saved).toEqual([
      { name: 'Case 1', steps: [{ input: ['demo'], expect: 'Name? demo\nMade /tmp/work/demo\n' }] },
    ]);
    expect([stderr.endsWith('1 input.\n'), readdirSync(cwd)]).toEqual([true, ['spec.yaml', 'title.txt']]);
    expect((await warmNim(['test', 'spec.yaml'], { cwd })).exitCode).toBe(0);
  });

  test('passes again and again, though it needs a file beside the spec', async () => {
    const { cwd, stderr, saved } = await record(`cat title.* || exit; ${GENERATOR}`);
    expect(saved).toMatchObject([{ input: ['demo'] }]);
    expect((await warmNim(['test', 'spec.yaml'], { cwd })).exitCode).toBe(0);
    expect([stderr.endsWith('1 input.\n'), readdirSync(cwd)]).toEqual([true, ['spec.yaml', 'title.txt']]);
  });

  test("is started without npx, which would not find the project's copy from a fresh folder", async () => {
    const cwd = folder({ 'node_modules/.bin/create-app': '#!/bin/sh\n' });
    chmodSync(join(cwd, 'node_modules/.bin/create-app'), 0o755);
    await warmNim(['init', '--', 'npx', 'create-app', '--quiet'], { cwd });
    expect(parse(read(cwd, 'specs/create-app.yaml')).program).toBe('../node_modules/.bin/create-app --quiet');
  });
});

test('recording a command into a spec that is not there says how to start it', async () => {
  const { stderr } = await warmNim(['record', 'new.yaml', '--', 'sh', 'app.sh'], { cwd: folder() });
  expect(stderr).toMatch(/Start it with: .* init new.yaml -- sh app.sh/);
});

test('--update names a case once, and quotes the step that kept it from being saved', async () => {
  const first = { run: 'echo one', expect: '' };
  const cases = [
    { name: 'good', steps: [first, { run: 'echo two', expect: '' }] },
    { name: 'bad', terminal: '40x5', steps: [first, { run: 'echo No such file; exit 2' }] },
  ];
  const { stdout } = await warmNim(['test', 'spec.yaml', '--update'], {
    cwd: folder({ 'spec.yaml': JSON.stringify({ cases }) }),
  });
  expect(stdout).toContain('"good" in spec.yaml\n  + one\n  ┊\n  + two\n');
  expect(stdout).toContain('Its last line was "No such file". If that is meant, give the step "exit: 2"');
});
