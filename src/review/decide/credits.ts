// Decisions about a mistake, for all who made it.

import { groupBy } from '../../base/group-by.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { idOf } from '../../results/class.ts';
import { mistakeOf, type Row, SOURCES } from '../../results/decisions/entries.ts';
import { backValue } from '../../results/decisions/values.ts';
import { creditOf, isCreditFor, newcomersTo, symptomIdsOf } from '../../results/mistakes/credit.ts';
import type { Loss, Member, MistakeGroup } from '../../results/mistakes/groups.ts';
import { symptomOf } from '../../results/mistakes/own.ts';
import { rounded } from '../../results/score.ts';
import type { Credit } from '../../results/types.ts';
import { type Decision, type Desk, editOf, entriesIn, together } from './desk.ts';
import { changeRows, shownOn } from './marks.ts';

type Given = Omit<Credit, 'mistake'>;

/** Replaces the group's earlier decision, for every member. With no `given`, takes that back. */
export function creditGroup(group: MistakeGroup, given?: Given): Decision {
  return (desk) => {
    const symptomIds = symptomIdsOf(group);
    const listed = given
      ? [{ credit: `${rounded(given.percent)}%`, comment: given.comment, description: visible(group.heading) }]
      : [];
    // Those who make the mistake no more still have their row, and would get its credit if they made it again.
    const isCredit = (row: Row) => symptomIds.has(mistakeOf(row) ?? '');
    const ids = desk.all.results.map(idOf);
    const losses = groupBy(
      group.members.flatMap(({ index, losses: own }) =>
        own.map((loss) => ({ key: [ids[index] ?? '', loss.case], loss, own })),
      ),
      ({ key }) => key.join('\n'),
    );
    const holders = entriesIn(desk, 'overrides').filter(({ rows }) => rows.some(isCredit));
    const keys = new Map([...holders, ...[...losses.values()].flat()].map(({ key }) => [key.join('\n'), key]));
    return [
      ...[...symptomIds].flatMap((symptomId) => editOf(desk, 'mistakes', [symptomId], () => listed)),
      ...[...new Set([...symptomIds].map(symptomOf))].flatMap((id) => editOf(desk, 'mistakes', [id], () => [])),
      ...[...keys].flatMap(([name, key]) => {
        const fresh = given ? (losses.get(name) ?? []).map(({ loss, own }) => creditRow(desk, loss, own, given)) : [];
        const isOld = (row: Row) => isCredit(row) || losses.get(name)?.some(({ loss }) => isCreditFor(row, loss));
        return editOf(desk, 'overrides', key, (rows) => [...rows.filter((row) => !isOld(row)), ...fresh]);
      }),
    ];
  };
}

/** Gives those who came later what the others got, or with `declines`, leaves them as they were graded. */
export function answerNewcomers(group: MistakeGroup, { declines = false } = {}): Decision {
  return (desk) => {
    const credit = declines ? { percent: 0, comment: 'The score stands.' } : creditOf(group, desk.all.credits);
    const give = ({ index, losses }: Member) =>
      [...groupBy(losses, (loss) => loss.case)].map(([name, own]) =>
        changeRows(desk.all.results[index]?.submission?.id ?? '', name, (rows) => {
          const lacking = own.filter((loss) => !rows.some((row) => isCreditFor(row, loss)));
          return [...rows, ...(credit ? lacking.map((loss) => creditRow(desk, loss, losses, credit)) : [])];
        }),
      );
    return together(newcomersTo(group, desk.all).flatMap(give))(desk);
  };
}

/**
 * A case may hold several failed calls, so the student is told which one is meant. Of `all` that the mistake cost them,
 * only hidden cases may be left to carry the comment, and then it must not name the call.
 */
function creditRow(desk: Desk, loss: Loss, all: readonly Loss[], { percent, comment }: Given): Row {
  const isShown = comment !== '' && loss === all[0] && all.every((each) => shownOn(desk, each.case).shown);
  const { part, symptomId } = loss;
  return {
    shown: isShown ? 'yes' : undefined,
    value: percent > 0 ? backValue(percent) : 'ok',
    comment:
      part === undefined || isShown ? comment : `For ${visible(shorten(part, 60))}${comment ? `: ${comment}` : '.'}`,
    source: SOURCES.mistake + symptomId,
  };
}
