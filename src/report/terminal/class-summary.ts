// The results of `nim grade`, for a terminal.

import { groupByEach } from '../../base/group-by.ts';
import { textOf } from '../../base/text/transcript.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { firstFew, plural } from '../../base/text/words.ts';
import { holding, type Notice, noticeText, textsOn, unsettled } from '../../notices/notice.ts';
import { classScores, countPassing, fullMarks, idOf, meanOf } from '../../results/class.ts';
import { awaitsTeacher } from '../../results/state.ts';
import type { Result, Results } from '../../results/types.ts';
import { latenessInWords, notesInBrief, scoreInWords, signOf, studentInWords } from '../facts.ts';
import { listed, paragraphs, table } from './columns.ts';
import type { Paint } from './style.ts';

const MAX_ROWS = 60;
const MAX_IDS = 5;

export function classSummary({ results, download, absent = [] }: Results, paint: Paint): string {
  const scores = classScores(results);
  const mean = scores.length > 0 ? ` Mean ${meanOf(scores).toFixed(1)} of ${fullMarks(results)}.` : '';
  const waiting = results.filter(awaitsTeacher);
  const flagged = results.filter(
    (result) => !awaitsTeacher(result) && unsettled(result.notices).some(({ code }) => code === 'estimate'),
  ).length;
  const toReview = flagged > 0 ? ` ${flagged} flagged for review.` : '';
  const hasNoState = ({ state }: Notice) => !state;
  const whyWaiting = ({ notices }: Result) => holding(notices).map(noticeText);
  const whyMissing = ({ notices }: Result) => textsOn(notices.filter(hasNoState), 'no-file');
  const howLate = (result: Result) => [latenessInWords(result) ?? []].flat();
  const passes = (results[0]?.cases ?? []).map(({ name }) => [
    visible(name),
    `${countPassing(results, name)} of ${results.length}`,
  ]);
  const sections = [
    results.length <= MAX_ROWS ? table(['Student', 'Score', 'Cases', 'Notes'], results.map(studentRow), paint) : [],
    table(['Case', 'Passed'], passes, paint),
    listed(
      paint('yellow', `${plural(waiting.length, 'total awaits', 'totals await')} you:`),
      byReason(waiting, whyWaiting),
    ),
    listed('Scored as missing:', byReason(results, whyMissing)),
    listed('On the roster, and handed in nothing:', absent.map(studentInWords)),
    listed('Late work:', byReason(results, howLate)),
    listed(paint('yellow', "Not graded, as they are no student's:"), download?.unassigned ?? []),
    [`Graded ${plural(results.length, 'submission')} (${download?.layout} layout).${mean}${toReview}`],
  ];
  return textOf(paragraphs(sections));
}

/** A manual check keeps a whole class waiting, which needs only one line. */
function byReason(results: readonly Result[], reasonsOf: (result: Result) => string[]): string[] {
  return [...groupByEach(results, (result) => new Set(reasonsOf(result)))].map(
    ([reason, same]) => `${firstFew(same.map(idOf), MAX_IDS).join(', ')}: ${reason}`,
  );
}

function studentRow(result: Result): string[] {
  const student = visible(shorten(studentInWords(result.submission ?? { id: '', name: '' }), 30));
  return [student, scoreInWords(result), result.cases.map(signOf).join(''), notesInBrief(result).join(', ')];
}
