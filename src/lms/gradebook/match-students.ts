// Pairs graded students with a gradebook's rows. A grade in the wrong row is worse than none, so doubt pairs nobody.

import { looseId } from '../../base/csv/cells.ts';
import { groupByEach } from '../../base/group-by.ts';
import type { Student } from '../download/layout.ts';
import { systemOf } from '../systems/index.ts';
import { AMBIGUOUS, type Found, type GradebookFormat, nameIn, type Sheet } from './format.ts';
import { spellings } from './names.ts';

/** One answer a student, in order. `layout` is that of the download in which the students were found. */
export function matchStudents(
  students: readonly Student[],
  layout: string,
  format: GradebookFormat,
  { header, rows }: Sheet,
): Found[] {
  const sheet = { header, rows: rows.filter((row) => format.isStudent(row, { header, rows })) };
  const own = systemOf(layout).gradebook === format ? format.findOwn?.(students, sheet) : undefined;
  const found = own ?? findByIdOrName(students, layout, format, sheet);
  const claimants = groupByEach(found, (each) => each.rows);
  return found.map((each) => {
    const rivals = each.rows.flatMap((row) => claimants.get(row) ?? []).filter((other) => other !== each);
    const isContested = rivals.some((other) => each.by === 'name' || other.by !== 'name');
    const isSeveral = each.rows.length > 1 && each.by !== 'group';
    return isContested || isSeveral ? { rows: [], by: each.by, reason: AMBIGUOUS } : each;
  });
}

function findByIdOrName(students: readonly Student[], layout: string, format: GradebookFormat, sheet: Sheet): Found[] {
  const source = systemOf(layout);
  const idColumns = format.schoolIdColumns(sheet);
  const index = (keysOf: (row: string[]) => string[]) => groupByEach(sheet.rows, (row) => keysOf(row).filter(Boolean));
  const bySchoolId = index((row) => idColumns.flatMap((column) => formsOfId(row[column] ?? '')));
  const byOwnId = index((row) => (layout === 'plain' ? [looseId(format.ownId?.(row, sheet) ?? '')] : []));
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

/** An email address also stands for the username in it. D2L puts `#` before ids. */
function formsOfId(cell: string): string[] {
  const forms = [cell, ...(/^([^@]+)@/.exec(cell)?.slice(1) ?? [])];
  return forms.map((id) => looseId(id.replace(/^#/, '')));
}
