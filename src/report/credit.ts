// A decision about a mistake, and who has had it. The rows in overrides.csv are the only record of that.

import { shorten, visible } from '../base/text/visible.ts';
import { asGraded } from '../results/overrides.ts';
import { rounded } from '../results/score.ts';
import { appliedRows } from '../results/state.ts';
import type { AppliedRow, Credit, Result, Results, SpecRecord } from '../results/types.ts';
import { findCaseRecord } from './facts.ts';
import type { Loss, Member, MistakeGroup } from './mistakes.ts';

/** `by-hand`: the teacher has scored it for this student alone, and the decision leaves that be. */
export type Standing = 'given' | 'by-hand' | 'open';

export function creditOf(group: MistakeGroup, credits: readonly Credit[] = []): Credit | undefined {
  if (credits.length === 0) return undefined;
  const symptomIds = symptomIdsOf(group);
  return credits.find(({ mistake }) => symptomIds.has(mistake));
}

export function symptomIdsOf({ members }: MistakeGroup): Set<string> {
  return new Set(members.flatMap(({ losses }) => losses.map(({ symptomId }) => symptomId)));
}

export function creditInWords({ percent, comment }: Pick<Credit, 'percent' | 'comment'>): string {
  const points = percent === 0 ? 'No points back' : `${percent}% of the lost points back`;
  return comment ? `${points}: ${comment}` : points;
}

/** The value and comment of the row that gives a credit for one loss. Being relative, it adds to the case's other rows. */
export function creditRow(result: Result, loss: Loss, credit: Omit<Credit, 'mistake'>, specs: SpecRecord[]): string[] {
  const points = pointsBack(result, loss, credit.percent, specs);
  return [points > 0 ? `plus ${points}` : 'ok', commentFor(loss, credit.comment)];
}

export function pointsBack(result: Result, loss: Loss, percent: number, specs: SpecRecord[]): number {
  const lost = result.cases.find(({ name }) => name === loss.case);
  const worth = findCaseRecord({ specs }, result, loss.case)?.points ?? 0;
  const cost = Math.max(0, worth - (lost ? (asGraded(lost).score ?? 0) : 0)) * loss.share;
  // Rounding down keeps the credits for all of a case's mistakes within its points.
  return Math.max(0, Math.floor(rounded(cost * percent) * 100) / 10_000);
}

/** Whether a row is one that this credit gave, whatever the case was worth then. */
export function isCreditRow([value = '', comment]: readonly string[], loss: Loss, credit: Credit): boolean {
  return /^(?:plus|ok$)/.test(value) && comment === commentFor(loss, credit.comment);
}

export function standingOf(result: Result, losses: readonly Loss[], credit: Credit | undefined): Standing {
  const standings = losses.map((loss) => standingIn(result, loss, credit));
  return (['open', 'given'] as const).find((each) => standings.includes(each)) ?? 'by-hand';
}

/** Not where the teacher has set the case's score, or the total. */
export function canBeCredited(result: Result, loss: Loss): boolean {
  return [...rowsOn(result, loss), ...appliedRows(result.override)].every(({ effect }) => effect !== 'sets');
}

function standingIn(result: Result, loss: Loss, credit: Credit | undefined): Standing {
  const isGiven =
    credit && rowsOn(result, loss).some(({ value, comment }) => isCreditRow([value, comment], loss, credit));
  if (isGiven) return 'given';
  return canBeCredited(result, loss) ? 'open' : 'by-hand';
}

/** The members who have made a mistake since it was decided on. */
export function newcomersTo(group: MistakeGroup, { results, credits }: Results): Member[] {
  const credit = creditOf(group, credits);
  if (!credit) return [];
  return group.members.filter(({ index, losses }) => {
    const result = results[index];
    return result && standingOf(result, losses, credit) === 'open' && !hasDeclined(result, losses);
  });
}

export const DECLINED = 'The score stands.';

function hasDeclined(result: Result, losses: readonly Loss[]): boolean {
  return losses.every((loss) => rowsOn(result, loss).some(({ comment }) => comment === DECLINED));
}

function rowsOn({ cases }: Result, loss: Loss): AppliedRow[] {
  return appliedRows(cases.find(({ name }) => name === loss.case)?.override);
}

/** A case may hold several mistakes, so a row says which one it is for. */
function commentFor({ part, share, symptomId }: Loss, comment: string): string {
  if (part !== undefined) return `For ${visible(shorten(part, 60))}${comment ? `: ${comment}` : '.'}`;
  return share < 1 && comment === '' ? `For one of several mistakes (${symptomId.slice(0, 5)}).` : comment;
}
