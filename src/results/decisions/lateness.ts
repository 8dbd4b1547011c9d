// The late policy for one student, with what the teacher must be asked about it.

import type { Notice } from '../../notices/notice.ts';
import { applyLatePolicy, earlierDeadline, lateDoubt } from '../late.ts';
import type { LatePolicy, Result } from '../types.ts';
import { ITEMS, SOURCES } from './entries.ts';
import { isLookedAt, type OverrideRow } from './overrides.ts';
import type { Question, Questions } from './questions.ts';

interface LateSetting {
  late: LatePolicy;
  hasTimes: boolean;
  marksLate: boolean;
  questions: readonly Question[];
}

/** `rows` are those for the deadline. It adds to the student's `questions`. */
export function decideLateness(
  decided: Result,
  rows: readonly OverrideRow[],
  { late, hasTimes, marksLate, questions: ofClass }: LateSetting,
  questions: Questions,
): Result {
  const result = applyLatePolicy(decided, late, rows, hasTimes);
  const { submission, lateness, override } = result;
  const seen = [submission?.hash, submission?.submittedAt, lateness?.due];
  const isPenalised = lateness?.state === 'late' && lateness.due === late.due;
  for (const question of isPenalised ? ofClass.filter(({ notice }) => notice.item === ITEMS.due) : []) {
    questions.ask(question, { isMoot: override?.excused });
  }
  const earlier = earlierDeadline(result, late, rows);
  if (earlier) questions.ask({ notice: earlier, seen }, { isMoot: override?.excused });
  // Where the policy cannot work a penalty out, the teacher takes it from the total by hand.
  const isByHand = (override?.rows ?? []).some(
    (row) => isLookedAt(row) && !row.everyone && row.source !== SOURCES.deduction,
  );
  // That may have been done before the gradebook told how late the work was.
  if (submission?.status && lateness?.penalty && isByHand && !lateness.unsure) {
    questions.ask({ notice: { code: 'late-twice', facts: {}, item: ITEMS.due }, seen });
  }
  if (lateness?.restsOnSlipDays) {
    const notice: Notice = { code: 'slip-days-unknown', facts: {}, item: ITEMS.due };
    questions.ask({ notice, seen: [seen, submission?.slipDaysBefore] }, { isMoot: override?.excused });
  }
  const notice = lateDoubt(result, late, rows, marksLate);
  if (!notice) return result;
  const isMoot = isByHand || override?.excused;
  const isSettled = questions.ask({ notice, seen }, { isMoot }) || isMoot;
  if (!isSettled) return lateness?.unsure ? result : withLeastLeft(result, 0);
  const settled = lateness ? { ...result, lateness: { ...lateness, unsure: undefined } } : result;
  return withLeastLeft(settled, (submission?.slipDaysBefore?.least ?? 0) - (result.slipDays?.spent ?? 0));
}

/** Work whose time is not known may have cost every slip day, until the teacher has answered for it. */
function withLeastLeft(result: Result, days: number): Result {
  return result.slipDays ? { ...result, slipDays: { ...result.slipDays, leastLeft: Math.max(0, days) } } : result;
}
