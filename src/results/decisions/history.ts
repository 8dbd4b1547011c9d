// What was decided, by whom and when. No score depends on it. Records are only ever added, and none needs another to
// be read, so the histories of two copies of a folder merge by joining their records and dropping the repeated ids.

import { asGraded, partsOf, totalOf } from '../score.ts';
import type { PartIdentity, Result } from '../types.ts';
import type { Edit } from './entries.ts';

export interface HistoryRecord extends Occasion {
  id: string;
  /** ISO 8601, in UTC. */
  at: string;
  /** Absent for what was written in the files, and for a grading. */
  by?: string | undefined;
  /** `part` is the version of the case or check, by which it is found after a rename. */
  edits: readonly (Edit & { part?: string | undefined })[];
  /** For a grading: id → what it gave each student for whom that, or the work, was new. */
  graded?: Record<string, AutomaticGrade> | undefined;
}

/** What the page says of a decision. */
export interface Occasion {
  label?: string | undefined;
  /** Where on the page it was made. */
  link?: string | undefined;
  /** The id of the record that it takes back. */
  undoes?: string | undefined;
}

export interface AutomaticGrade {
  score: number | null;
  maxScore: number;
  /** The hash of what was handed in. */
  work: string | undefined;
}

/** Before any decision or late penalty, and without the checks that are marked by hand. */
export function automaticGrade(result: Result): AutomaticGrade {
  const automatic = partsOf(result).filter((part) => !('state' in part && part.state === 'manual'));
  const total = totalOf(automatic.map(asGraded));
  return { ...total, work: result.submission?.hash };
}

/** Each once, with the oldest first. */
export function merged(records: readonly HistoryRecord[]): HistoryRecord[] {
  const byId = new Map(records.map((each) => [each.id, each]));
  return [...byId.values()].sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at));
}

/** The ids of the records that have been taken back, unless that was taken back in turn. The oldest record comes first. */
export function undoneIn(history: readonly HistoryRecord[]): Set<string> {
  const undone = new Set<string>();
  for (const { id, undoes } of history.toReversed()) if (undoes && !undone.has(id)) undone.add(undoes);
  return undone;
}

/** A record's edits, under the names that the cases and checks have now. */
export function editsOf({ edits }: HistoryRecord, parts: readonly Pick<PartIdentity, 'name' | 'version'>[]): Edit[] {
  return edits.map(({ part, ...edit }) => {
    const names = parts.filter(({ version }) => version === part).map(({ name }) => name);
    const [name] = names;
    return name === undefined || names.includes(edit.key.at(-1) ?? '')
      ? edit
      : { ...edit, key: edit.key.with(-1, name) };
  });
}
