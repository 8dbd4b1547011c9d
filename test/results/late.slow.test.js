import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVERYONE } from '../../src/results/decisions/entries.ts';
import { finaliser } from '../../src/results/finalise.ts';
import { at, DAILY, handedIn, policy } from '../support/late.js';
import {
  anyClass,
  anyRows,
  decided,
  decisions,
  finalise,
  graded,
  holds,
  madeFor,
  RUBRIC,
} from '../support/outcomes.js';

test('a penalty is taken once however often results are finalised, and never opens, closes or raises a total', () => {
  const rubric = { ...RUBRIC, late: policy(DAILY) };
  holds(anyClass, anyRows, fc.integer({ min: 10, max: 28 }), (plain, given, day) => {
    // A share that raises late work is a question of its own, which this answers.
    const rows = [...given, ...decisions('*,total,ok')];
    const all = plain.map((each) => handedIn(each, at(`2026-03-${day}T12:00`)));
    const { results } = finalise(all, rubric, rows);
    const again = finaliser(graded(all, rubric));
    for (const _ of [1, 2]) expect(again(decided(rows)).results.results).toEqual(results);
    for (const [index, { score }] of finalise(all, RUBRIC, rows).results.entries()) {
      expect(results[index].lateness.before).toBe(score);
      expect(results[index].score).toEqual(score === null ? null : expect.closeTo(score * Math.max(0, 1.9 - day / 10)));
    }
  });
});

test('changing only the rows gives what finalising gives, and keeps the results of those whose rows stand', () => {
  const rubric = { ...RUBRIC, late: policy(DAILY) };
  const line = fc.constantFrom(
    'ann,due,excused',
    'ann,total,4',
    'ann,total,-1',
    'ann,small,-1',
    'ann,large,-1',
    'bob,Design,1',
    '*,Design,2',
  );
  const lines = fc.uniqueArray(line).map((each) => decisions(...each));
  holds(anyClass, lines, lines, (plain, before, after) => {
    const all = plain.map((each) => handedIn(each, at('2026-03-12T12:00')));
    const again = finaliser(graded(all, rubric));
    const resultsWith = (rows) => again(decided(madeFor(all, rubric, rows))).results;
    const { results } = resultsWith(before);
    const changed = resultsWith(after);
    expect(changed).toEqual(finalise(all, rubric, after));
    const isForEveryone = ({ student }) => student === EVERYONE;
    expect(changed.results[2] === results[2]).toBe(before.some(isForEveryone) === after.some(isForEveryone));
  });
});
