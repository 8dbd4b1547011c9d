import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { findToolchain } from '../../../src/run/command/toolchain.ts';
import { withHost } from '../../../src/run/host.ts';
import { fixFor, trySandbox } from '../../../src/run/sandbox/setup.ts';
import { failedRun } from '../../../src/run/types.ts';
import { need } from '../../support/needs.js';
import { folder, grade, verdicts } from '../../support/nim.js';

test('with a bubblewrap that has no --size, the kernel still caps both folders, which no two runs share', async (context) => {
  need(context, 'bubblewrap', 'unshare', 'mount');
  const real = execaSync('sh', ['-c', 'command -v bwrap']).stdout;
  const expected = '262144\n32768\nmain.sh\nstudent\n';
  const cwd = folder({
    'bin/bwrap': `#!/bin/sh\ncase " $* " in *" --size "*) echo "bwrap: --perms must be followed by an option that creates a file" >&2; exit 1;; esac; exec ${real} "$@"`,
    'spec.yaml': {
      submission: { run: 'sh main.sh' },
      cases: ['a', 'b'].map((name) => ({ name, args: [name], expect: expected })),
    },
    'class/a/main.sh': `for each in /tmp /dev/shm; do echo $(($(stat -f -c '%b * %S' $each) / 1024)); done
      ls; ls /dev/shm; id -un; touch left /dev/shm/left`,
  });
  const run = await grade(cwd, ['--sandbox', 'bubblewrap'], { env: { PATH: `${cwd}/bin:/usr/bin:/bin` } });
  expect([run.stderr, verdicts(run.students.a)]).toEqual(['', ['passed', 'passed']]);
});

test.each([
  ['win32', {}, 'wsl --install'],
  ['darwin', {}, 'Linux virtual machine'],
  ['linux', { isMissing: true }, 'apt install bubblewrap'],
  ['linux', { printed: 'bwrap: Unknown option --size' }, '0.6 or later'],
  ['linux', { reason: 'Unknown option is not installed' }, 'allow namespaces'],
])('with no sandbox on %s, the advice is for that system', (platform, failure, advice) => {
  expect(fixFor(failure, platform)).toContain(advice);
});

test('a shortage is told by its facts, and never by our own sentence', async (context) => {
  need(context, 'bubblewrap');
  const toolchain = await findToolchain([], '.');
  const tried = (run) => withHost({}, ({ scratch }) => trySandbox({ scratch, run: async () => run }, toolchain, []));
  await expect(tried(failedRun('It failed.', { code: 'EMFILE' }))).rejects.toThrow(
    'The sandbox could not start: It failed. Run the command again when the machine is less busy.',
  );
  await expect(tried(failedRun('It failed.', { printed: 'bwrap: Cannot allocate memory' }))).rejects.toThrow(
    'The sandbox could not start: bwrap: Cannot allocate memory.',
  );
  expect((await tried(failedRun('Note: too busy, EMFILE.'))).problem).toMatch(/^Note: too busy, EMFILE\. /);
});
