import { textOf } from '../base/text/transcript.ts';
import { visible } from '../base/text/visible.ts';
import { plural } from '../base/text/words.ts';
import type { Filled, Grade, Remark } from '../lms/gradebook/fill.ts';
import { studentInWords } from '../report/facts.ts';
import type { ExportedFeedback } from './feedback.ts';
import type { exportCourse } from './gradebook.ts';

/** What `nim export` did to a gradebook, which is now at `out`. */
export function filledReport(exported: Filled, out: string): string {
  const { lms, steps, filled, unmatchedRows } = exported;
  const lines = [
    `${entered(exported)} ${nextStep(filled, lms, out)}`,
    ...(filled > 0 ? steps.map((step) => `  ${step}`) : []),
    ...remarksOn(exported),
    ...section('In the gradebook with no result, and left as they were:', unmatchedRows),
  ];
  return textOf(lines.map(visible));
}

export function courseReport({ lms, columns }: Awaited<ReturnType<typeof exportCourse>>, out: string): string {
  const lines = columns.flatMap(({ name, filled, problem = '' }) => {
    if (!filled) return [`${name}: Nothing was entered. ${problem}`.split('\n'), ''].flat();
    const { length } = filled.unmatchedRows;
    const without = length > 0 ? ` ${plural(length, 'row has', 'rows have')} no result, and stayed the same.` : '';
    const remarks = remarksOn(filled).flatMap((line) => (line ? `  ${line}` : []));
    return [`${name}: ${entered(filled)}${without}`, ...remarks];
  });
  const count = columns.reduce((sum, { filled }) => sum + (filled?.filled ?? 0), 0);
  return textOf([...lines, nextStep(count, lms, out)].map(visible));
}

function entered({ column, filled, commented }: Filled): string {
  return `Entered ${plural(filled, 'grade')} under "${column}"${commented > 0 ? `, with ${plural(commented, 'comment')}` : ''}.`;
}

function nextStep(count: number, lms: string, out: string): string {
  return count > 0 ? `Upload ${out} to ${lms}.` : 'There is nothing to upload yet.';
}

function remarksOn({ lms, remarks, unplaced }: Filled): string[] {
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
  return [
    ...Object.entries(titles).flatMap(([kind, title]) => section(title, remarksOf(kind))),
    ...section('Not entered:', notEntered),
  ];
}

export function feedbackReport({ bytes, lms, steps, count, misnamed, leftOut }: ExportedFeedback, out: string): string {
  const next = lms ? `. Upload ${out} to ${lms}.` : ` to ${out}, for you to hand out.`;
  const lines = [
    bytes ? `Wrote ${plural(count, 'file')} of feedback${next}` : 'Wrote nothing.',
    ...(bytes ? steps.map((step) => `  ${step}`) : []),
    ...section('These get plain text under the name of their own file, and must open it in a text editor:', misnamed),
    ...section('Left out:', leftOut),
  ];
  return textOf(lines.map(visible));
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? ['', title, ...items.map((item) => `  ${item}`)] : [];
}
