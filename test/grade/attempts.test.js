import { expect, test } from 'vitest';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { read } from '../support/nim.js';

const late = { due: '2026-03-09T23:59', zone: 'UTC', penalty: '20%', per: 'day' };
const spec = (more) => parrotSpec([saying('a', 'a', 7), saying('b', 'b', 3)], { late, attempt: 'best', ...more });
const attempt = (id, day, slips, folder = 'class') => ({
  [`${folder}/Lab_${id}_attempt_2026-03-${day}-12-00-00_main.sh`]: parrot(slips, `${id}${day}`),
});
const WORK = {
  ...attempt('worse', '08', {}),
  ...attempt('worse', '09', { a: 'x' }),
  ...attempt('gains', '09', { b: 'x' }),
  ...attempt('gains', '10', {}),
  ...attempt('loses', '09', { b: 'x' }),
  ...attempt('loses', '11', {}),
};

test('the best attempt counts after its penalty, and an extension has it chosen anew', async () => {
  const course = new Course({ 'spec.yaml': spec(), ...WORK });
  expect(await course.grade()).toEqual({ worse: 10, gains: 8, loses: 7 });
  expect(read(course.out, 'feedback/worse.html')).toContain('Took attempt 1 of 2, which is worth the most.');
  course.addRows('loses,due,2026-03-11T23:59');
  expect(await course.holds('loses')).toEqual(['choice-not-run']);
  expect((await course.grade()).loses).toBe(10);

  course.write({ ...attempt('worse', '12', {}, 'later'), ...attempt('other', '12', {}, 'later') });
  expect(await course.grade('later')).toEqual({ worse: 10, gains: 8, loses: 10, other: 4 });
  course.write({ 'spec.yaml': spec({ attempt: 'latest' }) });
  expect((await course.grade('class', '--out', 'nim-results', '--fresh')).worse).toBe(3);
});

test('marks by hand share in the penalty, and an attempt that we may have failed is not passed over', async () => {
  const course = new Course({
    'spec.yaml': spec({ checks: [{ name: 'Design', points: 10, manual: true }] }),
    ...WORK,
    'class/Lab_odd_attempt_2026-03-08-12-00-00_other.sh': parrot(),
    ...attempt('odd', '09', { a: 'x' }),
  });
  await course.grade();
  course.addRows('*,Design,100%');
  expect(await course.totals()).toEqual({ worse: 20, gains: 17, loses: 17, odd: null });
  expect(await course.holds('odd')).toEqual(['other-attempt']);
});

test('a latest attempt that lacks a file is asked about, unless an earlier one cannot be bettered', async () => {
  const notes = (id) => ({ [`class/Lab_${id}_attempt_2026-03-09-12-00-00_notes.md`]: 'notes' });
  const course = new Course({
    'spec.yaml': spec(),
    ...{ ...attempt('full', '08', {}), ...notes('full') },
    ...{ ...attempt('part', '08', { b: 'x' }), ...notes('part') },
  });
  expect(await course.grade()).toEqual({ full: 10, part: null });
});
