// A team's work is marked once: a member takes their teammates' rows for an item, of each kind that they have none of.

import { groupBy } from '../../base/group-by.ts';
import { once } from '../../base/once.ts';
import type { SubmissionRecord } from '../types.ts';
import { EVERYONE, ITEMS, itemName, mistakeOf, type Row, SOURCES, sameRows } from './entries.ts';
import { type OverrideRow, rowsByStudent, rowsFor } from './overrides.ts';
import { isPersonal, type Question } from './questions.ts';
import { amountOf, effectOf } from './values.ts';

/** A member who has this row takes none of their teammates' for the item, and gives them none. */
export const APART: Row = { value: 'ok', source: SOURCES.member };

type Member = Pick<SubmissionRecord, 'id' | 'team'> & { hash?: string };

/** Gives the ids of a student's team, theirs among them. One whose work is not the others' is marked apart. */
export function teamsOf(students: readonly Member[]): (id: string) => readonly string[] {
  const teams = groupBy(
    students.filter(({ team }) => team !== undefined),
    ({ team, hash }) => `${team}\n${hash}`,
  );
  const byId = new Map<string, string[]>();
  for (const members of teams.values()) {
    const ids = members.map(({ id }) => id);
    for (const id of ids) byId.set(id, ids);
  }
  return (id) => byId.get(id) ?? [id];
}

/** `others` has each teammate's rows for the item. `isUnclear`: they differ, so there is no telling which are the team's. */
export function withTeammates<Each extends Row>(
  item: string,
  own: readonly Each[],
  others: readonly (readonly Each[])[],
): { rows: readonly Each[]; isUnclear: boolean } {
  if (own.some(isApart)) return { rows: own.filter((row) => !isApart(row)), isUnclear: false };
  let [rows, isUnclear] = [own, false];
  for (const kind of ['score', 'accepts', 'comments']) {
    const ofKind = (all: readonly Each[]) => all.filter((row) => kindOf(row, item) === kind);
    if (ofKind(own).length > 0) continue;
    const [first = [], ...rest] = others
      .filter((all) => !all.some(isApart))
      .map(ofKind)
      .filter((all) => all.length > 0);
    if (rest.every((all) => sameRows(all, first))) rows = [...rows, ...first];
    else isUnclear ||= kind === 'score';
  }
  return { rows, isUnclear };
}

/** Gives all the rows that count for a student: their own, everyone's and their team's. */
export function rowsWithTeams(
  all: readonly OverrideRow[],
  teamOf: (id: string) => readonly string[],
): (id: string) => { rows: OverrideRow[]; questions: Question[] } {
  const rowsOf = rowsByStudent(all);
  const ownOf = once((id: string) => rowsOf(id).filter(({ student }) => student !== EVERYONE));
  return (id) => {
    const others = teamOf(id).flatMap((each) => (each === id ? [] : [ownOf(each)]));
    const rows = rowsOf(id).filter((row) => !isApart(row));
    const questions: Question[] = [];
    for (const item of new Set(others.flat().map((row) => row.item))) {
      const theirs = others.map((each) => rowsFor(each, item));
      const found = withTeammates(item, rowsFor(ownOf(id), item), theirs);
      rows.push(...found.rows.filter(({ student }) => student !== id));
      const seen = [item, theirs.flat().map(({ value }) => value)];
      if (found.isUnclear)
        questions.push({ notice: { code: 'team-differs', facts: { name: itemName(item) }, item }, seen });
    }
    return { rows, questions };
  };
}

function isApart({ source }: Row): boolean {
  return source === SOURCES.member;
}

/** It answers a question about the student, and not about their work. */
export function isPersonalAnswer({ source = '' }: Row): boolean {
  return source.startsWith(SOURCES.notice) && isPersonal(source.slice(SOURCES.notice.length));
}

/** Undefined for what is one person's alone: an excuse, and a change to their total. A credit is given to each already. */
function kindOf(row: Row, item: string): string | undefined {
  if (item === ITEMS.file) return 'score';
  const amount = amountOf(row.value ?? '', item);
  const effect = effectOf(amount);
  if (mistakeOf(row) || isPersonalAnswer(row) || (amount === 'excused' && item !== ITEMS.due)) return undefined;
  if (item === ITEMS.total && effect !== 'accepts') return undefined;
  return effect === 'sets' || effect === 'adjusts' ? 'score' : effect;
}
