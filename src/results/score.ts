import type { Case } from '../spec/types.ts';
import type { Result, Scored, Verdict } from './types.ts';

/** Null where the verdict says nothing about the student: never a pass, never a zero. */
export function caseScore(verdict: Verdict, { points, layoutCredit }: Case): number | null {
  if (verdict === 'error' || verdict === 'undecided') return null;
  if (verdict === 'wrong-layout') return rounded(points * layoutCredit);
  return verdict === 'passed' ? points : 0;
}

export function totalOf(parts: readonly Scored[]): Pick<Result, 'score' | 'maxScore'> {
  const sum = (numbers: number[]) => rounded(numbers.reduce((total, each) => total + each, 0));
  const scores = parts.flatMap(({ score }) => score ?? []);
  return {
    // A penalty can take a total to nothing, but not below.
    score: scores.length < parts.length ? null : Math.max(0, sum(scores)),
    maxScore: sum(parts.map(({ maxScore }) => maxScore)),
  };
}

/** Drops the noise of binary fractions, as in 0.1 + 0.2. */
export function rounded(points: number): number {
  return Math.round(points * 1e6) / 1e6;
}

/** What the assignment is out of, for those who are excused from no part of it. */
export function fullMarks(results: readonly Result[]): number {
  const parts = [...(results[0]?.cases ?? []), ...(results[0]?.checks ?? [])];
  return totalOf(parts.map((part) => ({ ...part, ...part.override?.graded }))).maxScore;
}

/** Someone excused from a part has a total out of less, and keeps their share of the whole. */
export function outOf(full: number, { score, maxScore }: Result): number | null {
  if (score === null || maxScore === full) return score;
  return maxScore === 0 ? null : (score * full) / maxScore;
}
