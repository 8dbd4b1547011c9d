// A row of overrides.csv is tied to the version of the submission that the teacher had before them: the one last graded.
import { hashValue } from '../base/hash.ts';
import { quote } from '../base/text/visible.ts';
import { studentsOf } from '../results/class.ts';
import type { OverrideRow } from '../results/overrides.ts';
import type { Result } from '../results/types.ts';
import { readState, writeState } from './out-folder.ts';

const SUBMISSIONS = 'versions.json';
const ROWS = 'override-versions.json';

/** Those that were made for work that has since been replaced. */
export function outdatedRows(folder: string, rows: readonly OverrideRow[], results: readonly Result[]): OverrideRow[] {
  const { current, versionOf } = versionsIn(folder, results);
  return rows.filter((row) => {
    const { id, target } = row;
    // A choice of file and a new deadline are meant to outlast the work that was there.
    if (id === null || target.kind === 'file' || target.kind === 'due' || !current.get(id)) return false;
    return versionOf(row, id) !== current.get(id);
  });
}

export function outdatedWarning({ place, id }: OverrideRow): string {
  return `${place}: This row was made for an earlier version of the submission of ${quote(id ?? '')}. It still applies: remove it, or edit it to confirm it.`;
}

/** Makes these results the last graded. */
export function saveVersions(folder: string, rows: readonly OverrideRow[], results: readonly Result[]): void {
  const { current, versionOf } = versionsIn(folder, results);
  const versions = rows.flatMap((row) => (row.id === null ? [] : [[keyOf(row), versionOf(row, row.id)]]));
  writeState(folder, ROWS, Object.fromEntries(versions));
  writeState(folder, SUBMISSIONS, Object.fromEntries(current));
}

/** Ties these rows to the submission that was last graded, as editing them would. */
export function confirmRows(folder: string, rows: readonly OverrideRow[]): void {
  const confirmed = new Set(rows.map(keyOf));
  const others = Object.entries(readState(folder, ROWS)).filter(([key]) => !confirmed.has(key));
  writeState(folder, ROWS, Object.fromEntries(others));
}

function versionsIn(folder: string, results: readonly Result[]) {
  const current = new Map(studentsOf(results).map(({ id, hash }) => [id, hash]));
  const lastGraded = new Map(Object.entries(readState(folder, SUBMISSIONS)));
  const known = readState(folder, ROWS);
  const versionOf = (row: OverrideRow, id: string) => known[keyOf(row)] || lastGraded.get(id) || current.get(id) || '';
  return { current, versionOf };
}

function keyOf({ id, target, value, comment }: OverrideRow): string {
  return hashValue([id, target, value, comment]);
}
