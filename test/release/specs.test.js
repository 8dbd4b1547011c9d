import { join, resolve } from 'node:path';
import { loadSpec, replay } from 'nim-grader';
import { expect, test } from 'vitest';
import { specHash } from '../../src/spec/fingerprint.ts';
import { read } from '../support/nim.js';
import { FORMAT_1 } from './stored.js';

const LOADED = JSON.parse(read(FORMAT_1, 'loaded.json'), (_key, value) =>
  typeof value === 'string' ? value.replace('<format-1>', () => FORMAT_1) : value,
);

test.each(Object.keys(LOADED))('%s loads with the values that format 1 gave it', (name) => {
  const spec = loadSpec(join(FORMAT_1, name));
  expect(spec).toMatchObject(LOADED[name].spec);
  expect(resolve(spec.label)).toBe(spec.file);
});

// With another hash, `grade --only` takes the spec for changed, and refuses the stored results.
test.each(Object.keys(LOADED))('%s keeps its hash', (name) => {
  expect(specHash(loadSpec(join(FORMAT_1, name)))).toBe(LOADED[name].hash);
});

test('the student kit still passes a right submission', async () => {
  const { results } = await replay(loadSpec(join(FORMAT_1, 'course/student-kit/lab.yaml')), {
    submission: join(FORMAT_1, 'course/class/ada/main.sh'),
    sandbox: 'none',
  });
  expect(results[0].cases).toMatchObject([
    { name: 'two', verdict: 'passed', score: 2 },
    { name: 'five', verdict: 'passed', score: 4 },
  ]);
});

test('builtin:nim keeps its hash, and with it the names that stored overrides use', async () => {
  const { specs } = await replay(loadSpec('builtin:nim'));
  expect(specs[0]).toMatchObject({ file: 'builtin:nim', hash: '41e92614d71c9330503f96e4bda343f8' });
});
