// What the quick and the slow tests of export/student-kit share.
import { readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { folder } from './nim.js';
import { warmNim } from './warm.js';

export async function kitOf(files) {
  const course = folder(files);
  expect(await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd: course })).toMatchObject({ stderr: '' });
  const kit = join(folder(), 'week 2 #1');
  renameSync(join(course, 'student-kit'), kit);
  const names = readdirSync(kit, { recursive: true }).filter((name) => statSync(join(kit, name)).isFile());
  const sh = (line) => execa('sh', ['-c', line], { cwd: kit, reject: false, stdin: 'ignore' });
  return { course, kit, names, sh };
}
