import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { specRecord } from '../replay/replay-spec.ts';
import { chosenFiles, type OverrideRow } from '../results/overrides.ts';
import { partNames } from '../results/score.ts';
import { RESULTS_FILE } from '../store/out-folder.ts';
import { hasDecisions, OVERRIDES_FILE, readOverrides } from '../store/overrides-file.ts';
import { readResults } from '../store/results-file.ts';
import { hasComments } from '../store/review/notes.ts';
import { isSameAssignment } from '../store/same-assignment.ts';
import type { Grader } from './grader.ts';
import { forEachSubmission } from './open-class.ts';
import { openSubmission } from './open-submission.ts';

/** The rows of the folder's overrides.csv. Throws if it has decisions that were made for another assignment. */
export async function readDecisions(
  folder: string,
  grader: Grader,
  submissions: readonly Submission[],
): Promise<OverrideRow[]> {
  const { spec } = grader;
  const path = join(folder, OVERRIDES_FILE);
  const other = await otherAssignmentIn(folder, grader, submissions);
  if (other === undefined) return readOverrides(path, submissions, partNames(spec));
  throw new UserError(
    `${displayPath(path)} has decisions that were made for another assignment, ${other}. Give ${spec.label} a folder of its own with --out. If they are meant for this one after all, delete ${displayPath(join(folder, RESULTS_FILE))} and grade again.`,
  );
}

/** Student → the files that the teacher has picked, if the folder is this assignment's. */
export async function chosenFilesIn(
  folder: string,
  grader: Grader,
  submissions: readonly Submission[],
): Promise<(id: string) => string[]> {
  const isOther = await otherAssignmentIn(folder, grader, submissions);
  return chosenFiles(isOther ? [] : readOverrides(join(folder, OVERRIDES_FILE), submissions, partNames(grader.spec)));
}

/** Its name and spec, if the folder has decisions about it. */
async function otherAssignmentIn(
  folder: string,
  grader: Grader,
  submissions: readonly Submission[],
): Promise<string | undefined> {
  if (!hasDecisions(join(folder, OVERRIDES_FILE)) && !hasComments(folder)) return undefined;
  const earlier = attempt(() => readResults(folder));
  const work = () =>
    forEachSubmission(submissions, grader.host, undefined, async (submission) => {
      const { version, close } = await openSubmission(grader, submission);
      close();
      return version;
    });
  if (!earlier || (await isSameAssignment(earlier, specRecord(grader.spec, {}), work))) return undefined;
  return `${quote(earlier.specs[0]?.name ?? '')} (${earlier.specs[0]?.file})`;
}
