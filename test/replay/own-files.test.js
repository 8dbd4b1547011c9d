// Whatever the user's own command does, their files stay as they were.
import { lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allNeed } from '../support/needs.js';
import { folder, nim, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('linux', 'python3');

// It adds to its argument, to a file in its folder and to one beside itself, and shows how long each has become.
const TODO = `import os, sys
item = input("Item? ")
for path in sys.argv[1:] + ["saved.txt", os.path.join(os.path.dirname(__file__), "own.txt")]:
    with open(path, "a") as file:
        file.write("item\\n")
    print(len(open(path).readlines()))
`;
const PROJECT = { 'todo.py': TODO, 'notes.txt': 'old\n', 'own.txt': 'old\n' };

const stateOf = (cwd) =>
  Object.fromEntries(
    readdirSync(cwd, { recursive: true })
      .filter((name) => !/\.(?:yaml|json)$|^specs$/.test(name))
      .map((name) => [name, lstatSync(join(cwd, name)).isFile() && read(cwd, name)]),
  );

describe.concurrent('real files do not change', () => {
  const run = (lines, more) => ({
    run: 'python3 todo.py notes.txt',
    input: ['a'],
    expect: `Item? a\n${lines}`,
    ...more,
  });

  test('in any kind of case, and no case meets what another left', async () => {
    const cases = [
      run('2\n1\n2\n'),
      run('2\n1\n2\n', { run: 'python3 todo.py link.txt' }),
      run('2\n1\n2\n', { files: ['notes.txt'] }),
      run('1\n1\n2\n', { files: { 'other.txt': 'notes.txt' } }),
      { steps: [run('1\n1\n2\n'), run('2\n2\n3\n')] },
      { files: ['notes.txt'], steps: [run('2\n1\n2\n')] },
      { run: 'rm -r sub notes.txt; mkdir notes.txt; chmod 0 own.txt; mv todo.py sub', exit: 0 },
      run('2\n1\n2\n', { run: 'cd sub && python3 ../todo.py deep.txt' }),
      run('2\n1\n2\n'),
    ].map((each, index) => ({ name: `case ${index}`, ...each }));
    const cwd = folder({ ...PROJECT, 'sub/deep.txt': 'old\n', 'spec.yaml': { cases } });
    symlinkSync(join(cwd, 'notes.txt'), join(cwd, 'link.txt'));
    const before = stateOf(cwd);
    for (const jobs of ['1', '4']) {
      expect((await warmNim(['test', 'spec.yaml', '--jobs', jobs], { cwd })).stdout).toContain('9 of 9 cases passed');
    }
    expect(stateOf(cwd)).toEqual(before);
  });

  test('from init through record, update and test to explore', async () => {
    const cwd = folder(PROJECT);
    const command = ['--', 'python3', 'todo.py', 'notes.txt'];
    const before = stateOf(cwd);
    await warmNim(['init', ...command], { cwd });
    expect((await nim(['record'], { cwd, input: 'milk\n' })).stderr).toMatch(/Saved "Case 1".*\n$/);
    write(cwd, { 'specs/todo.yaml': `${read(cwd, 'specs/todo.yaml')}  - { name: more, input: [tea] }\n` });
    for (const args of [['test', '--update'], ['test'], ['test', ...command]]) {
      expect((await warmNim(args, { cwd })).stdout).toContain('2 of 2 cases passed');
    }
    expect((await warmNim(['explore', 'specs/todo.yaml', '--runs', '5', ...command], { cwd })).exitCode).toBe(0);
    expect(stateOf(cwd)).toEqual(before);
  });

  test('above the spec, while packages and a crowded folder can still be read', async () => {
    const many = Array.from({ length: 2100 }, (_, index) => [`data/${index}`, '']);
    const command = 'cd ..; echo new >> notes.txt; cat notes.txt node_modules/a/b; ls da*a | wc -l; pwd -P';
    const cwd = folder({ ...PROJECT, 'package.json': '{}', 'node_modules/a/b': 'b\n', ...Object.fromEntries(many) });
    write(cwd, {
      'go.sh': command,
      'specs/a.yaml': { cases: [{ name: 'a', run: 'sh ../go.sh', expect: `old\nnew\nb\n2100\n${cwd}\n` }] },
    });
    expect((await warmNim(['test'], { cwd })).stdout).toContain('1 of 1 case passed');
    expect(read(cwd, 'notes.txt')).toBe('old\n');
  });
});

test('an argument means nothing beside the spec, and a case that fails by that is told the fix', async () => {
  const cases = [
    { name: 'generated', steps: [{ run: 'true' }, { run: 'test -s README.md' }] },
    { name: 'pattern', steps: [{ run: 'echo out.txt > log' }, { run: 'grep -c out.txt log', expect: '1\n' }] },
  ];
  const cwd = folder({ 'spec.yaml': { cases }, 'README.md': 'mine', 'out.txt': '' });
  expect(await warmNim(['test', 'spec.yaml'], { cwd })).toMatchObject({
    stdout: expect.stringContaining('1 of 2 cases passed'),
    stderr:
      'warning: "generated" runs in a fresh folder, which was not given your README.md. If the command should find that there, list it in "files", and have the command name the copy.\n',
  });
});

test('a program that saves in HOME gets a fresh one, which still has the toolchains', async () => {
  const HOME = folder({ '.todo': 'mine\n', '.cargo/config': 'tools\n' });
  const program = `read item; echo "$item" | tee -a ~/.todo "\${XDG_DATA_HOME:-$HOME}/b"; cat ~/.todo ~/.cargo/config; echo ~`;
  const cwd = folder({ 'spec.yaml': { program, cases: [] } });
  const options = { cwd, env: { HOME, XDG_DATA_HOME: HOME } };
  await nim(['record', 'spec.yaml'], { ...options, input: 'milk\n' });
  expect(read(cwd, 'spec.yaml')).toMatch(/(?:\s+milk){3}\s+tools\s+\/tmp\/home/);
  expect((await nim(['test', 'spec.yaml'], options)).exitCode).toBe(0);
  expect(stateOf(HOME)).toEqual({ '.todo': 'mine\n', '.cargo': false, '.cargo/config': 'tools\n' });
});
