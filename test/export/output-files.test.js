import { expect, test } from 'vitest';
import { Course, parrotSpec, saying } from '../support/course.js';
import { read } from '../support/nim.js';

test('neither a kit nor a report takes the place of the spec', async () => {
  const course = new Course({ 'spec.yaml': parrotSpec([saying('a', 'a', 1)]) });
  const before = read(course.cwd, 'spec.yaml');
  expect((await course.nim('export', 'student', 'spec.yaml', '--out', 'spec.yaml')).stderr).toContain('is not empty');
  expect((await course.nim('test', 'spec.yaml', '--output', 'spec.yaml', '--', 'cat')).exitCode).toBe(2);
  expect(read(course.cwd, 'spec.yaml')).toBe(before);
});
