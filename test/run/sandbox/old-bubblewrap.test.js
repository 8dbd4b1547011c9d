import { execaSync } from 'execa';
import { expect, test } from 'vitest';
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
