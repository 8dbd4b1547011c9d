import { expect, test } from 'vitest';
import { latenessInWords, reviewNotes } from '../../src/report/facts.ts';
import { at, DAILY, DUE, handedIn, policy } from '../support/late.js';
import { decisions, finalise, heldBy, outcomes, RUBRIC } from '../support/outcomes.js';

const YORK = 'zone: America/New_York, penalty: 10%, per: day';
const AUTUMN = 'due: 2026-10-30T23:59-04:00, penalty: 10%, per: day';
const UTC = 'due: 2026-03-10T03:59Z, penalty: 10%';
const LATE = { late: true };

/** Each student earns 10. `marksLate`: their download marks late work, as Canvas's does. */
function finalised(keys, submissions, lines = [], marksLate = false) {
  const all = submissions.map((each, index) => ({
    ...handedIn(outcomes(index === 0 ? 'ann' : `s${index}`), each),
    from: { path: 'class', marksLate, replaces: [] },
  }));
  const checks = RUBRIC.checks.map((check) => (check.manual ? { ...check, points: 5.5 } : check));
  return finalise(all, { ...RUBRIC, checks, late: policy(keys) }, decisions('*,Design,5.5', ...lines));
}

test.each([
  [DAILY, at('2026-03-09T23:59:00'), [], 10],
  [DAILY, at('2026-03-10T00:09:00'), [], 10],
  [DAILY, at('2026-03-10T00:09:01'), [], 9],
  [DAILY, at('2026-03-10T05:09:00Z'), [], 10],
  [DAILY, at('2026-03-09T22:10:00-07:00'), [], 9],
  [DAILY, at('2026-03-11T00:09:00'), [], 9],
  [DAILY, at('2026-03-12T12:00'), [], 7],
  [DAILY, at('2026-04-12T12:00'), [], 0],
  [DAILY, at('2026-03-12T12:00'), ['ann,total,-2'], 5.6],
  [DAILY, at('2026-03-12T12:00'), ['ann,total,5'], 3.5],
  [DAILY, at('2026-03-12T12:00'), ['ann,total,excused'], null],
  [DAILY, at('2026-03-12T12:00'), ['ann,total,ok', 'ann,due,ok'], 7],
  [DAILY, at('2026-03-12T12:00'), ['ann,due,excused'], 10],
  [DAILY, at('2026-03-12T12:00'), ['ann,due,2026-03-12'], 10],
  [DAILY, at('2026-03-12T16:00Z'), ['ann,due,2026-03-12 11:00'], 10],
  [DAILY, at('2026-03-12T12:00'), ['*,due,2026-03-11T23:59'], 9],
  [DAILY, at('2026-03-12T12:00'), ['ann,due,2026-03-13', '*,due,2026-03-10'], 10],
  [`${DUE}, penalty: 1.5, per: hour`, at('2026-03-10T01:00'), [], 7],
  [`${DUE}, penalty: 2`, at('2026-03-20T01:00'), [], 8],
  ['due: 2026-03-09, penalty: 2', at('2026-03-09T23:59:59'), [], 10],
  ['due: 2026-03-09, penalty: 2', at('2026-03-10T00:00'), [], 8],
  ['due: 2026-03-09T23:59, penalty: 2', at('2026-03-09T23:59:30'), [], 10],
  ['due: 2026-03-09T23:59, penalty: 2', at('2026-03-10T00:00:00'), [], 8],
  ['due: 2026-03-09T23:59:00, penalty: 2', at('2026-03-09T23:59:30'), [], 8],
  ['due: 9 March 2026 11:59 PM, penalty: 2, per: DAY', at('2026-03-10T23:59:30'), [], 8],
  [DAILY, at('2026-03-12T09:30:40'), ['ann,due,12 Mar 2026 09:30'], 10],
  [DAILY, at('2026-03-12T09:45'), ['ann,due,2026/03/12 09:30'], 9],
  [`${DAILY}, max: 40%`, at('2026-03-12T12:00'), [], 7],
  [`${DAILY}, max: 40%`, at('2026-04-12T12:00'), ['ann,total,-5'], 3],
  [`${DAILY}, max: 1.5`, at('2026-03-12T12:00'), [], 8.5],
  ['penalty: 10%, per: day, max: 10%', LATE, [], 9],
  // An extension across a change of the clocks, in autumn and in spring.
  [`due: 2026-10-30T23:59, ${YORK}`, at('2026-11-03T23:30-05:00'), ['ann,due,2026-11-03'], 10],
  [`due: 2026-03-06T23:59, ${YORK}`, at('2026-03-11T00:30-04:00'), ['ann,due,2026-03-10'], 9],
  // Days of 25 and of 23 hours, also of grace.
  [`due: 2026-10-31T23:59, ${YORK}`, at('2026-11-01T23:30-05:00'), [], 9],
  [`due: 2026-03-07T23:59, ${YORK}`, at('2026-03-09T00:30-04:00'), [], 8],
  [`due: 2026-10-31T23:59, grace: 1d, ${YORK}`, at('2026-11-01T23:30-05:00'), [], 10],
  ['due: 2026-03-08T00:59, zone: US/Eastern, penalty: 1, per: hour', at('2026-03-08T03:30'), [], 8],
  // A deadline in the hour that is repeated, and in the one that is skipped.
  [`due: 2026-11-01T01:30, ${YORK}`, at('2026-11-01T01:15-05:00'), [], 10],
  [`due: 2026-03-08T02:30, ${YORK}`, at('2026-03-08T03:15'), [], 10],
  [`due: 2026-03-08T02:30, ${YORK}`, at('2026-03-08T03:31'), [], 9],
  [`${UTC}, zone: America/New_York`, at('2026-03-10T00:30'), [], 9],
  [`${UTC}, zone: Asia/Tokyo`, at('2026-03-10T12:30'), [], 10],
  // No zone that it could be would change these.
  [AUTUMN, at('2026-11-03T23:30'), ['ann,due,2026-11-03'], 10],
  [AUTUMN, at('2026-11-03T22:30-05:00'), ['ann,due,2026-11-03'], 10],
  [AUTUMN, at('2026-10-31T23:30-04:00'), ['ann,due,2026-10-31'], 10],
  [`${AUTUMN}, max: 20%`, at('2026-11-03T23:30-05:00'), [], 8],
  [UTC, at('2026-03-08T12:00'), [], 10],
  [UTC, at('2026-03-12T12:00'), [], 9],
  [UTC, at('2026-03-10T00:30-04:00'), [], 9],
  ['penalty: 50%', LATE, [], 5],
  ['penalty: 50%', LATE, ['ann,due,excused'], 10],
  ['penalty: 50%', LATE, ['*,due,LMS'], 10],
  [DAILY, LATE, ['*,due,lms'], 10],
  [DAILY, at('2026-03-12T12:00'), ['*,due,lms', 'ann,due,2026-03-10'], 10],
  ['penalty: 50%', {}, [], 10],
])('{ %s } for %j with %j leaves %s, with nothing to review', (keys, submission, lines, score) => {
  const [result] = finalised(keys, [submission], lines, !submission.submittedAt).results;
  expect([result.score, reviewNotes(result)]).toEqual([score, []]);
});

