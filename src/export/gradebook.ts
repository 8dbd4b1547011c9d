import type { ColumnOptions } from '../lms/gradebook/column.ts';
import { type Filled, fillGradebook, type Grade } from '../lms/gradebook/fill.ts';
import { feedbackSummary } from '../report/feedback-text.ts';
import { latenessNote } from '../report/review-notes.ts';
import { fullMarks, outOf } from '../results/class.ts';
import { isDoubtful, isLatenessOpen } from '../results/state.ts';
import type { Result } from '../results/types.ts';
import { finalResults } from './final-results.ts';

export interface ExportedGrades extends Filled {
  /** Entered, though the teacher was asked to look at them and has not. */
  doubtful: { grade: Grade; cause: string }[];
  warnings: string[];
}

/** The gradebook with the results in `folder` filled in. */
export function exportGrades(
  folder: string,
  gradebook: string,
  options: Pick<ColumnOptions, 'column' | 'scale'>,
): ExportedGrades {
  const { results: all, warnings } = finalResults(folder);
  const { results, specs, download } = all;
  const maxScore = fullMarks(results);
  const resultOf = new Map<Grade, Result>();
  for (const result of results) {
    if (!result.submission) continue;
    const isExcused = result.override?.excused || (result.maxScore === 0 && maxScore > 0);
    const points = isExcused ? 'excused' : (outOf(maxScore, result) ?? { reason: 'the total awaits you' });
    const grade = { ...result.submission, layout: download?.layout ?? 'plain', isPenaltyUnconfirmed: false };
    resultOf.set({ ...grade, points, comment: feedbackSummary(result, all) }, result);
  }
  const filled = fillGradebook(gradebook, [...resultOf.keys()], {
    ...options,
    assignment: specs[0]?.name ?? '',
    maxScore,
  });
  const doubtful = filled.entered.flatMap((grade) =>
    doubtsAbout(resultOf.get(grade)).map((cause) => ({ grade, cause })),
  );
  return { ...filled, doubtful, warnings };
}

function doubtsAbout(result: Result | undefined): string[] {
  if (!result) return [];
  return [
    ...(isDoubtful(result) ? result.review.slice(0, 1) : []),
    ...(isLatenessOpen(result) ? [latenessNote(result)] : []),
  ];
}
