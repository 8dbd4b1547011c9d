import { dirname, join } from 'node:path';
import { displayPath } from '../base/paths.ts';
import { UserError } from '../base/user-error.ts';
import { type Filled, type FillOptions, fillGradebook, type Grade } from '../lms/gradebook/fill.ts';
import { applyOverrides, chosenFiles } from '../results/overrides.ts';
import { fullMarks, outOf, partsOf } from '../results/score.ts';
import type { Result } from '../results/types.ts';
import { OVERRIDES_FILE, readOverrides } from '../store/overrides-file.ts';
import { readResults, resultsFile } from '../store/results-file.ts';

/** The gradebook with the results that `grade` left in `folder` filled in. */
export function exportGrades(
  folder: string,
  gradebook: string,
  options: Pick<FillOptions, 'column' | 'scale'>,
): Filled {
  const { results, specs, download } = readResults(folder);
  refuseUnapplied(join(dirname(resultsFile(folder)), OVERRIDES_FILE), results);
  if (results.length === 0) throw new UserError(`${displayPath(folder)} holds no results. Run \`nim grade\` first.`);
  const maxScore = fullMarks(results);
  const grades = results.flatMap((result): Grade[] => {
    const isExcused = result.override?.excused || (result.maxScore === 0 && maxScore > 0);
    return result.submission ? [{ ...result.submission, points: isExcused ? 'excused' : outOf(maxScore, result) }] : [];
  });
  return fillGradebook(gradebook, grades, {
    ...options,
    assignment: specs[0]?.name ?? '',
    maxScore,
    layout: download?.layout ?? 'plain',
  });
}

/** Grades that the teacher has since corrected must not be uploaded. */
function refuseUnapplied(path: string, results: Result[]): void {
  const students = results.flatMap(({ submission }) => submission ?? []);
  const rows = readOverrides(
    path,
    students,
    results
      .slice(0, 1)
      .flatMap(partsOf)
      .map(({ name }) => name),
  );
  const changed = results.some((result) => {
    const own = rows.filter(({ id }) => id === result.submission?.id);
    const now = applyOverrides(result, own);
    return (
      now.score !== result.score ||
      now.maxScore !== result.maxScore ||
      chosenFiles(own).join() !== (result.submission?.chosen ?? []).join()
    );
  });
  if (changed) {
    throw new UserError(
      `${displayPath(path)} has changed since the class was graded. Run the same \`nim grade\` again, which is quick, and then export.`,
    );
  }
}
