// A decision about one member, made for their team or for them alone. Every member gets rows of their own from it.

import { once } from '../../base/once.ts';
import { studentsOf } from '../../results/class.ts';
import { type Edit, ITEMS, type Row, sameRows, subjectId } from '../../results/decisions/entries.ts';
import { APART, isPersonalAnswer, teamsOf, withTeammates } from '../../results/decisions/teams.ts';
import type { Result } from '../../results/types.ts';
import { type Decision, type Desk, entriesIn, rowsAt } from './desk.ts';
import { less, patched } from './rows.ts';

const teamsIn = once((results: readonly Result[]) => teamsOf(studentsOf(results)));

/** The ids, theirs among them, in the order of the class. */
export function teamOf({ all }: Desk, id: string): readonly string[] {
  return teamsIn(all.results)(id);
}

/** The same, but that the student's rows are all those that count for them. */
export function deskFor(desk: Desk, id: string): Desk {
  const team = teamOf(desk, id);
  if (team.length === 1) return desk;
  const entries = new Map(desk.entries);
  for (const { key } of entriesIn(desk, 'overrides').filter((each) => team.includes(each.key[0] ?? ''))) {
    const subject = { sheet: 'overrides' as const, key: key.with(0, id) };
    entries.set(subjectId(subject), { ...subject, rows: counting(desk, id, key[1] ?? '') });
  }
  return { ...desk, entries };
}

/** A teammate who has been given another mark keeps it. The file to grade is always the team's. */
export function forTeam(id: string, decision: Decision, { alone = false } = {}): Decision {
  return (desk) => {
    const team = teamOf(desk, id);
    if (team.length === 1) return decision(desk);
    return decision(deskFor(desk, id)).flatMap((edit): Edit | Edit[] => {
      const { sheet, key } = edit;
      const [student, item = ''] = key;
      if (sheet !== 'overrides' || student !== id) return edit;
      const stayed = edit.after.filter((row) => edit.before.includes(row));
      const others = (rows: readonly Row[]) => rows.filter((row) => !stayed.includes(row) && !isPersonalAnswer(row));
      const patch = { removed: others(edit.before), added: others(edit.after), stayed };
      const wanted = team.map((member) => {
        const rows = counting(desk, member, item);
        if (member === id || item === ITEMS.file) return edit.after;
        return (!alone && patched(rows, patch, item)) || rows;
      });
      const saved = keptApart(item, wanted, team.indexOf(id));
      return team.flatMap((member, index): Edit | [] => {
        const [before, after = []] = [rowsAt(desk, sheet, member, item), saved[index]];
        // A row that says the same may have been decided anew, about newer work.
        const isSame = sameRows(before, after) && after.every((row) => row === APART || before.includes(row));
        return isSame ? [] : { sheet, key: [member, item], before, after };
      });
    });
  };
}

/** Each member's rows, with `APART` where one would otherwise take another's. The one who is `decided` on gets it first. */
function keptApart(item: string, wanted: readonly (readonly Row[])[], decided: number): (readonly Row[])[] {
  const all = [...wanted];
  const takes = (own: readonly Row[], theirs: readonly Row[]) =>
    withTeammates(item, own, [theirs]).rows.length > own.length;
  for (const index of new Set([decided, ...all.keys()])) {
    const own = all[index] ?? [];
    if (all.some((other) => takes(other, own) || takes(own, other))) all[index] = [...own, APART];
  }
  return all;
}

/** The teammates for whom other rows count than for this student. */
export function differing(desk: Desk, id: string, item: string): string[] {
  const scoring = (member: string) => counting(desk, member, item).filter(({ value }) => value && value !== 'ok');
  const own = scoring(id);
  return teamOf(desk, id).filter((member) => less(own, scoring(member)).length + less(scoring(member), own).length > 0);
}

/** The rows that count for a student: their own, and those that they take from their teammates. */
export function counting(desk: Desk, id: string, item: string) {
  const rowsOf = (member: string) => rowsAt(desk, 'overrides', member, item);
  const others = teamOf(desk, id).filter((member) => member !== id);
  return withTeammates(item, rowsOf(id), others.map(rowsOf)).rows;
}
