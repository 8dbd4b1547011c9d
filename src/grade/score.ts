import type { Case } from '../spec/spec.ts';
import type { Result, Scored, Verdict } from './result.ts';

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
