import { join } from 'node:path';
import { typedLine } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import type { ColumnOptions } from '../lms/gradebook/column.ts';
import { type Filled, type Grade, openToFill } from '../lms/gradebook/fill.ts';
import { feedbackSummary } from '../report/feedback-text.ts';
import { fullMarks, outOf } from '../results/class.ts';
import { awaitsTeacher } from '../results/state.ts';
import type { Results } from '../results/types.ts';
import type { CourseFolder } from '../store/course.ts';
import { finalCourse, finalResults, whyLeftOut } from './final-results.ts';

type Options = Pick<ColumnOptions, 'column' | 'scale'> & { out: string };

/** The gradebook with the results in `folder` filled in. */
export async function exportGrades(
  folder: string,
  gradebook: string,
  options: Options,
): Promise<Filled & { bytes: Buffer }> {
  const { results } = await finalResults(folder, gradebook);
  const { fill, bytes } = openToFill(gradebook, options.out);
  return { ...fill(gradesOf(results), { ...options, ...assignmentOf(results) }), bytes: bytes() };
}

/** The gradebook with a column filled for each assignment that is graded. One that cannot be has a `problem`. */
export async function exportCourse(folder: CourseFolder, gradebook: string, { column, scale, out }: Options) {
  const { fill, bytes, isOfOneAssignment, lms } = openToFill(gradebook, out);
  if (column !== undefined || isOfOneAssignment) {
    const cause = isOfOneAssignment ? `This worksheet of ${lms}'s is` : '--column is';
    const [first] = folder.record().assignments;
    throw new UserError(
      `${cause} for one assignment. Name its folder, as in: --results ${typedLine([join(folder.path, first?.folder ?? '')])}`,
    );
  }
  const { assignments } = await finalCourse(folder);
  const columns = assignments.flatMap(
    ({ name, results, problem }): { name: string; filled?: Filled; problem?: string; cause?: UserError }[] => {
      if (problem || !results) return problem ? [{ name, problem }] : [];
      try {
        return [{ name, filled: fill(gradesOf(results), { ...assignmentOf(results), scale, isOneOfMany: true }) }];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return [{ name, problem: error.message, cause: error }];
      }
    },
  );
  return { lms, columns, bytes: bytes() };
}

function assignmentOf({ specs, results }: Results): ColumnOptions {
  return { assignment: specs[0]?.name ?? '', maxScore: fullMarks(results) };
}

function gradesOf(all: Results): Grade[] {
  const maxScore = fullMarks(all.results);
  return all.results.flatMap((result): Grade | [] => {
    const { submission, lateness } = result;
    if (!submission) return [];
    const points = awaitsTeacher(result) ? { reason: whyLeftOut(result) } : (outOf(maxScore, result) ?? 'excused');
    const isPenaltyUnconfirmed = lateness?.unconfirmed === true;
    const isLetOff = submission.late && !submission.submittedAt && lateness?.periods === 0 && !lateness.leftToLms;
    const comment = feedbackSummary(result, all);
    return { ...submission, points, isPenaltyUnconfirmed, isLetOff, comment };
  });
}

/** Every result was entered, and the LMS will take it. */
export function isWhole({ unplaced, remarks }: Filled): boolean {
  return unplaced.length === 0 && !remarks.some(({ kind }) => kind === 'doubtful');
}
