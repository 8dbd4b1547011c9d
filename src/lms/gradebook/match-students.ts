// Pairs graded students with a gradebook's rows. A grade in the wrong row is worse than none, so doubt pairs nobody.

import { looseId } from '../../base/csv/cells.ts';
import { groupBy, groupByEach } from '../../base/group-by.ts';
import type { Student } from '../download/layout.ts';
import { systemOf } from '../systems/index.ts';
import type { System } from '../systems/system.ts';
import { AMBIGUOUS, type Found, type GradebookFormat, nameIn, Sheet } from './format.ts';
import { spellings } from './names.ts';

/** Each student's rows. `layout` is that of the download in which they were found, and says what their id means. */
export function matchStudents<Graded extends Student & { layout: string }>(
  students: readonly Graded[],
  format: GradebookFormat,
  whole: Sheet,
): Map<Graded, Found> {
  const rows = whole.rows.filter((row) => format.isStudent(row, whole));
  const sheet = new Sheet(whole.header, rows);
  const found = new Map<Graded, Found>();
  for (const [source, alike] of groupBy(students, ({ layout }) => systemOf(layout))) {
    const asDownloaded = alike.map((each) => ({ ...each, ...each.inDownload }));
    const own = source.gradebook === format ? format.findOwn?.(asDownloaded, sheet) : undefined;
    const others =
      !own || alike.some(({ inDownload }) => inDownload) ? findByIdOrName(alike, source, format, sheet) : [];
    // A roster may know someone whose id in the download is not the gradebook's.
    const isByRoster = (index: number) =>
      alike[index]?.inDownload && others[index]?.by === 'id' && others[index].rows.length > 0;
    const answers =
      own?.map((each, index) => (each.rows.length === 0 && isByRoster(index) ? others[index] : each)) ?? others;
    for (const [index, student] of alike.entries()) found.set(student, answers[index] ?? { rows: [], by: 'id' });
  }
  // Students of different downloads can claim one row too.
  const claimants = groupByEach([...found.values()], (each) => each.rows);
  for (const [student, each] of found) {
    const rivals = each.rows.flatMap((row) => claimants.get(row) ?? []).filter((other) => other !== each);
    const isContested = rivals.some((other) => each.by === 'name' || other.by !== 'name');
    const isSeveral = each.rows.length > 1 && each.by !== 'group';
    if (isContested || isSeveral) found.set(student, { rows: [], by: each.by, reason: AMBIGUOUS });
  }
  return found;
}

function findByIdOrName(students: readonly Student[], source: System, format: GradebookFormat, sheet: Sheet): Found[] {
  const idColumns = format.schoolIdColumns(sheet);
  const index = (keysOf: (row: string[]) => string[]) => groupByEach(sheet.rows, (row) => keysOf(row).filter(Boolean));
  const bySchoolId = index((row) => idColumns.flatMap((column) => formsOfId(row[column] ?? '', format)));
  const byOwnId = index((row) => (source.isNamedByHand ? [looseId(format.ownId?.(row, sheet) ?? '')] : []));
  const byName = index((row) => spellings(nameIn(row, format, sheet)));
  const hasSchoolIds = source.ids !== 'own';
  // Within one LMS, an id that is not in the gradebook is somebody who is not in it, whatever their name.
  const namesCount = !(hasSchoolIds && source.gradebook === format);

  return students.map(({ id, name, aliases = [] }) => {
    const schoolIds = hasSchoolIds ? [id, ...aliases] : aliases;
    const withSchoolId = schoolIds.flatMap((each) => bySchoolId.get(looseId(each)) ?? []);
    const withId = [...(byOwnId.get(looseId(id)) ?? []), ...withSchoolId];
    if (withId.length > 0 || !namesCount) {
      return { rows: [...new Set(withId)], by: 'id' };
    }
    const withName = spellings(name).flatMap((spelling) => byName.get(spelling) ?? []);
    return { rows: [...new Set(withName)], by: 'name' };
  });
}

/** An email address also stands for the username in it. */
function formsOfId(cell: string, { idPrefix }: GradebookFormat): string[] {
  const forms = [cell, ...(/^([^@]+)@/.exec(cell)?.slice(1) ?? [])];
  return forms.map((id) => looseId(id.replace(idPrefix ?? '', '')));
}
