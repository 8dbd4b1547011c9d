// The results of `nim grade`, for a terminal.

import stringWidth from 'string-width';
import { textOf } from '../../base/text/transcript.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { firstFew, plural } from '../../base/text/words.ts';
import { classScores, countPassing, fullMarks, meanOf } from '../../results/class.ts';
import { awaitsTeacher, isDoubtful, isLatenessOpen } from '../../results/state.ts';
import type { Result, Results } from '../../results/types.ts';
import { latenessInWords, notesInBrief, scoreInWords, signOf, studentInWords } from '../facts.ts';
import { latenessNote, reviewNotes, whyNoTotal } from '../review-notes.ts';
import { padded } from './columns.ts';
import type { Paint } from './style.ts';

const MAX_ROWS = 60;
const MAX_LISTED = 15;
const MAX_IDS = 5;

export function classSummary({ results, download }: Results, paint: Paint): string {
  const scores = classScores(results);
  const mean = scores.length > 0 ? ` Mean ${meanOf(scores).toFixed(1)} of ${fullMarks(results)}.` : '';
  const waiting = results.filter(awaitsTeacher);
  const flagged = results.filter((result) => !awaitsTeacher(result) && reviewNotes(result).length > 0).length;
  const sections = [
    results.length <= MAX_ROWS ? studentTable(results, paint) : [],
    caseTable(results, paint),
    listed(paint('yellow', `${plural(waiting.length, 'total awaits', 'totals await')} you:`), byReason(waiting)),
    listed(
      paint('yellow', 'Scored as missing, so have a look:'),
      results.filter(scoredAsMissing).map((result) => `${result.submission?.id}: ${reviewNotes(result)[0]}`),
    ),
    listed(
      paint('yellow', "Lost points for a cause that may not be their program's logic:"),
      results.filter(hasOpenDoubt).map(({ submission, doubts }) => `${submission?.id}: ${doubts?.[0]}`),
    ),
    listed(
      'Late work:',
      results.flatMap((result) =>
        result.lateness
          ? `${result.submission?.id}: ${isLatenessOpen(result) ? latenessNote(result) : latenessInWords(result)}`
          : [],
      ),
    ),
    listed(paint('yellow', "Not graded, as they are no student's:"), download?.unassigned ?? []),
    [
      `Graded ${plural(results.length, 'submission')} (${download?.layout} layout).${mean}${flagged > 0 ? ` ${flagged} flagged for review.` : ''}`,
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map(textOf)
    .join('\n');
}

/** A manual check keeps a whole class waiting, which needs only one line. */
function byReason(waiting: Result[]): string[] {
  const ids = new Map<string, string[]>();
  for (const result of waiting) {
    const reason = whyNoTotal(result);
    ids.set(reason, [...(ids.get(reason) ?? []), result.submission?.id ?? '']);
  }
  return [...ids].map(([reason, all]) => `${firstFew(all, MAX_IDS).join(', ')}: ${reason}`);
}

function hasOpenDoubt(result: Result): boolean {
  const [doubt] = result.doubts ?? [];
  if (doubt === undefined) return false;
  return awaitsTeacher(result) ? reviewNotes(result).includes(doubt) : isDoubtful(result);
}

function scoredAsMissing(result: Result): boolean {
  return isDoubtful(result) && result.cases[0]?.verdict === 'missing-file';
}

function studentTable(results: Result[], paint: Paint): string[] {
  const rows = results.map((result) => {
    const { id = '', name = '' } = result.submission ?? {};
    return [
      visible(shorten(studentInWords({ id, name }), 30)),
      scoreInWords(result),
      result.cases.map(signOf).join(''),
      notesInBrief(result).join(', '),
    ];
  });
  return table(['Student', 'Score', 'Cases', 'Notes'], rows, paint);
}

function caseTable(results: Result[], paint: Paint): string[] {
  const rows = (results[0]?.cases ?? []).map(({ name }) => {
    const passed = countPassing(results, name);
    return [visible(name), `${passed} of ${results.length}`];
  });
  return table(['Case', 'Passed'], rows, paint);
}

function table(header: string[], rows: string[][], paint: Paint): string[] {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => stringWidth(row[column] ?? ''))));
  const line = (row: string[]) =>
    row
      .map((cell, column) => padded(cell, widths[column] ?? 0))
      .join('  ')
      .trimEnd();
  return [
    paint('bold', line(header)),
    ...rows.map((row) =>
      line(row)
        .replace(/✓+/g, (signs) => paint('green', signs))
        .replace(/✗+/g, (signs) => paint('red', signs)),
    ),
  ];
}

function listed(title: string, items: string[]): string[] {
  const shown = firstFew(items, MAX_LISTED, (count) => `and ${count} more, in the reports`);
  return items.length > 0 ? [title, ...shown.map((item) => `  ${visible(item)}`)] : [];
}
