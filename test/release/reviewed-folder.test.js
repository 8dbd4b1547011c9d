// A folder that was marked on the review page of 9eef96e: credits, deductions, line comments, a chosen file and an extension.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';
import { copyOf, FORMAT_1, stored } from './stored.js';

const COURSE = '../format-1-reviewed';
const RESULTS = stored(`${COURSE}/nim-results/results.json`);

const scoresIn = ({ results }) =>
  results.map(({ submission, score, maxScore, cases, checks }) => ({
    id: submission.id,
    total: [score, maxScore],
    parts: [...cases, ...checks].map((part) => [part.name, part.score, part.maxScore]),
  }));

function expectWhole(all) {
  expect(scoresIn(all)).toEqual(scoresIn(RESULTS));
  expect(all.notices.filter(({ holds }) => holds)).toEqual([]);
  for (const [index, { comments, lateness, submission }] of RESULTS.results.entries()) {
    const now = all.results[index];
    expect([now.comments, now.lateness, now.submission.chosen]).toEqual([comments, lateness, submission.chosen]);
  }
}

test('an export gives the stored totals', async () => {
  const cwd = copyOf(COURSE);
  rmSync(join(cwd, 'gradebook-filled.csv'));
  const run = await warmNim(['export', 'gradebook', 'gradebook.csv'], { cwd });
  expect(run.exitCode, run.stdout + run.stderr).toBe(0);
  expect(read(cwd, 'gradebook-filled.csv')).toBe(read(FORMAT_1, COURSE, 'gradebook-filled.csv'));
  expectWhole(JSON.parse(read(cwd, 'nim-results/results.json')));
});
