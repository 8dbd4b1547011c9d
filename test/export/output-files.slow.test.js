import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { read } from '../support/nim.js';

test.concurrent.for([
  ['book-filled.csv', 'export gradebook book.csv'],
  ['feedback.zip', 'export feedback'],
  ['autograder.zip', 'export gradescope spec.yaml'],
  ['out/report.xml', 'test spec.yaml --format junit --output out/report.xml'],
])('%s replaces only our own file, as we left it', async ([name, line]) => {
  const spec = (points) => parrotSpec([saying(`worth ${points}`, 'a', points)], { solution: 'right.sh' });
  const course = new Course({
    'spec.yaml': spec(1),
    'right.sh': parrot(),
    'class/ann_11_22_main.sh': parrot(),
    'book.csv': 'Student,ID,Section,Parrot (7)\nAnn,11,A,\n',
    [name]: 'mine',
  });
  const path = join(course.cwd, name);
  const run = () => course.nim(...line.split(' '));
  const refusal = (cause) => ({ exitCode: 2, stderr: expect.stringContaining(`${name} ${cause}`) });
  await course.grade();
  expect(await run()).toMatchObject(refusal('is there already, and nim has no record of writing it'));
  expect(read(path)).toBe('mine');

  rmSync(path);
  expect((await run()).exitCode).toBe(0);
  const first = readFileSync(path);
  course.write({ 'spec.yaml': spec(2) });
  await course.grade('class', '--same-assignment');
  expect((await run()).exitCode).toBe(0);
  expect(readFileSync(path).equals(first)).toBe(false);

  appendFileSync(path, 'edited');
  expect(await run()).toMatchObject(refusal('has changed since nim wrote it'));
  expect(read(path)).toMatch(/edited$/);
});
