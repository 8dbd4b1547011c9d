// A reference may pass only because of what lies beside it, or because it is not confined. So its source also goes
// through just what a student's files go through.

import { filesNear, type NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { UserError } from '../../base/user-error.ts';
import { usedFiles } from '../../languages/uses.ts';
import { type Submission, submissionAt, submissionOfFiles } from '../../lms/submission/submission.ts';
import { replayCases } from '../../replay/replay-spec.ts';
import type { Result } from '../../results/types.ts';
import type { Grader } from '../grader.ts';
import { openSubmission } from '../open-submission.ts';
import { refuseFailures, sandboxAdvice, unlistedInWords } from './failures.ts';
import { withReferenceCases } from './program.ts';
import { programSource, type ReferenceSource, typedIn } from './source.ts';

/** Throws if it fails so. Gives the files beside it that it cannot do without, and that the spec does not name. */
export async function tryAsSubmission(grader: Grader): Promise<NamedFile[]> {
  const { spec, rules } = grader;
  const source = spec.solution ? await solutionSource(grader, spec.solution) : programSource(spec, rules);
  if (!source) return [];
  const { asked, beside } = source;
  const isGiven = ({ name }: NamedFile) => spec.cases.some(({ files }) => files.some((file) => file.name === name));
  const used = usedFiles(asked, beside, typedIn(spec));
  // A solution has passed already, with all that is in its folder.
  if (spec.solution && used.length === 0) return [];
  const alone = await replayFiles(grader, asked);
  if (alone.cases.every(({ verdict }) => verdict === 'passed')) return [];
  if (!spec.solution) {
    const helped = used.length > 0 ? await replayFiles(grader, [...asked, ...used]) : alone;
    refuseFailures(
      helped,
      "the reference passes in its own folder, but fails when it is run as a student's files are",
      [
        `Students get only what "files" lists, and are run as "submission" says. Fix those in ${spec.label}.`,
        ...sandboxAdvice(grader),
      ],
    );
  }
  const ungiven = used.filter((file) => !isGiven(file));
  return ungiven.length > 0 ? ungiven : used;
}

/** Throws if a student's program uses one of those files too, and has none. Others may do without, or bring their own. */
export async function refuseUnlisted(
  grader: Grader,
  unlisted: NamedFile[],
  submissions: readonly Submission[],
): Promise<void> {
  if (unlisted.length === 0) return;
  for (const submission of submissions) {
    const { files, obstacle, close } = await openSubmission(grader, submission);
    const absent = unlisted.filter(({ name }) => !files.some((file) => file.name === name));
    const lacking = obstacle ? [] : usedFiles(files, absent, typedIn(grader.spec));
    close();
    if (lacking.length > 0) throw new UserError(`Nobody was graded. ${unlistedInWords(grader.spec, lacking)}`);
  }
}

async function replayFiles(grader: Grader, files: readonly NamedFile[]): Promise<Result> {
  const { program, close } = await openSubmission(grader, submissionOfFiles(files));
  return replayCases(withReferenceCases(grader.spec), program).finally(close);
}

/** Its copy of the files stays until the host closes. */
async function solutionSource(grader: Grader, solution: string): Promise<ReferenceSource> {
  const { files } = await openSubmission(grader, submissionAt(solution));
  const asked = files.filter(({ name }) => isAskedFor(name, grader.rules.files));
  const beside = filesNear(solution).filter(({ name }) => !asked.some((file) => file.name === name));
  return { asked, beside };
}
