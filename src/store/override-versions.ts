import { hashValue } from '../base/hash.ts';
import { quote } from '../base/visible.ts';
import type { OverrideRow } from '../results/overrides.ts';
import type { Result } from '../results/types.ts';
import { type OutFolder, readState } from './out-folder.ts';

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
): { warnings: string[]; save(out: OutFolder): void } {
  const current = new Map(results.map(({ submission }) => [submission?.id ?? '', submission?.hash ?? '']));
  const lastGraded = new Map(Object.entries(readState(folder, SUBMISSIONS)));
  const known = readState(folder, ROWS);
  const keyOf = ({ id, target, value, comment }: OverrideRow) => hashValue([id, target, value, comment]);
  const versionOf = (row: OverrideRow, id: string) => known[keyOf(row)] || lastGraded.get(id) || current.get(id) || '';

  const warnings = rows.flatMap((row) => {
    const { place, id, target } = row;
    // A choice of file and a new deadline are meant to outlast the work that was there.
    if (id === null || target.kind === 'file' || target.kind === 'due' || !current.get(id)) return [];
    return versionOf(row, id) === current.get(id)
      ? []
      : `${place}: This row was made for an earlier version of the submission of ${quote(id)}. It still applies: remove it, or edit it to confirm it.`;
  });
  const save = (out: OutFolder) => {
    const versions = rows.flatMap((row) => (row.id === null ? [] : [[keyOf(row), versionOf(row, row.id)]]));
    out.writeState(ROWS, Object.fromEntries(versions));
    out.writeState(SUBMISSIONS, Object.fromEntries(current));
  };
  return { warnings, save };
}
