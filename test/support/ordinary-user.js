import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT, read } from './nim.js';

/** Grades `class` by `spec.yaml` in the sandbox, as nobody if we are root, with a copy of the tool that nobody can read. */
export async function gradeAsOrdinaryUser(cwd, flags = [], env = {}) {
  for (const part of ['bin', 'dist', 'package.json', 'node_modules/koffi', 'node_modules/@koromix']) {
    cpSync(join(ROOT, part), join(cwd, 'tool', part), { recursive: true });
  }
  chmodSync(cwd, 0o777);
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  // Node may lie in root's home. A copy will do then, though not for a build with a shared library.
  const { failed } = await execa(process.execPath, ['--version'], { cwd, reject: false, ...user });
  const node = failed ? join(cwd, 'tool/node') : process.execPath;
  if (failed) cpSync(process.execPath, node);
  const args = ['tool/bin/nim.js', 'grade', 'spec.yaml', 'class', '--sandbox', 'bubblewrap', ...flags];
  const { stdout } = await execa(node, args, { cwd, env: { PATH: '/usr/bin:/bin', ...env }, ...user });
  return { stdout, results: JSON.parse(read(cwd, 'nim-results/results.json')) };
}
