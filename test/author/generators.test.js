import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { allNeed } from '../support/needs.js';
import { folder, nim, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('linux');

const GENERATOR = 'printf "Name? "; read name; echo run >> "$RUNS"; mkdir "$name" && echo "Made $(pwd -P)/$name"';

async function record(program) {
  const runs = join(folder(), 'runs');
  const cwd = folder({ 'spec.yaml': { program, env: { RUNS: runs }, cases: [] }, 'title.txt': 'Maker\n' });
  const { stderr } = await nim(['record', 'spec.yaml'], { cwd, input: 'demo\n' });
  return { cwd, stderr, saved: parse(read(cwd, 'spec.yaml')).cases, runs: read(runs) };
}

describe.concurrent('a program that makes files', () => {
  test('is recorded as a step, and so passes again and again', async () => {
    const { cwd, stderr, saved } = await record(GENERATOR);
    expect(saved).toEqual([
      { name: 'Case 1', steps: [{ input: ['demo'], expect: 'Name? demo\nMade /tmp/work/demo\n' }] },
    ]);
    expect(stderr).toContain('1 input.\nwarning: The program made demo, which is still there. The case does not need');
    expect((await warmNim(['test', 'spec.yaml'], { cwd })).exitCode).toBe(0);
  });

  test('is not replayed among those files if it fails in a fresh folder', async () => {
    const { stderr, saved, runs } = await record(`cat title.* || exit; ${GENERATOR}`);
    expect(saved).toMatchObject([{ input: ['demo'] }]);
    expect(stderr).toContain('It behaved differently in a fresh folder');
    expect(runs).toBe('run\n');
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
