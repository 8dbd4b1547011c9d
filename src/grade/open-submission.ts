import { isAskedFor } from '../base/disk/globs.ts';
import { causeOf } from '../base/user-error.ts';
import { neverRan } from '../judge/outcome.ts';
import { isSource } from '../languages/uses.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { whyUnreadable } from '../notices/about-notebooks.ts';
import { whyNoFile } from '../notices/about-work.ts';
import { type Examiner, examiner } from '../replay/examine.ts';
import type { Program } from '../replay/program.ts';
import { submissionProgram } from '../replay/submission-program.ts';
import type { Outcome } from '../results/types.ts';
import { makeFolder } from '../run/scratch.ts';
import { standInsFor } from './absent-files.ts';
import type { Grader } from './grader.ts';
import { type Prepared, prepare } from './prepare.ts';
import { sparePaths } from './spare-paths.ts';

export interface OpenSubmission extends Prepared {
  program: Program;
  examine: Examiner;
  /** The outcome of every case, if the submission cannot be run at all. */
  obstacle: Outcome | undefined;
  /** Clears what was unpacked and built. */
  close(): void;
}

/** Never throws: a submission that cannot be read has an `error` for an obstacle. */
export async function openSubmission(grader: Grader, submission: Submission): Promise<OpenSubmission> {
  const { rules, host, confinement } = grader;
  const { spare, close } = sparePaths(host.scratch);
  let prepared: Prepared = {
    files: [],
    handedIn: [],
    notices: [],
    hash: '',
    version: '',
    handling: { changed: [], moved: [] },
  };
  let obstacle: Outcome | undefined;
  try {
    prepared = await prepare(grader, submission, spare);
    const { problem } = prepared;
    obstacle =
      problem && neverRan(problem.code === 'undecided' ? 'undecided' : 'missing-file', whyNoFile(problem.facts));
    const [unreadable] = prepared.unreadable ?? [];
    if (unreadable && !prepared.files.some(({ name }) => isSource(name) && isAskedFor(name, rules.files))) {
      obstacle = neverRan('build-failed', whyUnreadable(unreadable));
    }
  } catch (error) {
    obstacle = neverRan('error', `The submission could not be read: ${causeOf(error)}.`);
  }
  const files = [...prepared.files, ...standInsFor(prepared.absent?.names ?? [], () => host.scratch.fileHolding(''))];
  const setting = [files, rules, host, confinement.launcher, () => makeFolder(spare())] as const;
  const program = submissionProgram(...setting);
  return {
    ...prepared,
    obstacle,
    program: async (...call) => obstacle ?? program(...call),
    examine: examiner(...setting),
    close,
  };
}
