// Pairs graded students with a gradebook's rows. A grade in the wrong row is worse than none, so doubt pairs nobody.

import { looseId } from '../../base/csv/cells.ts';
import { rotations } from '../../base/words.ts';
import type { Student } from '../download/layout.ts';
import { SYSTEMS } from '../systems/index.ts';
import type { System } from '../systems/system.ts';
import type { GradebookFormat, Sheet } from './format.ts';

export type Match = { row: string[]; byName: boolean } | 'none' | 'ambiguous';

/** One match a student, in order. `layout` is that of the download in which the students were found. */
export function matchStudents(
  students: readonly Student[],
  layout: string,
  system: System,
  format: GradebookFormat,
  sheet: Sheet,
): Match[] {
  const rows = sheet.rows.filter((row) => format.isStudent(row, sheet));
  const cellsOf = (row: string[], columns: RegExp) =>
    row.filter((cell, index) => cell !== '' && columns.test(sheet.header[index] ?? ''));
  const source = Object.entries(SYSTEMS).find(([name]) => name === layout)?.[1];
  const sameLms = source === system;
  const byId = index(rows, (row) => {
    const own = format.ownId && (sameLms || layout === 'plain') ? [format.ownId(row, sheet)] : [];
    const school =
      source?.ids === 'own'
        ? []
        : cellsOf(row, format.schoolIds).flatMap((cell) => [cell, ...(/^([^@]+)@/.exec(cell)?.slice(1) ?? [])]);
    return [...own, ...school].map((id) => looseId(id.replace(/^#/, '')));
  });
  const byName = index(rows, (row) => spellings(cellsOf(row, format.nameParts).join(' ')));
  // Within one LMS, an id that is not in the gradebook is somebody who is not in it, whatever their name.
  const namesCount = !(sameLms && layout !== 'd2l');

  const found = students.map(({ id, name, aliases = [] }) => {
    const withId = [id, ...aliases].flatMap((each) => byId.get(looseId(each)) ?? []);
    const withName =
      withId.length === 0 && namesCount ? spellings(name).flatMap((spelling) => byName.get(spelling) ?? []) : [];
    return { rows: [...new Set([...withId, ...withName])], byName: withId.length === 0 };
  });
  const claimants = new Map<string[], typeof found>();
  for (const each of found) for (const row of each.rows) claimants.set(row, [...(claimants.get(row) ?? []), each]);
  return found.map((each) => {
    const [row, another] = each.rows;
    if (!row) return 'none';
    const contested = claimants.get(row)?.some((other) => other !== each && (each.byName || !other.byName));
    return another || contested ? 'ambiguous' : { row, byName: each.byName };
  });
}

function index(rows: string[][], keysOf: (row: string[]) => string[]): Map<string, string[][]> {
  const map = new Map<string, string[][]>();
  for (const row of rows) for (const key of keysOf(row)) if (key !== '') map.set(key, [...(map.get(key) ?? []), row]);
  return map;
}

/** A name's letters from each of its parts on, so that "Last, First", "First Last" and Canvas's "lastfirst" all meet. */
function spellings(name: string): string[] {
  const parts =
    name
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return rotations(parts);
}