test.each([
  [DAILY, [LATE], [], 10, 'Marked late, but the download does not say when it came, so no penalty'],
  [DAILY, [{}, at('2026-03-09T12:00')], [], 10, 'The download does not say when it came'],
  ['penalty: 10%', [LATE], ['ann,due,2026-03-11'], 10, 'whether it came by the extension to 2026-03-11'],
  ['penalty: 10%, per: day', [LATE], [], 9, 'taken only once'],
  ['due: 2026-03-09T23:59, penalty: 1', [at('2026-03-10T02:00:00Z')], [], 10, 'depends on the time zone'],
  [AUTUMN, [at('2026-11-03T23:30-05:00')], ['ann,due,2026-11-03'], 10, 'depends on the time zone'],
  [AUTUMN, [at('2026-11-01T23:30-05:00')], [], 8, 'depends on the time zone'],
  [UTC, [at('2026-03-10T00:30')], [], 10, 'depends on the time zone'],
  ['due: 2026-03-09T23:59-12:00, penalty: 1', [at('2026-03-10T06:00')], [], 10, 'depends on the time zone'],
  [`due: 2026-11-01T01:30, ${YORK}`, [at('2026-11-01T01:45')], [], 10, 'repeated'],
])('{ %s } for %j with %j is not guessed at, and is held until settled', (keys, submissions, lines, score, note) => {
  const resultWith = (...more) => finalised(keys, submissions, [...lines, ...more]).results[0];
  expect([resultWith().score, reviewNotes(resultWith())]).toEqual([null, [expect.stringContaining(note)]]);
  expect(resultWith('ann,due,ok').score).toBe(score);
  expect(reviewNotes(resultWith('*,total,plus 1'))).toHaveLength(1);
  for (const line of ['ann,due,ok', 'ann,total,-10%', 'ann,total,ok', '*,total,excused']) {
    expect(reviewNotes(resultWith(line))).toEqual([]);
  }
});

