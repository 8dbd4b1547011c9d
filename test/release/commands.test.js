import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, grade, nim, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';
import { copyOf, promised, stored } from './stored.js';

const each = (flag, ...values) => values.map((value) => `${flag}=${value}`);
const DRIVER = each('--driver', 'auto', 'guess', 'no-terminal');
const RUN = [...each('--sandbox', 'auto', 'bubblewrap', 'none'), '--jobs=2', ...DRIVER];
const LAYOUT = each('--layout', 'canvas', 'moodle', 'blackboard', 'd2l', 'gradescope', 'plain');

// `init` has no flags, and `export student` and `export gradescope` are run below with their only released one.
const FLAGS = {
  play: [
    ...each('--computer', 'simple', 'random', 'optimal'),
    ...each('--piles', '5,5', '3,4,5', 'random'),
    '--max-take=5',
    '--seed=-1',
  ],
  test: [...RUN, ...each('--format', 'text', 'json', 'junit'), '--submission=a', '--case=a', '--output=a', '--update'],
  grade: [...RUN, ...LAYOUT, '--out=a', '--only=a', '--fresh'],
  explore: [...RUN, ...LAYOUT, ...each('--format', 'text', 'json'), '--seed=-1', '--runs=1', '--save=a'],
  record: [...DRIVER, '--case=a', '--arg=a', '--from=a'],
  'export gradebook': ['--results=a', '--column=a', '--out=a', '--scale', '--no-scale'],
  doctor: DRIVER,
};

async function exits(status, line, options) {
  const run = await (options?.input ? nim : warmNim)(line.split(' '), options);
  expect(run.exitCode, `nim ${line}\n${run.stdout}${run.stderr}`).toBe(status);
  return run;
}

// The parser names the first word that it refuses, so one start tries all of a command's flags and choices.
test.each(Object.keys(FLAGS))('%s takes its flags and their choices, and exits 2 on another', async (command) => {
  const { stderr } = await exits(2, [command, ...FLAGS[command], '--never-a-flag'].join(' '), { cwd: folder() });
  expect(stderr).toContain('--never-a-flag');
});

test('--version exits 0', async () => {
  expect((await exits(0, '--version')).stdout).toMatch(/^\d+\.\d+\.\d+/);
});

test('play exits 0 at the end of its input, and with --help', async () => {
  await exits(0, 'play', { input: '1\n' });
  await exits(0, 'play --help');
});

describe('test', () => {
  test('exits 0 when all pass, with every JSON field of a reference', async () => {
    const { stdout } = await exits(0, 'test double.yaml --format json', { cwd: copyOf('recorded') });
    expect(JSON.parse(stdout)).toMatchObject(promised(stored('recorded/test.json')));
  });

  test('exits 1 when a case fails, with every JSON field of each kind of failure', async () => {
    const line = 'test spec.yaml --submission main.sh --sandbox none --format json';
    const { stdout } = await exits(1, line, { cwd: copyOf('verdicts') });
    expect(JSON.parse(stdout)).toMatchObject(promised(stored('verdicts/test.json')));
  });

  test('finds specs/*.yaml, updates it from the command after --, and writes JUnit to --output', async () => {
    const cwd = folder({ 'specs/a.yaml': { cases: [{ name: 'greets' }] } });
    await exits(0, 'test --update --format junit --output report.xml -- echo Hello', { cwd });
    expect(read(cwd, 'report.xml')).toMatch(/<testcase [^>]*name="greets"/);
  });

  test('exits 2 on a bad spec', async () => {
    await exits(2, 'test bad.yaml', { cwd: folder({ 'bad.yaml': 'cases: 3\n' }) });
  });
});

test('grade exits 0 when everyone has a total, with every JSON field of a download', async () => {
  const options = { spec: 'double.yaml', submissions: 'download' };
  const run = await grade(copyOf('recorded'), ['--sandbox', 'none', '--out', 'graded'], options);
  expect(run.exitCode, run.stderr).toBe(0);
  expect(run.results).toMatchObject(promised(stored('recorded/results.json')));
});

describe('explore', () => {
  test('exits 0 when it finds no difference', async () => {
    await exits(0, 'explore spec.yaml --runs 1 -- sh share.sh', { cwd: copyOf('explored') });
  });

  test('exits 1 when it finds one, with every JSON field', async () => {
    const line = 'explore spec.yaml class --sandbox none --runs 6 --format json';
    const { stdout } = await exits(1, line, { cwd: copyOf('explored') });
    expect(JSON.parse(stdout)).toMatchObject(promised(stored('explored/explore.json')));
  });
});

test('init exits 0, and writes the spec with its schema beside it', async () => {
  const cwd = copyOf('recorded');
  await exits(0, 'init -- sh double.sh', { cwd });
  expect(existsSync(join(cwd, 'specs/double.yaml'))).toBe(true);
  expect(existsSync(join(cwd, 'specs/nim.schema.json'))).toBe(true);
});

describe('record', () => {
  test('exits 0 when it adds a case to a stored spec, and keeps what was there', async () => {
    const cwd = copyOf('recorded');
    const before = read(cwd, 'double.yaml');
    await exits(0, 'record double.yaml --case eight', { cwd, input: '8\n' });
    expect(read(cwd, 'double.yaml')).toContain(before);
    expect(read(cwd, 'double.yaml')).toContain('name: eight');
  });

  test('exits 1 when a sample disagrees with the reference', async () => {
    const cwd = write(copyOf('recorded'), { 'a.txt': 'Number: 1\nDouble: 2\n', 'b.txt': 'Number: 3\nDouble: 7\n' });
    await exits(1, 'record double.yaml --from a.txt b.txt', { cwd });
  });
});

describe('export', () => {
  test('exits 0 when every stored result is entered, also without the word "gradebook"', async () => {
    const gradebook = (points) =>
      `Student,ID,SIS Login ID,Section,Lab (1)\n    Points Possible,,,,6\n"Example, Ada",1,ada@example.edu,A,${points}\n"Example, Ben",2,ben@example.edu,A,${points}\n`;
    const cwd = write(copyOf('recorded'), { 'book.csv': gradebook('') });
    await exits(0, 'export book.csv --results results.json --column Lab --scale --out filled.csv', { cwd });
    expect(read(cwd, 'filled.csv')).toBe(gradebook(6));
  });

  test.each([
    ['student', 'kit', 'kit/double.yaml'],
    ['gradescope', 'packed.zip', 'packed.zip'],
  ])('%s exits 0, and writes to --out', async (kind, out, written) => {
    const cwd = copyOf('recorded');
    await exits(0, `export ${kind} double.yaml --out ${out}`, { cwd });
    expect(existsSync(join(cwd, written))).toBe(true);
  });
});

test('doctor exits 0 when the job can be done, and 2 when it cannot', async () => {
  const cwd = folder({ 'bad.yaml': 'cases: 3\n' });
  await exits(0, 'doctor', { cwd });
  await exits(2, 'doctor bad.yaml', { cwd });
});
