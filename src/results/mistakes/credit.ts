// Credit for a mistake. Each member's row names the mistake, and gives back a share of what that costs them now.

import { once } from '../../base/once.ts';
import type { Notice } from '../../notices/notice.ts';
import { EVERYONE, mistakeOf, type Row } from '../decisions/entries.ts';
import { asWritten, type OverrideRow, pointsBack, settingRow } from '../decisions/overrides.ts';
import { asGraded } from '../score.ts';
import { hasEffect } from '../state.ts';
import type { CaseResult, Credit, Result, Results, Scored } from '../types.ts';
import type { Loss, Member, MistakeGroup } from './groups.ts';
import { symptomOf } from './own.ts';

/** `by-hand`: the teacher has scored it for this student alone, and the decision leaves that be. */
export type Standing = 'given' | 'by-hand' | 'open';

export interface OwnLoss extends Loss {
  /** Set where the teacher has decided on the mistake. */
  decided?: { mistake: string; description: string; percent: number } | undefined;
}

/** One case's rows as they apply, and what they leave to be asked. `isTheirWork`: the row was given for the present work. */
export function creditsOn(
  part: Scored,
  rows: readonly OverrideRow[],
  losses: readonly OwnLoss[],
  isTheirWork: (row: OverrideRow) => boolean,
): { rows: OverrideRow[]; asked: { notice: Notice; symptomId: string; mayWait?: boolean }[] } {
  const { name } = part;
  const open = new Map(losses.filter((loss) => loss.case === name).map((loss) => [symptomOf(loss.symptomId), loss]));
  const asked: ReturnType<typeof creditsOn>['asked'] = [];
  const applied = rows.flatMap((row) => {
    const symptomId = mistakeOf(row);
    if (symptomId === undefined) return row;
    const loss = open.get(symptomOf(symptomId));
    open.delete(symptomOf(symptomId));
    const back = typeof row.amount === 'object' && 'back' in row.amount ? row.amount.back : undefined;
    if (loss) return back === undefined ? row : { ...row, amount: { back: back * loss.share } };
    // The same work may only have come to fail in another way, and then the teacher's credit must not just vanish.
    if (row.student !== EVERYONE && pointsBack(back ?? 0, part) > 0 && isTheirWork(row)) {
      asked.push({ notice: { code: 'credit-lapsed', facts: asWritten(row), item: name }, symptomId });
    }
    return [];
  });
  for (const { symptomId, decided } of open.values()) {
    if (!decided) continue;
    const { percent, ...facts } = decided;
    const mayWait = pointsBack(percent / 100, part) === 0;
    asked.push({ notice: { code: 'same-mistake', facts, item: name }, symptomId, mayWait });
  }
  return { rows: applied, asked: settingRow(applied) ? [] : asked };
}

export function creditOf(group: MistakeGroup, credits: readonly Credit[] = []): Credit | undefined {
  if (credits.length === 0) return undefined;
  const symptomIds = symptomIdsOf(group);
  const symptoms = new Set([...symptomIds].map(symptomOf));
  return credits.find(({ mistake }) => symptomIds.has(mistake)) ?? credits.find(({ mistake }) => symptoms.has(mistake));
}

/** A student's row stays theirs while its symptom shows in its case, whatever becomes of their other cases. */
export function isCreditFor(row: Pick<Row, 'source'>, { symptomId }: Loss): boolean {
  return symptomOf(mistakeOf(row) ?? '') === symptomOf(symptomId);
}

export const symptomIdsOf = once(
  ({ members }: MistakeGroup) => new Set(members.flatMap(({ losses }) => losses.map(({ symptomId }) => symptomId))),
);

/** The case as it was graded, unless the teacher has set its score, or the total. */
export function creditable(result: Result, loss: Loss): CaseResult | undefined {
  const lost = result.cases.find(({ name }) => name === loss.case);
  if (!lost || hasEffect(lost, 'sets') || hasEffect(result, 'sets')) return undefined;
  return asGraded(lost);
}

export function standingOf(result: Result, losses: readonly Loss[]): Standing {
  const standings = losses.map((loss): Standing => {
    const rows = result.cases.find(({ name }) => name === loss.case)?.override?.rows;
    if (rows?.some((row) => isCreditFor(row, loss))) return 'given';
    return creditable(result, loss) ? 'open' : 'by-hand';
  });
  return (['open', 'given'] as const).find((each) => standings.includes(each)) ?? 'by-hand';
}

/** The members who have made a mistake since it was decided on, and about whom nothing has been said. */
export function newcomersTo({ members, key }: MistakeGroup, { results }: Pick<Results, 'results'>): Member[] {
  const isAsked = (notice: Notice) =>
    notice.code === 'same-mistake' && notice.facts.mistake === key && notice.state !== 'settled';
  return members.filter(({ index }) => results[index]?.notices.some(isAsked));
}
