import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { clone, newCourse } from '../support/clones.js';
import { parrot } from '../support/course.js';
import { read } from '../support/nim.js';

test.concurrent('nothing that a clone’s configuration names is run', async () => {
  const course = newCourse();
  const attributes = '* filter=x diff=x export-ignore\n';
  for (const login of ['ann', 'bo'])
    clone(course, `class/${login}`, [9, { 'main.sh': parrot(), '.gitattributes': attributes }]);
  const touch = `touch ${join(course.cwd, 'ran')}`;
  const settings = `[core]\nfsmonitor = ${touch}\npager = ${touch}\n[filter "x"]\nsmudge = ${touch}\nclean = ${touch}\n[diff "x"]\ntextconv = ${touch}\n[log]\nshowSignature = true\n[gpg]\nprogram = ${touch}\n`;
  course.write({ 'class/ann/.git/config': read(course.cwd, 'class/ann/.git/config') + settings });
  expect(await course.grade()).toEqual({ ann: 10, bo: 10 });
  expect(existsSync(join(course.cwd, 'ran'))).toBe(false);
  execaSync('git', ['status'], { cwd: join(course.cwd, 'class/ann'), reject: false });
  expect(existsSync(join(course.cwd, 'ran'))).toBe(true);
});

test.concurrent('clones that were graded as plain folders keep their names and decisions', async () => {
  const course = newCourse({});
  for (const login of ['ann', 'bo']) clone(course, `class/lab-${login}`, [9, { 'main.sh': parrot() }]);
  await course.grade('class', '--layout', 'plain');
  course.addRows('lab-ann,total,-1');
  expect(await course.grade()).toEqual({ 'lab-ann': 9, 'lab-bo': 10 });
});
