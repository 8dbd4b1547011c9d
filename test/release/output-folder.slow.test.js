import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { grade, read, write } from '../support/nim.js';
import { copyOf, FORMAT_1, promised, stored } from './stored.js';

const COURSE = join(FORMAT_1, 'course');
const RESULTS = stored('course/nim-results/results.json');

const regrade = (cwd, ...args) => grade(cwd, ['--sandbox', 'none', ...args], { spec: 'lab.yaml' });
const bytes = (...parts) => readFileSync(join(...parts));
const gradesIn = (cwd) => parse(read(cwd, 'nim-results/grades.csv'), { bom: true, columns: true });

function expectWhole(cwd, run) {
  expect(run.exitCode, run.stderr).toBe(1);
  expect(run.results).toMatchObject(promised(RESULTS));
  expect(run.results.notices.map(({ code }) => code)).not.toContain('changed');
  expect(gradesIn(cwd)).toMatchObject(gradesIn(COURSE).map((row) => ({ ...row, notes: expect.any(String) })));
  expect(bytes(cwd, 'nim-results/overrides.csv')).toEqual(bytes(COURSE, 'nim-results/overrides.csv'));
  for (const name of Object.keys(stored('course/nim-results/.nim/written.json'))) {
    expect(existsSync(join(cwd, 'nim-results', name)), name).toBe(true);
  }
}

test('a full regrade gives every stored field and score again, and leaves the overrides alone', async () => {
  const cwd = copyOf('course');
  expectWhole(cwd, await regrade(cwd));
});

test("--only regrades one student, and carries the others' stored results over word for word", async () => {
  const cwd = copyOf('course');
  // Were the others run again, this would show.
  write(cwd, { 'class/cy/main.sh': 'exit 9\n' });
  const run = await regrade(cwd, '--only', 'eve');
  expectWhole(cwd, run);
  for (const result of RESULTS.results.filter(({ submission }) => submission.id !== 'eve')) {
    expect(run.students[result.submission.id]).toMatchObject(result);
  }
});

test('the stored folder still tells which overrides are for earlier work, and which pages are its own', async () => {
  const cwd = copyOf('course');
  write(cwd, { 'class/gus/main.sh': read(COURSE, 'solution/main.sh') });
  rmSync(join(cwd, 'class/hal'), { recursive: true });
  const { results, students } = await regrade(cwd);
  expect(students.gus.score).toBe(null);
  expect(results.notices.filter(({ code }) => code === 'changed')).toMatchObject([
    { student: 'gus', item: 'total', holds: true, facts: { value: '4', change: 'work' } },
  ]);
  expect(existsSync(join(cwd, 'nim-results/feedback/hal.html'))).toBe(true);
  await regrade(cwd, '--fresh');
  expect(existsSync(join(cwd, 'nim-results/feedback/hal.html'))).toBe(false);
});
