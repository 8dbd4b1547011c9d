import { writeAtomically } from '../base/disk/files.ts';
import { hashValue } from '../base/hash.ts';
import { quote } from '../base/text/visible.ts';
import type { OverrideRow } from '../results/overrides.ts';
import type { Result } from '../results/types.ts';
import { type OutFolder, readState, statePath } from './out-folder.ts';

const SUBMISSIONS = 'versions.json';
const ROWS = 'override-versions.json';

/**
 * A row is tied to the version of the submission that the teacher had before them: the one last graded. Whoever grades
 * calls `save`, which makes these results the last graded.
 */
export function outdatedRows(
  folder: string,
  rows: readonly OverrideRow[],
  results: readonly Result[],
): { rows: OverrideRow[]; warnings: string[]; save(out: OutFolder): void } {
  const current = new Map(results.map(({ submission }) => [submission?.id ?? '', submission?.hash ?? '']));
  const lastGraded = new Map(Object.entries(readState(folder, SUBMISSIONS)));
  const known = readState(folder, ROWS);
  const versionOf = (row: OverrideRow, id: string) => known[keyOf(row)] || lastGraded.get(id) || current.get(id) || '';

  const outdated = rows.filter((row) => {
    const { id, target } = row;
    // A choice of file and a new deadline are meant to outlast the work that was there.
    if (id === null || target.kind === 'file' || target.kind === 'due' || !current.get(id)) return false;
    return versionOf(row, id) !== current.get(id);
  });
  const warnings = outdated.map(
    ({ place, id }) =>
      `${place}: This row was made for an earlier version of the submission of ${quote(id ?? '')}. It still applies: remove it, or edit it to confirm it.`,
  );
  const save = (out: OutFolder) => {
    const versions = rows.flatMap((row) => (row.id === null ? [] : [[keyOf(row), versionOf(row, row.id)]]));
    out.writeState(ROWS, Object.fromEntries(versions));
    out.writeState(SUBMISSIONS, Object.fromEntries(current));
  };
  return { rows: outdated, warnings, save };
}

/** Ties these rows to the submission that was last graded, as editing them would. */
export function confirmRows(folder: string, rows: readonly OverrideRow[]): void {
  const confirmed = new Set(rows.map(keyOf));
  const others = Object.entries(readState(folder, ROWS)).filter(([key]) => !confirmed.has(key));
  writeAtomically(statePath(folder, ROWS), JSON.stringify(Object.fromEntries(others)));
}

function keyOf({ id, target, value, comment }: OverrideRow): string {
  return hashValue([id, target, value, comment]);
}
