import { describe, expect, test } from 'vitest';
import { finaliser } from '../../src/results/finalise.ts';
import { partsOf } from '../../src/results/score.ts';
import { anyClass, anyRows, decided, finalise, graded, holds, RUBRIC } from '../support/outcomes.js';

describe('for any class and any overrides', () => {
  test('stored outcomes, finalised again, give what fresh ones give', () => {
    holds(anyClass, anyRows, anyRows, (all, before, after) => {
      const finaliseStored = finaliser(JSON.parse(JSON.stringify(graded(all))));
      finaliseStored(decided(before));
      expect(finaliseStored(decided(after)).results).toEqual(finalise(all, RUBRIC, after));
    });
  });

  test('the order of students and of cases changes no result', () => {
    holds(anyClass, anyRows, (all, rows) => {
      const reversed = all.map((each) => ({ ...each, cases: each.cases.toReversed() })).toReversed();
      expect(finalise(reversed, RUBRIC, rows).results.toReversed()).toEqual(finalise(all, RUBRIC, rows).results);
    });
  });

  test("one student's rows change nobody else's result", () => {
    holds(anyClass, anyRows, (all, rows) => {
      const others = rows.filter(({ student }) => student !== 'ann');
      expect(finalise(all, RUBRIC, rows).results.slice(1)).toEqual(finalise(all, RUBRIC, others).results.slice(1));
    });
  });

  test('a total is never below 0, and is there only if every part is or the teacher set it', () => {
    holds(anyClass, anyRows, (all, rows) => {
      for (const result of finalise(all, RUBRIC, rows).results) {
        if (result.score === null) continue;
        expect(result.score).toBeGreaterThanOrEqual(0);
        if (!result.override?.value) expect(partsOf(result).map(({ score }) => score)).not.toContain(null);
      }
    });
  });

  test('our own failure is neither a zero nor a pass, until the teacher scores it', () => {
    holds(anyClass, anyRows, (all, rows) => {
      const cases = finalise(all, RUBRIC, rows).results.flatMap((result) => result.cases);
      const open = cases.filter(({ verdict, override }) => verdict === 'error' && !override?.value);
      expect(open.filter(({ score }) => score !== null)).toEqual([]);
    });
  });
});
