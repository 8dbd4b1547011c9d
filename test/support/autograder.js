import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { need } from './needs.js';
import { DOUBLER, folder } from './nim.js';
import { warmNim } from './warm.js';

export const COURSE = {
  'spec.yaml': `# The SECRET answer is in solution/.
name: Doubler
solution: solution
submission: { files: [main.sh], run: sh main.sh }
cases:
  - { name: two, input: ["002"], files: [data/open.txt], transcript: two.txt, hint: Twice. }
  - { name: unseen, hidden: true, points: 2, input: [4321], files: [data/closed.txt], expect: "Number: 4321\\nDouble: 8642", hint: SECRET }
checks:
  - { name: Private, rule: personal-information }
  - { name: Design, manual: true }
`,
  'two.txt': 'Number: 002\nDouble: 4\n',
  'data/open.txt': '',
  'data/closed.txt': 'SECRET',
  'solution/main.sh': `# SECRET\n${DOUBLER.right}`,
};

const zips = new Map();

async function zipOf(files, spec) {
  const course = folder(files);
  await warmNim(['export', 'gradescope', spec], { cwd: course });
  return readFileSync(join(course, 'autograder.zip'));
}

/** The autograder as Gradescope lays it out. */
export async function unpacked(context, files = COURSE, spec = 'spec.yaml') {
  need(context, 'unzip', 'setpriv', 'curl');
  context.skip(process.getuid() !== 0, 'needs root, as Gradescope has');
  if (!zips.has(files)) zips.set(files, zipOf(files, spec));
  const root = folder({
    'autograder.zip': await zips.get(files),
    'results/': '',
    'submission_metadata.json': JSON.stringify({ users: [{ name: 'Zoë Example', sid: '20417' }] }),
  });
  chmodSync(root, 0o755);
  await execa('sh', ['-c', 'unzip -q autograder.zip -d source && rm autograder.zip && cp source/run_autograder .'], {
    cwd: root,
  });
  // As in a container, root has no right to inspect the processes of others.
  const run = () => execa('setpriv', ['--bounding-set=-sys_ptrace', join(root, 'run_autograder')], { reject: false });
  return { root, run };
}
