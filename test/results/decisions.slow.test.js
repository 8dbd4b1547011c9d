import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reviewNotes } from '../../src/report/facts.ts';
import { partsOf } from '../../src/results/score.ts';
import { awaitsTeacher } from '../../src/results/state.ts';
import { anyClass, decisions, finalise, holds, RUBRIC } from '../support/outcomes.js';

const MARKED = 'ann,Design,2';

test('relative values and ok never open or close a score, nor take one below 0 or its penalty', () => {
  const line = fc.tuple(
    fc.constantFrom('ann', 'bob', '*'),
    fc.constantFrom('small', 'large', 'Lint', 'Bans', 'Design', 'total'),
    fc.constantFrom('-1', '-9', '-50%', '-150%', 'plus 1', 'plus 10%', 'ok'),
  );
  holds(anyClass, fc.array(line), (all, lines) => {
    const plain = finalise(all, RUBRIC, decisions(MARKED)).results;
    // The last row makes a bonus of whatever passes its maximum.
    const { results } = finalise(all, RUBRIC, decisions(MARKED, ...lines.map(String), '*,total,ok'));
    for (const [index, result] of results.entries()) {
      const before = [plain[index], ...partsOf(plain[index])];
      for (const [at, { score }] of [result, ...partsOf(result)].entries()) {
        expect(score === null).toBe(before[at].score === null);
        expect(score ?? 0).toBeGreaterThanOrEqual(Math.min(0, before[at].score));
      }
      if (awaitsTeacher(result) && result.cases.every(({ verdict }) => verdict !== 'undecided')) {
        expect(reviewNotes(result)).not.toEqual([]);
      }
    }
  });
});
