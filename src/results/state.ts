// In JSON, a score of null stands for four things. Code asks here which it is, and never tests for null itself.

import { fullPoints } from './score.ts';
import type { AppliedRow, CaseResult, CheckResult, Override, Result, Scored } from './types.ts';

/**
 * `error`: our failure, or the spec's. `undecided`: the teacher must say which work to grade.
 * `unmarked`: a manual check that has no points yet.
 */
type ScoreState = 'scored' | 'excused' | 'error' | 'undecided' | 'unmarked';

export function caseState({ score, verdict, override }: CaseResult): ScoreState {
  if (override?.excused) return 'excused';
  if (score !== null) return 'scored';
  return verdict === 'undecided' ? 'undecided' : 'error';
}

export function checkState({ score, findings, override }: CheckResult, { cases }: Result): ScoreState {
  if (override?.excused) return 'excused';
  if (score !== null) return 'scored';
  if (findings.length > 0) return 'error';
  // Where nothing could be run, nothing was checked either, and for the same reason.
  const [first] = cases;
  if (!first || cases.some(({ verdict }) => verdict !== 'error' && verdict !== 'undecided')) return 'unmarked';
  return first.verdict === 'undecided' ? 'undecided' : 'error';
}

/** That of the gravest part, unless the teacher has settled the total. */
export function totalState(result: Result): ScoreState {
  if (result.override?.excused) return 'excused';
  if (result.score !== null) return 'scored';
  const states = [...result.cases.map(caseState), ...result.checks.map((check) => checkState(check, result))];
  return (['error', 'undecided'] as const).find((state) => states.includes(state)) ?? 'unmarked';
}

export function isOpen(state: ScoreState): boolean {
  return state !== 'scored' && state !== 'excused';
}

export function awaitsTeacher(result: Result): boolean {
  return isOpen(totalState(result));
}

export function countPassed(cases: readonly CaseResult[]): number {
  return cases.filter(({ verdict }) => verdict === 'passed').length;
}

/** It has a total, but lost points for a cause that the teacher was asked to look at, and has not settled. */
export function isDoubtful(result: Result): boolean {
  const isUnsettled = (each: CaseResult) => !isSettled(each) && each.score !== null && each.score < fullPoints(each);
  return (
    totalState(result) === 'scored' &&
    result.review.length > 0 &&
    !isTotalSettled(result) &&
    result.cases.some(isUnsettled)
  );
}

/** The teacher has closed the flags of this case or check: with a score, `ok`, or a change for this student alone. */
export function isSettled({ override }: Scored): boolean {
  return appliedRows(override).some(({ effect, everyone }) =>
    effect === 'adjusts' ? !everyone : effect !== 'comments',
  );
}

/** The teacher has closed all of this student's flags. A deduction from the total says nothing about them. */
export function isTotalSettled({ override }: Result): boolean {
  return appliedRows(override).some(({ effect }) => effect === 'sets' || effect === 'accepts');
}

/** The teacher has set or changed the score, and not merely commented on it or accepted it. */
export function isRescored({ override }: Pick<Scored, 'override'>): boolean {
  return appliedRows(override).some(({ effect }) => effect === 'sets' || effect === 'adjusts');
}

export function appliedRows(override: Override | undefined): AppliedRow[] {
  if (!override) return [];
  const { rows, value, comment } = override;
  return rows ?? [{ effect: value === '' ? 'comments' : 'sets', value, comment, score: null }];
}

/** By the late policy where that has spoken, or else by the download's mark. */
export function isLate({ submission, lateness }: Result): boolean {
  if (lateness?.state === 'late') return true;
  return lateness?.state !== 'waived' && lateness?.state !== 'on-time' && submission?.late === true;
}

/** A late penalty may be due that could not be worked out, and the teacher has not dealt with it. */
export function isLatenessOpen({ lateness, override }: Result): boolean {
  const isDealtWith = appliedRows(override).some(({ effect, everyone }) => effect !== 'comments' && !everyone);
  return lateness?.unsure === true && !isDealtWith && !override?.excused;
}
