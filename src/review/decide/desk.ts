import type { ClassData } from '../../report/html/class-data.ts';
import { idOf, withScores } from '../../results/class.ts';
import {
  COLUMNS,
  type Edit,
  type Entry,
  type Row,
  type SheetName,
  savedCell,
  subjectId,
} from '../../results/decisions/entries.ts';
import { type HistoryRecord, merged } from '../../results/decisions/history.ts';
import type { MistakeGroup } from '../../results/mistakes/groups.ts';
import { partsOf } from '../../results/score.ts';
import type { Result, Scored } from '../../results/types.ts';
import type { ReviewState } from '../protocol.ts';

/** All that the teacher has before them at one moment. Decisions are worked out from this alone. */
export interface Desk extends ClassData {
  groups: MistakeGroup[];
  state: ReviewState;
  /** By `subjectId`. */
  entries: ReadonlyMap<string, Entry>;
  /** The oldest first. */
  history: readonly HistoryRecord[];
}

/** The edits that make a decision. It is a function, so that it builds on the decisions that are still being saved. */
export type Decision = (desk: Desk) => readonly Edit[];

export function deskOf(earlier: Omit<Desk, 'state'>, state: ReviewState): Desk {
  const results = [...earlier.all.results];
  for (const [index, scores] of state.changed) {
    const result = results[index];
    if (result) results[index] = withScores(result, scores);
  }
  const all = { ...earlier.all, results, notices: state.notices, credits: state.credits };
  const entries = new Map(earlier.entries);
  for (const entry of state.entries) entries.set(subjectId(entry), entry);
  const history = state.history.length > 0 ? merged([...earlier.history, ...state.history]) : earlier.history;
  return { ...earlier, all, state, entries, history };
}

export function rowsAt(desk: Desk, sheet: SheetName, ...key: string[]): readonly Row[] {
  return desk.entries.get(subjectId({ sheet, key }))?.rows ?? [];
}

export function entriesIn(desk: Desk, name: SheetName): Entry[] {
  return [...desk.entries.values()].filter(({ sheet }) => sheet === name);
}

export function resultOf(desk: Desk, id: string): Result | undefined {
  return desk.all.results.find((result) => idOf(result) === id);
}

/** The case or check, or for the total, the result. */
export function scoredItem(result: Result, item: string): Omit<Scored, 'name'> {
  return partsOf(result).find(({ name }) => name === item) ?? result;
}

export type Change = (rows: readonly Row[]) => readonly Row[];

export function editOf(desk: Desk, sheet: SheetName, key: readonly string[], change: Change): Edit[] {
  const before = rowsAt(desk, sheet, ...key);
  const asSaved = (row: Row): Row => ({
    ...row,
    ...Object.fromEntries(COLUMNS.map((column) => [column, savedCell(row[column] ?? '') || undefined])),
  });
  const after = change(before)
    .map((row) => (before.includes(row) ? row : asSaved(row)))
    .filter((row) => row.value ?? row.comment ?? row.credit);
  const isSame = after.length === before.length && after.every((row, index) => row === before[index]);
  return isSame ? [] : [{ sheet, key, before, after }];
}

/** One decision out of several, each about other rows. */
export function together(decisions: readonly Decision[]): Decision {
  return (desk) => decisions.flatMap((decision) => decision(desk));
}
