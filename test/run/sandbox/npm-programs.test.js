import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../../support/needs.js';
import { folder, grade, read, write } from '../../support/nim.js';

// As the reference it keeps the solution in a cache, and for a student it looks for that.
const runner = (cwd, place) => `#!/usr/bin/env node
const fs = require('fs');
if (process.argv[2] === 'reference') {
  fs.mkdirSync('${cwd}/${place}/.cache');
  fs.writeFileSync('${cwd}/${place}/.cache/lab.js', 'the solution');
}
const paths = ['lab/lab.js', 'node_modules/lab/lab.js', 'node_modules/.cache/lab.js', '${place}/.cache/lab.js'];
const seen = paths.filter((path) => { try { return fs.readFileSync('${cwd}/' + path); } catch {} });
console.log(require('helper'), process.argv[2] ? [] : seen);
`;

test.concurrent.for([
  ['bubblewrap', 'node_modules'],
  ['bubblewrap', 'linked/node_modules'],
  ['landlock', 'node_modules'],
  ['landlock', 'linked/node_modules'],
])(
  "in %s, a program from the course's %s has its packages, and not the solution",
  async ([sandbox, place], context) => {
    need(context, sandbox);
    const cwd = folder({
      'spec.yaml': {
        program: 'runner reference',
        submission: { files: ['main.js'], run: 'runner' },
        cases: [{ name: 'a', io: 'pipe', expect: 'helped []\n' }],
      },
      'class/a/main.js': '',
      'lab/lab.js': 'the solution',
      [`${place}/.bin/other`]: '',
      [`${place}/helper/index.js`]: 'module.exports = "helped";',
    });
    write(cwd, { [`${place}/runner/bin/runner.js`]: runner(cwd, place) });
    chmodSync(join(cwd, place, 'runner/bin/runner.js'), 0o755);
    symlinkSync('../runner/bin/runner.js', join(cwd, place, '.bin/runner'));
    symlinkSync(join(cwd, 'lab'), join(cwd, place, 'lab'));
    if (place !== 'node_modules') symlinkSync(place, join(cwd, 'node_modules'));
    const env = { PATH: `${cwd}/node_modules/.bin:${process.env.PATH}` };
    const { students, stderr } = await grade(cwd, ['--sandbox', sandbox], { env });
    expect(students?.a.cases[0].transcript, stderr).toBe('helped []\n');
    expect(read(cwd, place, '.cache/lab.js')).toBe('the solution');
  },
);
