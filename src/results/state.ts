// In JSON, a score of null stands for four things. Code asks here which it is, and never tests for null itself.
import type { CaseResult, CheckResult, Outcomes, Result } from './types.ts';

/**
 * `error`: our failure, or the spec's. `undecided`: the teacher must say which work to grade.
 * `unmarked`: a manual check that has no points yet.
 */
export type ScoreState = 'scored' | 'excused' | 'error' | 'undecided' | 'unmarked';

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

export function passes({ cases }: Pick<Outcomes, 'cases'>, caseName: string): boolean {
  return cases.some(({ name, verdict }) => name === caseName && verdict === 'passed');
}

/** It has a total, but lost points for a cause that the teacher was asked to look at, and has not settled. */
export function isDoubtful(result: Result): boolean {
  const isUnsettled = ({ score, maxScore, override }: CaseResult) =>
    !override?.value && score !== null && score < maxScore;
  return (
    totalState(result) === 'scored' &&
    result.review.length > 0 &&
    !result.override?.value &&
    result.cases.some(isUnsettled)
  );
}
