import { textOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import type { ExportedFeedback } from '../../export/feedback.ts';
import type { Filled } from '../../lms/gradebook/fill.ts';
import { studentInWords } from '../../report/facts.ts';

/** What `nim export` did to a gradebook, which is now at `out`. */
export function filledReport(exported: Filled, out: string): string {
  const { lms, column, filled, commented, keptComments } = exported;
  const { byName, groups, loneMembers, capped, replaced, unplaced, unmatchedRows } = exported;
  const comments = commented > 0 ? `, with ${plural(commented, 'comment')}` : '';
  const next = filled > 0 ? `Upload ${out} to ${lms}.` : 'There is nothing to upload yet.';
  const lines = [
    `Entered ${plural(filled, 'grade')} under "${column}"${comments}. ${next}`,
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
    ...section('These have a comment already, which was left as it is:', keptComments.map(studentInWords)),
    ...section(
      'Not entered:',
      unplaced.map(({ grade, reason }) => `${studentInWords(grade)}: ${reason}`),
    ),
    ...section('In the gradebook with no result, and left as they were:', unmatchedRows),
  ];
  return textOf(lines.map(visible));
}

export function feedbackReport({ lms, steps, count, misnamed, leftOut }: ExportedFeedback, out: string): string {
  const lines = [
    `Wrote ${plural(count, 'file')} of feedback. Upload ${out} to ${lms}.`,
    ...steps.map((step) => `  ${step}`),
    ...section(
      'These get plain text under the name of their own file, and must open it in a text editor:',
      misnamed.map(({ student, name }) => `${studentInWords(student)}: ${name}`),
    ),
    ...section(
      'Left out:',
      leftOut.map(({ student, reason }) => `${studentInWords(student)}: ${reason}`),
    ),
  ];
  return textOf(lines.map(visible));
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? ['', title, ...items.map((item) => `  ${item}`)] : [];
}
