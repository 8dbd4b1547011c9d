// What is asked of a whole class's results.

import { asGraded, partsOf, totalOf } from './score.ts';
import type { CaseResult, Outcomes, Result, Scored, SubmissionRecord } from './types.ts';

export function idOf({ submission }: Pick<Result, 'submission'>): string {
  return submission?.id ?? '';
}

export function studentsOf(results: readonly Pick<Result, 'submission'>[]): SubmissionRecord[] {
  return results.flatMap(({ submission }) => submission ?? []);
}

/** Id → the hash of what they handed in. */
export function workById(results: readonly Pick<Result, 'submission'>[]): Map<string, string> {
  return new Map(studentsOf(results).map(({ id, hash }) => [id, hash]));
}

export function countPassing(results: readonly Pick<Outcomes, 'cases'>[], caseName: string): number {
  const passes = ({ cases }: Pick<Outcomes, 'cases'>) =>
    cases.some(({ name, verdict }) => name === caseName && verdict === 'passed');
  return results.filter(passes).length;
}

/** What the assignment is out of, for those who are excused from no part of it. */
export function fullMarks(results: readonly Result[]): number {
  const parts = results[0] ? partsOf(results[0]) : [];
  return totalOf(parts.map(asGraded)).maxScore;
}

/** Someone excused from a part has a total out of less, and keeps their share of the whole. */
export function outOf(full: number, { score, maxScore }: Result): number | null {
  if (score === null || maxScore === full) return score;
  return maxScore === 0 ? null : (score * full) / maxScore;
}

/** Everyone's total out of the assignment's full marks, less those who have none. */
export function classScores(results: readonly Result[]): number[] {
  const full = fullMarks(results);
  return results.flatMap((result) => outOf(full, result) ?? []);
}

export function meanOf(scores: readonly number[]): number {
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/** All of a result that a decision can change. Through `needs`, that takes in whether a case is blocked. */
export type Scores = Omit<Result, 'cases' | 'sources' | 'candidates'> & { cases: Decidable[] };
type Decidable = Scored & Pick<CaseResult, 'verdict' | 'unmet' | 'countsAsPassed'>;

export function scoresOf({ cases, sources, candidates, ...rest }: Result): Scores {
  return { ...rest, cases: cases.map(decidable) };
}

/** `scores` may have come as JSON, which leaves out what is undefined. */
export function withScores({ cases, sources, candidates }: Result, scores: Scores): Result {
  const scored = cases.map((each, index) => ({ ...each, ...decidable(scores.cases[index] ?? each) }));
  return { ...scores, cases: scored, sources, candidates };
}

function decidable({ name, score, maxScore, override, verdict, unmet, countsAsPassed }: Decidable): Decidable {
  return { name, score, maxScore, override, verdict, unmet, countsAsPassed };
}
