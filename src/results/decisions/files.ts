// What is amiss between the files of decisions. Only overrides.csv gives points, so only its rows hold a total back.

import { groupBy } from '../../base/group-by.ts';
import type { Notice } from '../../notices/notice.ts';
import { type Edit, type Entry, GONE, ITEMS, itemName, mistakeOf, type Row } from './entries.ts';
import type { Clash } from './lineage.ts';
import { asWritten, type OverrideRow } from './overrides.ts';
import type { Question } from './questions.ts';
import { backValue, plainValue } from './values.ts';

/** All that the teacher has decided. */
export interface Decisions {
  /** Those of overrides.csv, in its order. */
  rows: readonly OverrideRow[];
  /** Of all four files. */
  entries: readonly Entry[];
  /** What would bring back the saved decisions that something else has since changed. */
  overwritten: readonly Edit[];
  clashes?: readonly Clash[];
}

/** By student, or by `EVERYONE`. */
export function fileQuestions(decisions: Decisions): Map<string, Question[]> {
  const lost = decisions.overwritten.flatMap(({ sheet, key: [student = '', item = ''], before, after }) => {
    const notice: Notice = { code: 'overwritten', facts: { name: itemName(item) }, item };
    const others = (rows: readonly Row[]) =>
      rows.flatMap(({ value, comment }) => (value === 'ok' ? [] : [value, comment]));
    return sheet === 'overrides' ? { student, notice, seen: [item, others(before), others(after)] } : [];
  });
  const clashes = (decisions.clashes ?? []).map(({ key: [student = '', item = ''], id, strand, marks }) => {
    const notice: Notice = { code: 'clash', facts: { student, name: itemName(item), id, strand, marks }, item };
    return { student, notice, seen: id, key: id };
  });
  return groupBy([...lost, ...clashes, ...unlikeTheirLists(decisions)], ({ student }) => student);
}

export function fileNotices(
  { entries, rows, overwritten }: Decisions,
  ids: ReadonlySet<string>,
  parts: readonly string[],
  hasLatePolicy: boolean,
): Notice[] {
  const keysIn = (name: string) => [
    ...new Set(entries.flatMap(({ sheet, key }) => (sheet === name ? (key[0] ?? '') : []))),
  ];
  const students = keysIn('comments').filter((id) => !ids.has(id));
  // No mistake, since the file may have been copied from another assignment.
  const items = keysIn('deductions').filter(
    (item) => item !== ITEMS.total && !item.startsWith(GONE) && !parts.includes(item),
  );
  const files = [...new Set(overwritten.flatMap(({ sheet }) => (sheet === 'overrides' ? [] : `${sheet}.csv`)))];
  const notices: Notice[] = items.map((name) => ({ code: 'unknown-deductions', facts: { name } }));
  if (students.length > 0) notices.push({ code: 'unknown-commented', facts: { students } });
  if (files.length > 0) notices.push({ code: 'list-overwritten', facts: { files } });
  if (!hasLatePolicy && rows.some(({ item }) => item === ITEMS.due))
    notices.push({ code: 'no-late-policy', facts: {} });
  return notices;
}

/** A value that was edited in deductions.csv or mistakes.csv alone has rescored nobody, though it was surely meant to. */
function unlikeTheirLists({ rows, entries }: Decisions): (Question & { student: string })[] {
  const given = groupBy(
    rows.filter(
      ({ amount }) => typeof amount === 'object' && ('back' in amount || 'plus' in amount || 'plusShare' in amount),
    ),
    (row) => mistakeOf(row) ?? `${row.item}\n${row.comment}`,
  );
  return entries.flatMap(({ sheet, key: [key = ''], rows: listed }) => {
    if (sheet !== 'deductions' && sheet !== 'mistakes') return [];
    const values = listed.map(({ value, comment, credit }) =>
      credit ? { value: backValue(Number.parseFloat(credit)), from: key } : { value, from: `${key}\n${comment ?? ''}` },
    );
    return values.flatMap(({ value = '', from }) => {
      const holders = given.get(from) ?? [];
      if (from.endsWith('\n') || holders.some((row) => plainValue(row.value) === value)) return [];
      return holders
        .filter((row) => !values.some((each) => each.from === from && plainValue(row.value) === each.value))
        .map((row) => {
          const { student, item, value: own } = row;
          const facts = { ...asWritten(row), file: `${sheet}.csv`, listed: value };
          return { student, notice: { code: 'list-differs', facts, item }, seen: [from, plainValue(own), value] };
        });
    });
  });
}