test.each([
  [DAILY, {}, [], 1],
  ['penalty: 1', at('2026-03-12T12:00'), [], 1],
  ['penalty: 1', at('2026-03-12T12:00'), ['*,due,2026-03-09'], 0],
  [DAILY, {}, ['*,due,ok'], 0],
  ['penalty: 1', LATE, [], 0],
])('{ %s } for %j with %j asks %i questions, as it cannot be applied', (keys, submission, lines, count) => {
  const [result] = finalised(keys, [submission], lines).results;
  expect(heldBy(result)).toEqual(Array(count).fill('no-times'));
});

test.each([
  [[], 'Late by 2 days 12 hours 1 minute. Penalty for 3 days: 3 off 10.'],
  [['ann,due,excused,Ill'], 'Late penalty waived by the teacher: Ill'],
  [['ann,due,2026-03-13'], 'On time for the deadline of 2026-03-13.'],
])('with %j, reports say: %s', (lines, words) => {
  expect(latenessInWords(finalised(DAILY, [at('2026-03-12T12:00')], lines).results[0])).toBe(words);
});

test.each([
  ['due: 9 March, penalty: 1', 'Write a date with its year'],
  ['due: 03/04/2026, penalty: 1', 'Write 2026-03-04 or 2026-04-03.'],
  ['zone: America/New York, penalty: 1', 'Did you mean "America/New_York"?'],
  ['zone: Berlin, penalty: 1', 'Did you mean "Europe/Berlin"?'],
  ['zone: EST, penalty: 1', 'by its region and city'],
  ['zone: -05:00, penalty: 1', 'by its region and city'],
  ['penalty: 1, max: lots', 'Write the points to take off'],
  ['penalty: -10%', 'Write the points to take off'],
  ['penalty: 150%', 'Write the points to take off'],
  ['penalty: 1, per: week', '"week" is not allowed'],
  ['penalty: 1, grace: 10', 'Write a time with its unit'],
  [DUE, 'The key "penalty" is missing'],
])('the spec is refused for { %s }', (keys, message) => {
  expect(() => policy(keys)).toThrow(message);
});

test.each([
  [['ann,due,2025-03-12'], ['earlier-deadline']],
  [['ann,due,2026-03-10', '*,due,2026-03-13'], ['earlier-deadline']],
  [['ann,due,2025-03-12', 'ann,due,ok'], []],
  [['*,due,2026-03-01'], []],
])('with %j, a deadline of their own that costs points is held: %j', (lines, codes) => {
  expect(heldBy(finalised(DAILY, [at('2026-03-12T12:00')], lines).results[0])).toEqual(codes);
});

test.each([
  [10, '2027-03-08T12:00', [], 10],
  [9, '2027-03-08T12:00', [], 0],
  [10, '2026-03-08T12:00', [], 0],
  [10, '2027-03-08T12:00', ['*,due,2027-03-09'], 0],
  [10, '2027-03-08T12:00', ['*,due,ok'], 0],
])(
  'of %i who are a year late, but for one at %s, the rows %j leave %i held for a wrong deadline',
  (size, time, rows, count) => {
    const times = [time, ...Array(size - 1).fill('2027-03-09T12:00')];
    expect(finalised(DAILY, times.map(at), rows).results.flatMap(heldBy)).toEqual(Array(count).fill('everyone-late'));
  },
);
