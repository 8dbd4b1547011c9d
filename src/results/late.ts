// The late policy, which applies after all else. It takes points only where the download shows that they are due.
import { DAY_MS } from '../base/time.ts';
import type { Notice } from '../notices/notice.ts';
import { EVERYONE, ITEMS, SOURCES } from './decisions/entries.ts';
import { type OverrideRow, rowsFor, settingRow } from './decisions/overrides.ts';
import { type Delay, delayAfter, delayWithin } from './how-late.ts';
import { rounded } from './score.ts';
import { isMarkedLate } from './state.ts';
import type { DayRange, LateCost, Lateness, LatePolicy, Result, SlipDays, SubmissionRecord } from './types.ts';

const NO_DAYS = { least: 0, most: 0 };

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
  const due = deadlineIn(rows) ?? policy.due;

  const stated = typeof setting?.amount === 'object' && 'daysLate' in setting.amount ? setting.amount : undefined;
  const delayBy = (terms: LatePolicy) =>
    stated
      ? { ...delayWithin([stated.daysLate * DAY_MS], terms), minutes: undefined }
      : delayOf(submission, due, terms, hasTimes);

  const { slipDays, ...found } = howLate(result, policy, delayBy);
  const wouldBeLate = () =>
    howLate(result, policy, (terms) => delayOf(submission, policy.due, terms, hasTimes)).state !== 'on-time';
  const needsSaying = (dueRows.length > 0 && wouldBeLate()) || (due !== undefined && isMarkedLate(submission));
  if (found.state === 'on-time' && !needsSaying) return slipDays ? { ...result, slipDays } : result;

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
    restsOnSlipDays: isWaived ? undefined : found.restsOnSlipDays,
    // A server that gives the time of a commit is no gradebook, and takes no penalty.
    unconfirmed: (submission.late && !submission.submittedAt && Boolean(penalty) && !isConfirmed) || undefined,
    leftToLms: (isWaived && leftToLms) || undefined,
    comment: dueRows
      .filter((row) => row === setting || row.amount === 'ok' || row.amount === undefined)
      .map(({ comment }) => comment)
      .filter(Boolean)
      .join('\n'),
  };
  const unspent = submission.slipDaysBefore && spend(submission.slipDaysBefore, NO_DAYS);
  return {
    ...result,
    score: score === null ? null : rounded(score - (penalty ?? 0)),
    lateness,
    slipDays: isWaived || result.override?.excused ? unspent : slipDays,
  };
}

/** What the policy could not know of a student to whom it has been applied. Nobody must be let off in silence. */
export function lateDoubt(
  { submission, lateness }: Result,
  policy: LatePolicy,
  rows: readonly OverrideRow[],
  marksLate: boolean,
): Notice | undefined {
  const { submittedAt, status, late = false } = submission ?? {};
  const item = ITEMS.due;
  if (lateness?.unsure) {
    const { due, state } = lateness;
    if (status?.lateMs && (!due || status.isExtended)) return { code: 'delay-unknown', facts: {}, item };
    if (submittedAt && due)
      return { code: policy.zone ? 'hour-unknown' : 'zone-unknown', facts: { submittedAt, due }, item };
    return late && due && due !== policy.due
      ? { code: 'extension-unknown', facts: { due }, item }
      : { code: 'time-unknown', facts: { isMarked: late, isTaken: state === 'late' }, item };
  }
  const setting = settingRow(rowsFor(rows, item));
  const hasDue = policy.due !== undefined || setting !== undefined;
  const isSaid = setting && deadlineIn(rows) === undefined;
  const isKnown = marksLate || late || status?.lateMs || isSaid || (hasDue && submittedAt !== undefined);
  return isKnown ? undefined : { code: 'no-times', facts: { hasDue }, item };
}

