import { expect, test } from 'vitest';
import { scoreInWords } from '../../src/report/facts.ts';
import { reported } from '../../src/report/json.ts';
import { partsOf } from '../../src/results/score.ts';
import { inferredRubric, outcomesOf } from '../../src/store/migration/outcomes.ts';
import { anyClass, anyRows, finalise, holds, RUBRIC } from '../support/outcomes.js';

test('for any class, a rubric that is inferred gives the scores that the real one gives', () => {
  holds(anyClass, anyRows, anyRows, (all, before, after) => {
    const { results } = reported(finalise(all, RUBRIC, before));
    const rubric = { ...RUBRIC, ...inferredRubric(RUBRIC, results) };
    const again = results.map((result) => outcomesOf(result, rubric));
    const allScores = (finalised) => finalised.results.map((result) => [result, ...partsOf(result)].map(scoreInWords));
    expect(allScores(finalise(again, rubric, after))).toEqual(allScores(finalise(all, RUBRIC, after)));
  });
});
