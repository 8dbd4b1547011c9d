import type { ColumnOptions } from '../lms/gradebook/column.ts';
import { type Filled, fillGradebook, type Grade } from '../lms/gradebook/fill.ts';
import { feedbackSummary } from '../report/feedback-text.ts';
import { fullMarks, outOf } from '../results/class.ts';
import { awaitsTeacher } from '../results/state.ts';
import { finalResults, whyLeftOut } from './final-results.ts';

/** The gradebook with the results in `folder` filled in. */
export async function exportGrades(
  folder: string,
  gradebook: string,
  options: Pick<ColumnOptions, 'column' | 'scale'> & { out: string },
): Promise<Filled> {
  const { results: all, graded } = await finalResults(folder, gradebook);
  const maxScore = fullMarks(all.results);
  const grades = all.results.flatMap((result): Grade | [] => {
    const { submission, lateness } = result;
    if (!submission) return [];
    const points = awaitsTeacher(result) ? { reason: whyLeftOut(result) } : (outOf(maxScore, result) ?? 'excused');
    const isPenaltyUnconfirmed = lateness?.unconfirmed === true;
    const isLetOff = submission.late && lateness?.periods === 0 && !lateness.leftToLms;
    const comment = feedbackSummary(result, all);
    return { ...submission, layout: submission.layout ?? 'plain', points, isPenaltyUnconfirmed, isLetOff, comment };
  });
  return fillGradebook(gradebook, grades, { ...options, assignment: graded.spec.name, maxScore });
}
