// The late policy, which applies after all else. It takes points only where the download shows that they are due.
import { DAY_MS, HOUR_MS, MINUTE_MS, parseTime } from '../base/time.ts';
import type { Notice } from '../notices/notice.ts';
import { ITEMS, SOURCES } from './decisions/entries.ts';
import { type OverrideRow, rowsFor, settingRow } from './decisions/overrides.ts';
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
  const dueRows = rowsFor(rows, ITEMS.due);
  const setting = settingRow(dueRows);
  const ownDue =
    typeof setting?.amount === 'object' && 'deadline' in setting.amount ? setting.amount.deadline : undefined;
  const due = ownDue ?? policy.due;

  const found = howLate(submission, due, policy, hasTimes);
  const wouldBeLate = () => submission.late || howLate(submission, policy.due, policy, hasTimes).state !== 'on-time';
  if (found.state === 'on-time' && !(dueRows.length > 0 && wouldBeLate())) return result;

  // An extension for one student does not bring the spec's penalty back.
  const leftToLms = setting?.amount !== 'excused' && dueRows.some(({ amount }) => amount === 'lms');
  const isWaived = setting?.amount === 'excused' || (leftToLms && found.state !== 'on-time');
  const isConfirmed = dueRows.some(
    ({ amount, source }) => amount === 'ok' && (!source || source === SOURCES.latePolicy),
  );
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
    unsure: isWaived ? undefined : found.unsure,
    unconfirmed: (submission.late && Boolean(penalty) && !isConfirmed) || undefined,
    leftToLms: (isWaived && leftToLms) || undefined,
    comment: dueRows
      .filter((row) => row === setting || row.amount === 'ok' || row.amount === undefined)
      .map(({ comment }) => comment)
      .filter(Boolean)
      .join('\n'),
  };
  return { ...result, score: score === null ? null : rounded(score - (penalty ?? 0)), lateness };
}

/** What the policy could not know of a student to whom it has been applied. Nobody must be let off in silence. */
export function lateDoubt(
  { submission, lateness }: Result,
  policy: LatePolicy,
  rows: readonly OverrideRow[],
  marksLate: boolean,
): Notice | undefined {
  const { submittedAt, late = false } = submission ?? {};
  const item = ITEMS.due;
  if (lateness?.unsure) {
    return submittedAt && lateness.state === 'unknown'
      ? { code: 'zone-unknown', facts: { submittedAt }, item }
      : { code: 'time-unknown', facts: { isMarked: late, isTaken: lateness.state === 'late' }, item };
  }
  const setting = settingRow(rowsFor(rows, item));
  const hasDue = policy.due !== undefined || setting !== undefined;
  const isKnown = marksLate || late || typeof setting?.amount === 'string' || (hasDue && submittedAt !== undefined);
  return isKnown ? undefined : { code: 'no-times', facts: { hasDue }, item };
}

/** By the spec's own deadline. */
export function isPastDue(submission: SubmissionRecord, policy: LatePolicy): boolean {
  return howLate(submission, policy.due, policy, true).minutes !== undefined;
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
