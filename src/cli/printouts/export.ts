import { visible } from '../../base/visible.ts';
import { plural } from '../../base/words.ts';
import type { Filled } from '../../lms/gradebook/fill.ts';
import { studentInWords } from '../../report/facts.ts';

/** What `nim export` did to a gradebook, which is now at `out`. */
export function filledReport(
  { lms, column, filled, byName, groups, loneMembers, capped, replaced, unplaced, unmatchedRows }: Filled,
  out: string,
): string {
  const section = (title: string, items: string[]) =>
    items.length > 0 ? ['', title, ...items.map((item) => `  ${item}`)] : [];
  const lines = [
    `Entered ${plural(filled, 'grade')} under "${column}". Upload ${out} to ${lms}.`,
    ...section('Entered by name, as the ids cannot be compared:', byName.map(studentInWords)),
    ...section(
      'Entered for each member of a group:',
      groups.map(({ grade, members }) => `${studentInWords(grade)}: ${members.join('; ')}`),
    ),
    ...section(
      `These may be groups, of which ${lms}'s download gives only one member. Enter the grades of the others by hand:`,
      loneMembers.map(({ grade, member }) => `${studentInWords(grade)}: entered for ${member}`),
    ),
    ...section(
      `Over the maximum, to which ${lms} cuts a grade unless the item may exceed it:`,
      capped.map(studentInWords),
    ),
    ...section(
      'In place of another grade:',
      replaced.map(({ grade, before, after }) => `${studentInWords(grade)}: ${before} becomes ${after}`),
    ),
    ...section(
      'Not entered:',
      unplaced.map(({ grade, reason }) => `${studentInWords(grade)}: ${reason}`),
    ),
    ...section('In the gradebook with no result, and left as they were:', unmatchedRows),
  ];
  return `${lines.map(visible).join('\n')}\n`;
}
