import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { grade, read } from '../support/nim.js';
import { review } from '../support/review.js';
import { COURSE, expectWhole, RESULTS } from './reviewed.js';
import { copyOf, FORMAT_1 } from './stored.js';

const storedRows = (sheet) => parse(read(FORMAT_1, COURSE, `nim-results/${sheet}.csv`), { bom: true, columns: true });

test('the review server shows every decision', async (context) => {
  const { state, url } = await review(context, copyOf(COURSE));
  const { entries, credits, overwritten, problem } = await state();
  const rowsIn = (name) =>
    entries.flatMap(({ sheet, key, rows }) => (sheet === name ? rows.map((row) => ({ key, ...row })) : []));
  const rowsAt = (...key) => rowsIn('overrides').filter((row) => row.key.join() === key.join());
  expect([problem, overwritten]).toEqual([undefined, []]);

  expect(rowsIn('overrides')).toHaveLength(storedRows('overrides').length);
  expect(rowsAt('106', '(file)')).toMatchObject([{ value: 'second/shop.py' }]);
  expect(rowsAt('108', '(due)')).toMatchObject([{ value: '2026-03-12' }]);
  expect(rowsAt('103', 'Design').map(({ value }) => value)).toEqual(['100%', '-1', '-10%']);
  // The two rows were alike, but only one was the credit's.
  expect(rowsAt('104', 'none').map(({ value, source }) => [value, source])).toEqual([
    ['back 50%', expect.stringMatching(/^mistake: /)],
    ['plus 1', undefined],
  ]);
  expect(rowsIn('deductions')).toMatchObject(
    storedRows('deductions').map(({ value, comment }) => ({ value, comment })),
  );
  expect(rowsIn('comments')).toMatchObject(
    storedRows('comments').map(({ student, file, ...row }) => ({ key: [student, file], ...row })),
  );
  const inWords = (all) => new Set(all.map(({ percent, comment }) => `${percent}% ${comment}`));
  expect(inWords(credits)).toEqual(inWords(RESULTS.credits));

  const [, ...students] = await (await fetch(`${url}class`)).json();
  expect(students.map(({ score }) => score)).toEqual(RESULTS.results.map(({ score }) => score));
});

test('a regrade keeps every score, and asks nothing again', async (context) => {
  need(context, 'python3');
  const cwd = copyOf(COURSE);
  const run = await grade(cwd, ['--sandbox', 'none'], { spec: 'lab.yaml', submissions: 'download' });
  expect(run.exitCode, run.stdout + run.stderr).toBe(0);
  expectWhole(run.results);
});
