import { describe, expect, onTestFinished, test } from 'vitest';
import { answering, SPEC } from '../support/interactive.js';
import { folder, nim, until, write } from '../support/nim.js';

describe.concurrent('--interactive', () => {
  test('with no answers, shows every difference whole and writes nothing', async () => {
    const { stdout, spec } = await answering('');
    expect(stdout).toContain(`- old\n${Array.from({ length: 30 }, (_, index) => `+ ${index + 1}\n`).join('')}`);
    expect(stdout).toContain('Step 2 of 2: exit 0\nspecs/a.yaml:10\n- exit: 1\n+ exit: 0\n');
    expect(spec).toBe(SPEC);
  });

  test('can accept all, also where neither the text nor the status is written yet', async () => {
    const { exitCode, spec } = await answering('a\n', `${SPEC}  - name: new\n    run: echo b; exit 2\n`);
    expect(spec).toContain('    run: echo b; exit 2\n    expect: |\n      b\n    exit: 2\n');
    expect(exitCode).toBe(0);
  });

  test('keeps what was accepted before quitting', async () => {
    const { spec } = await answering('y\nq\ny\n');
    expect(spec).toContain('      30\n');
    expect(spec).toContain(SPEC.slice(SPEC.indexOf('  - name: status')));
  });

  test('never offers a signal', async () => {
    const killed = 'cases:\n  - { name: a, run: kill -SEGV $$, expect: x }\n';
    expect(await answering('y\n', killed)).toMatchObject({ exitCode: 1, spec: killed });
  });
});

test('--watch follows the program and the specs, outlives a mistake, and comes to rest', async () => {
  const cwd = folder({ 'src/main.sh': 'echo a\n' });
  const spec = (run) => ({ 'specs/a.yaml': { cases: [{ name: 'a', run, expect: 'a\n' }] } });
  write(cwd, spec('sh ../src/main.sh'));
  const child = nim(['test', '--watch', '--format', 'junit', '--output', 'report.xml'], { cwd, all: true });
  onTestFinished(() => child.kill());
  let output = '';
  child.all.on('data', (more) => {
    output += more;
  });
  const after = async (files) => {
    write(cwd, files);
    await until(() => output.includes('Watching for changes.'));
    const seen = output;
    output = '';
    return seen;
  };
  expect(await after({})).not.toContain('Changed');
  expect(await after({ 'src/main.sh': 'echo b\n' })).toMatch(/^\nChanged: src\/main.sh\.\n.*0 of 1 case passed/s);
  expect(await after({ 'specs/a.yaml': 'cases: [' })).toContain('specs/a.yaml has 1 mistake');
  expect(await after(spec(`echo a | tee -a ${cwd}/log`))).toMatch(/1 of 1 case passed\.\nTaken for output.*: log\./);
});
