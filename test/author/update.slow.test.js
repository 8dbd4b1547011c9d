import { describe, expect, test } from 'vitest';
import { folder, read, write } from '../support/nim.js';
import { expectUpdatesToPass } from '../support/update.js';
import { warmNim } from '../support/warm.js';

const update = (cwd, ...args) => warmNim(['test', 'spec.yaml', '--update', ...args], { cwd });

describe.concurrent('nim test --update', () => {
  test.each([
    ['crashed', 'echo a; exit 1'],
    ['timed-out', 'while :; do :; done'],
    ['too-much-output', 'yes'],
    ['wants-more-input', 'read a; read b; read c'],
    ['wrong-output', 'echo reads nothing'],
  ])('never records a run that ends %s', async (verdict, program) => {
    const cwd = folder({
      'spec.yaml': {
        program,
        limits: verdict === 'timed-out' ? { time: '50ms' } : {},
        cases: [{ name: 'a', input: verdict === 'crashed' ? [] : [1] }],
      },
    });
    const before = read(cwd, 'spec.yaml');
    expect(await update(cwd)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining(`A run with the verdict ${verdict} is not recorded`),
    });
    expect(read(cwd, 'spec.yaml')).toBe(before);
  });

  test('says how to record another exit status, and finds no fault with the output meanwhile', async () => {
    const specWith = (keys) => ({ 'spec.yaml': { program: 'echo no; exit 3', cases: [{ name: 'a', ...keys }] } });
    const cwd = folder(specWith({}));
    const { stdout } = await update(cwd);
    expect(stdout).toContain(`give the case "exit: 3", and 'expect: ""'`);
    expect(stdout).not.toContain('should have finished');
    expect((await update(write(cwd, specWith({ exit: 3, expect: '' })))).stdout).toContain('  + no\n');
  });

  test('says so when the program does not repeat itself', async () => {
    const cwd = folder({ 'spec.yaml': { program: 'echo "process $$"', cases: [{ name: 'a' }] } });
    expect(await update(cwd)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('did not repeat itself in "a"'),
    });
  });

  test('never rewrites a passing case through a file or an alias that it shares', async () => {
    const cwd = folder({
      'a 1.txt': 'a\n',
      'spec.yaml':
        'program: echo\ncases:\n- {name: a, args: a, transcript: a 1.txt}\n- {name: b, args: b, transcript: a 1.txt}\n',
    });
    expect((await update(cwd, '--case', 'b')).stdout).toContain('It shares its expected text (a 1.txt) with "a"');
    expect(read(cwd, 'a 1.txt')).toBe('a\n');
    write(cwd, {
      'spec.yaml':
        'program: echo\ncases:\n- {name: a, args: b, expect: &same a}\n- {name: b, args: a, expect: *same}\n',
    });
    expect(await update(cwd)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('share it by an alias') });
  });

  test('says when it cannot write, and is refused with --submission', async () => {
    const cwd = folder({
      'in-the-way': '',
      'spec.yaml': { program: 'echo', cases: [{ name: 'a', transcript: 'in-the-way/a.txt' }] },
    });
    expect(await update(cwd)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Cannot write in-the-way/a.txt'),
    });
    expect(await update(cwd, '--submission', '.')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("a student's output"),
    });
  });
});

test('whatever a repeatable program prints, updating and then testing passes', () => expectUpdatesToPass(150));
