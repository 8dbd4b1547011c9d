// With `attempt: best`, the attempt that counts is the one worth most after its late penalty. Pure.

import type { OverrideRow } from './decisions/overrides.ts';
import { applyLatePolicy } from './late.ts';
import { fullPoints, partsOf, scoreOutcomes, totalOf } from './score.ts';
import { isUngraded } from './state.ts';
import type { Attempt, LatePolicy, Outcomes, Result, Rubric } from './types.ts';

/** What has no score yet counts as earned. So marks by hand favour no attempt, and a failure of ours is never passed over. */
export function attemptOf(outcomes: Outcomes, rubric: Rubric): Attempt {
  const parts = partsOf(scoreOutcomes(outcomes, rubric)).map((part) => ({
    ...part,
    score: part.score ?? fullPoints(part),
  }));
  const isOpen = outcomes.cases.some(isUngraded) || undefined;
  return { submittedAt: outcomes.submission?.submittedAt, score: totalOf(parts).score ?? 0, isOpen };
}

/** Of `attempts`, the earliest first. Among equals it is the one that costs the fewest slip days, has all its scores, and is latest. */
export function bestAttempt(
  { submission, ...result }: Result,
  attempts: readonly Attempt[],
  late: LatePolicy | undefined,
  rows: readonly OverrideRow[],
): number {
  const worth = attempts.map(({ submittedAt, score, isOpen }, index) => {
    const own = { ...result, score, submission: submission && { ...submission, submittedAt } };
    const penalised = applyLatePolicy(own, late, rows, true);
    return { index, open: Number(!!isOpen), score: penalised.score ?? 0, spent: penalised.slipDays?.spent ?? 0 };
  });
  return (
    worth.sort((a, b) => b.score - a.score || a.spent - b.spent || a.open - b.open || b.index - a.index)[0]?.index ?? 0
  );
}
