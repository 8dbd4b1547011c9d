import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';
import { copyOf, FORMAT_1 } from './stored.js';

const COURSE = join(FORMAT_1, 'course');

const bytes = (...parts) => readFileSync(join(...parts));

test('the stored results fill a gradebook with the same bytes, and exit 1 for the totals that are open', async () => {
  const cwd = copyOf('course');
  rmSync(join(cwd, 'gradebook-filled.csv'));
  const run = await warmNim(['export', 'gradebook', 'gradebook.csv'], { cwd });
  expect(run.exitCode, run.stderr).toBe(1);
  expect(read(cwd, 'gradebook-filled.csv')).toBe(read(COURSE, 'gradebook-filled.csv'));
  expect(bytes(cwd, 'nim-results/overrides.csv')).toEqual(bytes(COURSE, 'nim-results/overrides.csv'));
});
