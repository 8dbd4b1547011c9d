import type { ClassData } from '../../report/html/class-data.ts';
import type { MistakeGroup } from '../../report/mistakes.ts';
import { idOf } from '../../results/class.ts';
import { partsOf } from '../../results/score.ts';
import type { Result, Scored } from '../../results/types.ts';
import {
  type Cells,
  type Edit,
  rowsBySubject,
  type SheetName,
  sameRows,
  savedCell,
  subjectId,
} from '../../store/review/entries.ts';
import { type ReviewState, withScores } from '../protocol.ts';

/** All that the teacher has before them at one moment. Decisions are worked out from this alone. */
export interface Desk extends ClassData {
  groups: MistakeGroup[];
  state: ReviewState;
  /** By `subjectId`. */
  rows: Map<string, readonly Cells[]>;
}

/** The edits that make a decision. It is a function, so that it builds on the decisions that are still being saved. */
export type Decision = (desk: Desk) => Edit[];

export function deskOf(data: ClassData, groups: MistakeGroup[], state: ReviewState): Desk {
  const results = [...data.all.results];
  for (const [index, scores] of state.changed) {
    const result = results[index];
    if (result) results[index] = withScores(result, scores);
  }
  const all = { ...data.all, results, warnings: state.warnings, credits: state.credits };
  const rows = rowsBySubject(state.entries);
  return { all, texts: data.texts, groups, state, rows };
}

export function rowsAt(desk: Desk, sheet: SheetName, ...key: string[]): readonly Cells[] {
  return desk.rows.get(subjectId({ sheet, key })) ?? [];
}

export function resultOf(desk: Desk, id: string): Result | undefined {
  return desk.all.results.find((result) => idOf(result) === id);
}

/** The case or check, or for the total, the result. */
export function scoredItem(result: Result, item: string): Omit<Scored, 'name'> {
  return partsOf(result).find(({ name }) => name === item) ?? result;
}

export type Change = (rows: readonly Cells[]) => readonly Cells[];

export function editOf(desk: Desk, sheet: SheetName, key: Cells, change: Change): Edit[] {
  const before = rowsAt(desk, sheet, ...key);
  const after = change(before)
    .map((row) => row.map(savedCell))
    .filter((row) => row.some(Boolean));
  return sameRows(before, after) ? [] : [{ sheet, key, before, after }];
}

/** One decision out of several, each about other rows. */
export function together(decisions: readonly Decision[]): Decision {
  return (desk) => decisions.flatMap((decision) => decision(desk));
}