/** An extension that costs the student points is likelier a slip in its date than meant. */
export function earlierDeadline(result: Result, policy: LatePolicy, rows: readonly OverrideRow[]): Notice | undefined {
  const { submission, lateness } = result;
  const common = deadlineIn(rows.filter(({ student }) => student === EVERYONE)) ?? policy.due;
  if (!lateness?.due || !common || !submission?.submittedAt) return undefined;
  const terms = submission.slipDaysBefore ? { ...policy, per: policy.per ?? 'day' } : policy;
  const [own, everyones] = [lateness.due, common].map((due) => delayAfter(due, submission.submittedAt ?? '', terms));
  const isWorse = lateness.state !== 'waived' && (own?.least ?? 0) > (everyones?.most ?? Infinity);
  return isWorse ? { code: 'earlier-deadline', facts: { due: lateness.due, common }, item: ITEMS.due } : undefined;
}

/** By the spec's own deadline. */
export function isPastDue({ submittedAt = '' }: SubmissionRecord, policy: LatePolicy): boolean {
  return (delayAfter(policy.due ?? '', submittedAt, policy)?.least ?? 0) > 0;
}

function deadlineIn(rows: readonly OverrideRow[]): string | undefined {
  const amount = settingRow(rowsFor(rows, ITEMS.due))?.amount;
  return typeof amount === 'object' && 'deadline' in amount ? amount.deadline : undefined;
}

type Found = Pick<Lateness, 'state' | 'periods' | 'minutes' | 'unsure' | 'restsOnSlipDays'> & Pick<Result, 'slipDays'>;

/** Where it may be late by more or by less, it is the less. Slip days lengthen the grace. */
function howLate(result: Result, policy: LatePolicy, delayBy: (terms: LatePolicy) => Delay | undefined): Found {
  const before = result.submission?.slipDaysBefore;
  const unslipped = delayBy(policy);
  const days = before && (delayBy({ ...policy, per: 'day' }) ?? { least: 0, most: Infinity });
  const slipDays = before && days && spend(before, days);
  if (!unslipped) return { state: 'unknown', periods: 0, unsure: true, slipDays };
  const after = (count = 0) =>
    (count > 0 && delayBy({ ...policy, graceMs: policy.graceMs + count * DAY_MS })) || unslipped;
  const costOf = (periods: number) => penaltyOn(result.score ?? result.maxScore, periods, policy);
  const { least, most } = after(before?.most);
  const maySpendMore = before && days && Math.min(before.most, days.most) > Math.min(before.most, days.least);
  const unsure = costOf(least) < costOf(most) || maySpendMore || undefined;
  const restsOnSlipDays = costOf(after(before?.least).least) > costOf(least) || undefined;
  if (unslipped.least === 0) return { state: unsure ? 'unknown' : 'on-time', periods: 0, unsure, slipDays };
  const { minutes } = unslipped;
  return { state: least > 0 ? 'late' : 'covered', periods: least, minutes, unsure, restsOnSlipDays, slipDays };
}

/** `late` is by how many days the work may have been late. Where anything is in doubt, the student has the benefit of it. */
export function spend(available: DayRange, late: DayRange): SlipDays {
  const spent = Math.min(available.most, late.least);
  return { spent, left: available.most - spent, leastLeft: Math.max(0, available.least - late.most) };
}

function delayOf(
  { late, submittedAt, status }: SubmissionRecord,
  due: string | undefined,
  policy: LatePolicy,
  hasTimes: boolean,
): Delay | undefined {
  const byLms = status?.lateMs && delayWithin(status.lateMs, policy);
  // At least one day or hour has begun, but the mark does not say how many.
  if (due === undefined)
    return byLms ?? (late ? { least: 1, most: policy.per ? Number.MAX_SAFE_INTEGER : 1 } : NO_DAYS);
  if (submittedAt === undefined) return late || (byLms ? byLms.most > 0 : hasTimes) ? undefined : NO_DAYS;
  const byDue = delayAfter(due, submittedAt, policy);
  return status?.isExtended && byLms && byDue && byLms.least < byDue.most ? byLms : byDue;
}

function penaltyOn(score: number, periods: number, { penalty, max = { share: 1 } }: LatePolicy): number {
  const inPoints = (cost: LateCost) => ('points' in cost ? cost.points : cost.share * score);
  return Math.min(score, rounded(Math.min(periods * inPoints(penalty), inPoints(max))));
}
