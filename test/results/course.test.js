import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Register } from '../../src/results/course.ts';
import { applyLatePolicy } from '../../src/results/late.ts';
import { holds } from '../support/outcomes.js';

const HOUR_MS = 3_600_000;
const DUE_MS = Date.UTC(2026, 0, 10, 23, 59, 59);
const POLICY = { due: '2026-01-10T23:59', zone: 'UTC', penalty: { points: 1 }, per: 'day', graceMs: 0 };

/** `lateness` has hours for each assignment, `null` for no work, or `'?'` where the download only marks it late. */
function semester(slipDays, lateness) {
  const register = new Register({ name: 'c', slipDays }, () => true);
  const results = lateness.map((hours) => {
    const time = hours === '?' ? { late: true } : { submittedAt: new Date(DUE_MS + hours * HOUR_MS).toISOString() };
    const submission = { id: 'a', name: 'a', ...time };
    const graded = {
      submission: { ...submission, slipDaysBefore: register.slipDaysOf(submission) },
      score: 100,
      notices: [],
    };
    const own = hours === null ? [] : [applyLatePolicy(graded, POLICY, [], false)];
    register.add({ name: 'a', folder: 'a', hasWork: true, results: { results: own } });
    return own[0];
  });
  return { results, left: register.results().students[0]?.slipDaysLeft ?? { least: slipDays, most: slipDays } };
}

const hours = fc.option(fc.integer({ min: -30, max: 120 }));

test('each day late costs a slip day or a penalty, never both, and slip days go first', () => {
  holds(fc.nat(6), fc.array(hours, { maxLength: 6 }), (slipDays, lateness) => {
    const { results, left } = semester(slipDays, lateness);
    let expected = slipDays;
    for (const [index, result] of results.entries()) {
      if (!result) continue;
      const days = Math.max(0, Math.ceil(lateness[index] / 24));
      const spent = Math.min(days, expected);
      expected -= spent;
      expect([result.slipDays.spent, result.slipDays.left, result.score]).toEqual([
        spent,
        expected,
        100 - days + spent,
      ]);
    }
    expect(left).toEqual({ least: expected, most: expected });
  });
});

test('a penalty that is not in doubt is the same however late an earlier assignment turns out to be', () => {
  holds(fc.nat(6), fc.nat(200), fc.array(hours, { maxLength: 4 }), (slipDays, truth, later) => {
    const [unknown, known] = ['?', truth].map((first) => semester(slipDays, [first, ...later]).results.slice(1));
    const sure = unknown.map((result, index) => (result?.lateness?.restsOnSlipDays ? known[index] : result));
    expect(sure.map((each) => each?.score)).toEqual(known.map((each) => each?.score));
  });
});
