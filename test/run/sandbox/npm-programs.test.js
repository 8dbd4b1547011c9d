import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../../support/needs.js';
import { folder, grade } from '../../support/nim.js';

const RUNNER = `#!/usr/bin/env node
const read = (path) => { try { return require('fs').readFileSync(__dirname + path, 'utf8'); } catch { return 'unseen'; } };
console.log(require('helper'), read('/../../.cache/lab.js'), read('/../../../lab.js'));
`;

test.concurrent.for(['bubblewrap', 'landlock'])(
  "in %s, a program from the course's node_modules has its packages, but not their cache or the course",
  async (sandbox, context) => {
    need(context, sandbox);
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['main.js'], run: 'runner' },
        cases: [{ name: 'a', io: 'pipe', expect: 'helped unseen unseen\n' }],
      },
      'class/a/main.js': '',
      'lab.js': 'the solution',
      'node_modules/.cache/lab.js': 'the solution',
      'node_modules/.bin/other': '',
      'node_modules/helper/index.js': 'module.exports = "helped";',
      'node_modules/runner/bin/runner.js': RUNNER,
    });
    chmodSync(join(cwd, 'node_modules/runner/bin/runner.js'), 0o755);
    symlinkSync('../runner/bin/runner.js', join(cwd, 'node_modules/.bin/runner'));
    const env = { PATH: `${cwd}/node_modules/.bin:${process.env.PATH}` };
    const { students, stderr } = await grade(cwd, ['--sandbox', sandbox], { env });
    expect(students?.a.cases[0].transcript, stderr).toBe('helped unseen unseen\n');
  },
);
