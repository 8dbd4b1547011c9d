// The late policy, which applies after all else. It takes points only where the download shows that they are due.
import { DAY_MS, HOUR_MS, MINUTE_MS, parseTime } from '../base/time.ts';
import { type OverrideRow, settingRow } from './overrides.ts';
import { rounded } from './score.ts';
import type { Lateness, LatePolicy, Result, SubmissionRecord } from './types.ts';

const PERIOD_MS = { day: DAY_MS, hour: HOUR_MS };

/**
 * `rows` are this student's and everyone's. `hasTimes`: the download gives times, so that one which is missing is this
 * student's own matter, and not the whole class's.
 */
export function applyLatePolicy(
  result: Result,
  policy: LatePolicy | undefined,
  rows: readonly OverrideRow[],
  hasTimes: boolean,
): Result {
  const { submission, score } = result;
  if (!policy || !submission) return result;
  const dueRows = rows.filter(({ target }) => target.kind === 'due');
  const setting = settingRow(dueRows);
  const ownDue =
    typeof setting?.amount === 'object' && 'deadline' in setting.amount ? setting.amount.deadline : undefined;
  const due = ownDue ?? policy.due;

  const found = howLate(submission, due, policy, hasTimes);
  const wouldBeLate = () => submission.late || howLate(submission, policy.due, policy, hasTimes).state !== 'on-time';
  if (found.state === 'on-time' && !(dueRows.length > 0 && wouldBeLate())) return result;

  const isWaived = setting?.amount === 'excused';
  const periods = isWaived ? 0 : found.periods;
  const penalty = score === null ? null : penaltyOn(score, periods, policy);
  const lateness: Lateness = {
    ...found,
    state: isWaived ? 'waived' : found.state,
    periods,
    per: policy.per,
    due,
    before: score,
    penalty,
    unsure: found.unsure && !isWaived && !dueRows.some(({ amount }) => amount === 'ok') ? true : undefined,
    comment: dueRows
      .filter((row) => row === setting || row.amount === 'ok' || row.amount === undefined)
      .map(({ comment }) => comment)
      .filter(Boolean)
      .join('\n'),
  };
  return { ...result, score: score === null ? null : rounded(score - (penalty ?? 0)), lateness };
}

/** Begins each warning about the policy as a whole. */
export const LATE_WARNING = 'The late policy';

/** Where the policy could not be applied to the class, nobody must be let off in silence. */
export function latePolicyWarnings(
  submissions: readonly SubmissionRecord[],
  policy: LatePolicy | undefined,
  rows: readonly OverrideRow[],
): string[] {
  const forEveryone = rows.filter(({ id, target }) => id === null && target.kind === 'due');
  if (!policy || forEveryone.some(({ amount }) => amount === 'excused' || amount === 'ok')) return [];
  if (policy.due === undefined && !settingRow(forEveryone)) {
    return submissions.some(({ late }) => late)
      ? []
      : [
          `${LATE_WARNING} has no "due", and the download marks nobody late, so it took nothing off. Only Canvas marks late work.`,
        ];
  }
  return submissions.some(({ submittedAt }) => submittedAt)
    ? []
    : [
        `${LATE_WARNING} took nothing off, because the download does not say when work was handed in. In overrides.csv, give late students a "total" such as -10%. For Canvas, you can instead remove "due", so that its mark LATE counts.`,
      ];
}

/** That is more often a slip in the date than the truth. */
export function everyoneLateWarnings(results: readonly Result[]): string[] {
  const isLate = ({ lateness }: Result) => lateness?.state === 'late' && lateness.minutes !== undefined;
  const timed = results.filter(({ submission }) => submission?.submittedAt);
  return timed.length > 1 && timed.every(isLate)
    ? [`${LATE_WARNING} finds every student late. Make sure that "due" has the right date and year.`]
    : [];
}

type Found = Pick<Lateness, 'state' | 'periods' | 'minutes' | 'unsure'>;

function howLate(
  { late, submittedAt }: SubmissionRecord,
  due: string | undefined,
  policy: LatePolicy,
  hasTimes: boolean,
): Found {
  const onTime: Found = { state: 'on-time', periods: 0 };
  if (due === undefined) {
    // At least one day or hour has begun, but the mark does not say how many.
    return late ? { state: 'late', periods: 1, unsure: policy.per ? true : undefined } : onTime;
  }
  const lateMs = submittedAt === undefined ? undefined : msBetween(due, submittedAt, policy);
  if (lateMs === undefined) {
    return late || hasTimes ? { state: 'unknown', periods: 0, unsure: true } : onTime;
  }
  const beyondGraceMs = lateMs - policy.graceMs;
  if (beyondGraceMs <= 0) return onTime;
  const periods = policy.per ? Math.ceil(beyondGraceMs / PERIOD_MS[policy.per]) : 1;
  return { state: 'late', periods, minutes: Math.ceil(lateMs / MINUTE_MS) };
}

/** Undefined where only one of the two has a zone, and the policy gives none for the other. */
function msBetween(due: string, submittedAt: string, policy: LatePolicy): number | undefined {
  const from = parseTime(due);
  const to = parseTime(submittedAt);
  if (!from || !to) return undefined;
  const common = due === policy.due ? from : parseTime(policy.due ?? '');
  const zoneMs = common?.offsetMs ?? from.offsetMs;
  if (zoneMs === undefined) return to.offsetMs === undefined ? to.clockMs - from.clockMs : undefined;
  return to.clockMs - (to.offsetMs ?? zoneMs) - (from.clockMs - (from.offsetMs ?? zoneMs));
}

function penaltyOn(score: number, periods: number, { penalty }: LatePolicy): number {
  const each = 'points' in penalty ? penalty.points : penalty.share * score;
  return Math.min(score, rounded(periods * each));
}
