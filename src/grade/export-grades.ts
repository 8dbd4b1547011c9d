import { dirname, join } from 'node:path';
import { displayPath } from '../base/files.ts';
import { UserError } from '../base/user-error.ts';
import { type Filled, type FillOptions, fillGradebook, type Grade } from '../lms/gradebook.ts';
import { applyOverrides, chosenFiles } from './overrides.ts';
import { OVERRIDES_FILE, readOverrides } from './overrides-file.ts';
import type { Result } from './result.ts';
import { readResults, resultsFile } from './stored-results.ts';

/** The gradebook with the results that `grade` left in `folder` filled in. */
export function exportGrades(
  folder: string,
  gradebook: string,
  options: Pick<FillOptions, 'column' | 'scale'>,
): Filled {
  const { results, specs, download } = readResults(folder);
  refuseUnapplied(join(dirname(resultsFile(folder)), OVERRIDES_FILE), results);
  const maxScore = applyOverrides(
    results[0] ?? fail(`${displayPath(folder)} holds no results. Run \`nim grade\` first.`),
    [],
  ).maxScore;
  const grades = results.flatMap(({ submission, score, maxScore: own, override }): Grade[] => {
    // Someone excused from a part has a total out of less, and keeps their share of the whole.
    const points =
      override?.excused || (own === 0 && maxScore > 0) ? 'excused' : score && (score * maxScore) / (own || 1);
    return submission ? [{ ...submission, points }] : [];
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
    [...(results[0]?.cases ?? []), ...(results[0]?.checks ?? [])].map(({ name }) => name),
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
  if (changed)
    fail(
      `${displayPath(path)} has changed since the class was graded. Run the same \`nim grade\` again, which is quick, and then export.`,
    );
}

function fail(message: string): never {
  throw new UserError(message);
}
