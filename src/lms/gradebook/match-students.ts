// Pairs graded students with a gradebook's rows. A grade in the wrong row is worse than none, so doubt pairs nobody.

import { groupBy, groupByEach } from '../../base/group-by.ts';
import { byIds, byNames, bySchoolIds } from '../directory.ts';
import type { Student } from '../download/layout.ts';
import { systemOf } from '../systems/index.ts';
import type { System } from '../systems/system.ts';
import { ambiguous, type Found, type GradebookFormat, nameIn, Sheet, schoolIdsIn } from './format.ts';

/** Each student's rows. */
export function matchStudents<Graded extends Student>(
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
    if (isContested || isSeveral) found.set(student, ambiguous(each.by, 'student'));
  }
  return found;
}

function findByIdOrName(students: readonly Student[], source: System, format: GradebookFormat, sheet: Sheet): Found[] {
  const withSchoolId = bySchoolIds(sheet.rows, (row) => schoolIdsIn(row, format, sheet));
  const withOwnId = byIds(sheet.rows, (row) => (source.isNamedByHand ? [format.ownId?.(row, sheet) ?? ''] : []));
  const withName = byNames(sheet.rows, (row) => nameIn(row, format, sheet));
  const hasSchoolIds = source.ids !== 'own';
  // Within one LMS, an id that is not in the gradebook is somebody who is not in it, whatever their name.
  const namesCount = !(hasSchoolIds && source.gradebook === format);

  return students.map(({ id, name, aliases = [] }) => {
    const rows = [...new Set([...withOwnId(id), ...withSchoolId(...(hasSchoolIds ? [id] : []), ...aliases)])];
    return rows.length > 0 || !namesCount ? { rows, by: 'id' } : { rows: withName(name), by: 'name' };
  });
}
