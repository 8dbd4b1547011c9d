// A folder that was marked on the review page of 9eef96e: credits, deductions, line comments, a chosen file and an extension.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';
import { COURSE, expectWhole } from './reviewed.js';
import { copyOf, FORMAT_1 } from './stored.js';

test('an export gives the stored totals', async () => {
  const cwd = copyOf(COURSE);
  rmSync(join(cwd, 'gradebook-filled.csv'));
  const run = await warmNim(['export', 'gradebook', 'gradebook.csv'], { cwd });
  expect(run.exitCode, run.stdout + run.stderr).toBe(0);
  expect(read(cwd, 'gradebook-filled.csv')).toBe(read(FORMAT_1, COURSE, 'gradebook-filled.csv'));
  expectWhole(JSON.parse(read(cwd, 'nim-results/results.json')));
});
