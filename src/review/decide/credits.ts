// Decisions about a mistake, for all who made it.

import { groupBy } from '../../base/group-by.ts';
import { visible } from '../../base/text/visible.ts';
import {
  canBeCredited,
  creditOf,
  creditRow,
  DECLINED,
  isCreditRow,
  newcomersTo,
  symptomIdsOf,
} from '../../report/credit.ts';
import type { Member, MistakeGroup } from '../../report/mistakes.ts';
import { rounded } from '../../results/score.ts';
import type { Credit } from '../../results/types.ts';
import { type Edit, savedCell } from '../../store/review/entries.ts';
import { type Decision, type Desk, editOf } from './desk.ts';
import { changeRows } from './marks.ts';

/** Replaces the group's earlier decision, for every member. With no `given`, takes that back. */
export function creditGroup(group: MistakeGroup, given?: Omit<Credit, 'mistake'>): Decision {
  return (desk) => {
    const symptomIds = symptomIdsOf(group);
    const earlier = desk.all.credits?.filter(({ mistake }) => symptomIds.has(mistake)) ?? [];
    const credit = given && { ...given, comment: savedCell(given.comment) };
    const row = credit ? [[`${rounded(credit.percent)}%`, credit.comment, visible(group.heading)]] : [];
    return [
      ...[...symptomIds].flatMap((symptomId) => editOf(desk, 'mistakes', [symptomId], () => row)),
      ...group.members.flatMap((member) => creditMember(desk, member, credit, earlier)),
    ];
  };
}

/** Gives those who came later what the others got. */
export function extendCredit(group: MistakeGroup): Decision {
  return (desk) => {
    const credit = creditOf(group, desk.all.credits);
    return newcomersTo(group, desk.all).flatMap((member) => creditMember(desk, member, credit, credit ? [credit] : []));
  };
}

export function declineCredit(group: MistakeGroup): Decision {
  return (desk) =>
    newcomersTo(group, desk.all).flatMap(({ index, losses }) =>
      [...new Set(losses.map((loss) => loss.case))].flatMap((name) =>
        changeRows(desk.all.results[index]?.submission?.id ?? '', name, (rows) => [...rows, ['ok', DECLINED]])(desk),
      ),
    );
}

function creditMember(
  desk: Desk,
  member: Member,
  credit: Omit<Credit, 'mistake'> | undefined,
  earlier: readonly Credit[],
): Edit[] {
  const result = desk.all.results[member.index];
  if (!result?.submission) return [];
  const { id } = result.submission;
  return [...groupBy(member.losses, (loss) => loss.case)].flatMap(([name, losses]) =>
    changeRows(id, name, (before) => {
      let rows = before;
      for (const loss of losses) {
        const at = rows.findIndex((row) => earlier.some((old) => isCreditRow(row, loss, old)));
        const isDue = credit && canBeCredited(result, loss);
        const fresh = isDue ? [creditRow(result, loss, credit, desk.all.specs)] : [];
        rows = at < 0 ? [...rows, ...fresh] : rows.toSpliced(at, 1, ...fresh);
      }
      return rows;
    })(desk),
  );
}
