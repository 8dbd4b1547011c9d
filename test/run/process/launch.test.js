import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { allNeed, need } from '../../support/needs.js';
import { BIN, folder, nim } from '../../support/nim.js';

allNeed('linux', 'bash');

test.concurrent('a command inherits variables that a shell would drop or change', async () => {
  const cwd = folder({
    'spec.yaml': { program: ['printenv', 'INPUT_DRY-RUN', 'IFS'], cases: [{ name: 'a', expect: 'yes\n:\n' }] },
  });
  const { stdout } = await nim(['test', 'spec.yaml'], { cwd, env: { 'INPUT_DRY-RUN': 'yes', IFS: ':' } });
  expect(stdout).toContain('1 of 1 case passed');
});

test.concurrent.for([['bubblewrap'], ['bubblewrap', '--cold'], ['landlock']])(
  'a submission inherits no descriptor of ours %j',
  async (flags, context) => {
    need(context, flags[0]);
    const cwd = folder({
      'spec.yaml': { submission: { run: 'ls -1 /proc/self/fd' }, cases: [{ name: 'a', expect: '0\n1\n2\n3\n' }] },
      'work/main.sh': '',
    });
    const args = [process.execPath, BIN, 'test', 'spec.yaml', '--submission', 'work', '--sandbox', ...flags];
    const { stdout } = await execa('bash', ['-c', `exec "$@" 200<${join(cwd, 'spec.yaml')}`, 'bash', ...args], { cwd });
    expect(stdout).toContain('1 of 1 case passed');
  },
);
