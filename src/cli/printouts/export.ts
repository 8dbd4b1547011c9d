import { textOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import type { ExportedFeedback } from '../../export/feedback.ts';
import type { Filled, Grade, Remark } from '../../lms/gradebook/fill.ts';
import { studentInWords } from '../../report/facts.ts';

/** What `nim export` did to a gradebook, which is now at `out`. */
export function filledReport(exported: Filled, out: string): string {
  const { lms, steps, column, filled, commented, remarks, unplaced, unmatchedRows } = exported;
  const comments = commented > 0 ? `, with ${plural(commented, 'comment')}` : '';
  const next = filled > 0 ? `Upload ${out} to ${lms}.` : 'There is nothing to upload yet.';
  const titles: Record<Remark['kind'], string> = {
    doubtful: `Written, but ${lms} may skip these:`,
    stale: `Changed since the last export from this same file. If that was uploaded, ${lms} skips these:`,
    'let-off': `You let these off, but ${lms} marks them late. If its own late policy is on, change their status there:`,
    name: 'Entered by name, as the ids cannot be compared:',
    group: 'Entered for each member of a group:',
    member: `These may be groups. ${lms} gives one member's grade to the whole group, unless the assignment grades each student individually:`,
    capped: `Over the maximum, to which ${lms} cuts a grade unless the item may exceed it:`,
    replaced: 'In place of another grade:',
    'kept-comment': 'These have a comment already, which was left as it is:',
  };
  const about = (grade: Grade, detail?: string) => studentInWords(grade) + (detail === undefined ? '' : `: ${detail}`);
  const remarksOf = (kind: string) =>
    remarks.filter((each) => each.kind === kind).map(({ grade, detail }) => about(grade, detail));
  const notEntered = unplaced.map(({ grade, reason }) => about(grade, reason));
  const lines = [
    `Entered ${plural(filled, 'grade')} under "${column}"${comments}. ${next}`,
    ...(filled > 0 ? steps.map((step) => `  ${step}`) : []),
    ...Object.entries(titles).flatMap(([kind, title]) => section(title, remarksOf(kind))),
    ...section('Not entered:', notEntered),
    ...section('In the gradebook with no result, and left as they were:', unmatchedRows),
  ];
  return textOf(lines.map(visible));
}

export function feedbackReport({ lms, steps, count, misnamed, leftOut }: ExportedFeedback, out: string): string {
  const lines = [
    `Wrote ${plural(count, 'file')} of feedback. Upload ${out} to ${lms}.`,
    ...steps.map((step) => `  ${step}`),
    ...section('These get plain text under the name of their own file, and must open it in a text editor:', misnamed),
    ...section('Left out:', leftOut),
  ];
  return textOf(lines.map(visible));
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? ['', title, ...items.map((item) => `  ${item}`)] : [];
}
