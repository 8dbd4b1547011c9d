// A score of null stands for five things. Code asks here which it is, and never tests for null itself.

import { MINUTE_MS } from '../base/time.ts';
import type { AppliedRow, CaseResult, CheckResult, Result, Scored } from './types.ts';

/**
 * `error`: our failure, or the spec's. `undecided`: the teacher must say which work to grade.
 * `unmarked`: a manual check that has no points yet. `held`: a total that waits for the answer to a question.
 */
type ScoreState = 'scored' | 'excused' | 'error' | 'undecided' | 'unmarked' | 'held';

export function caseState({ score, verdict, override }: CaseResult): ScoreState {
  if (override?.excused) return 'excused';
  if (score !== null) return 'scored';
  return verdict === 'undecided' ? 'undecided' : 'error';
}

export function checkState({ score, state, override }: CheckResult, { cases }: Pick<Result, 'cases'>): ScoreState {
  if (override?.excused) return 'excused';
  if (score !== null) return 'scored';
  // Until there is a file, nothing can be checked or marked.
  if (cases[0]?.verdict === 'undecided') return 'undecided';
  return state === 'manual' ? 'unmarked' : 'error';
}

/** That of the gravest part, unless the teacher has set the total. */
export function totalState(result: Result): ScoreState {
  if (result.override?.excused) return 'excused';
  if (result.score !== null) return 'scored';
  if (hasEffect(result, 'sets')) return 'held';
  const states = [...result.cases.map(caseState), ...result.checks.map((check) => checkState(check, result))];
  return (['error', 'undecided', 'unmarked'] as const).find((state) => states.includes(state)) ?? 'held';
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

export function countSkipped(cases: readonly CaseResult[]): number {
  return cases.filter(({ verdict }) => verdict === 'skipped').length;
}

/** Its own run passed, whatever became of the cases that it needs. */
export function wentRight({ verdict }: Pick<CaseResult, 'verdict'>): boolean {
  return verdict === 'passed' || verdict === 'blocked';
}

/** Its verdict says nothing about the student, and so is never a pass and never a zero. */
export function isUngraded({ verdict }: Pick<CaseResult, 'verdict'>): boolean {
  return verdict === 'error' || verdict === 'undecided';
}

export function isFailure({ verdict }: Pick<CaseResult, 'verdict'>): boolean {
  return verdict !== 'passed' && verdict !== 'skipped';
}

export function hasEffect({ override }: Pick<Scored, 'override'>, ...effects: AppliedRow['effect'][]): boolean {
  return override?.rows.some(({ effect }) => effects.includes(effect)) ?? false;
}

/** The teacher has set or changed the score, and not merely commented on it or accepted it. */
export function isRescored(part: Pick<Scored, 'override'>): boolean {
  return hasEffect(part, 'sets', 'adjusts');
}

export function lacksFile({ cases, notices }: Pick<Result, 'cases' | 'notices'>): boolean {
  return (
    notices.some(({ code }) => code === 'file-absent') ||
    cases.some(({ verdict }) => verdict === 'undecided' || verdict === 'missing-file')
  );
}

/** By the late policy where that has spoken, or else by the download's mark. */
export function isLate({ submission, lateness }: Result): boolean {
  if (lateness?.state === 'late') return true;
  return (!lateness || lateness.state === 'unknown') && isMarkedLate(submission);
}

/** By the download or the gradebook. A deadline's own minute is on time. */
export function isMarkedLate(submission: Result['submission']): boolean {
  return submission?.late === true || (submission?.status?.lateMs?.[0] ?? 0) >= MINUTE_MS;
}
