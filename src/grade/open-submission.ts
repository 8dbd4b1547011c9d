import { join } from 'node:path';
import { commandLine } from '../base/command.ts';
import type { NamedFile } from '../base/files.ts';
import { causeOf } from '../base/user-error.ts';
import { neverRan } from '../judge/outcome.ts';
import { type Collected, collect } from '../lms/submission/collect.ts';
import type { Submission } from '../lms/submission/submission.ts';
import type { Program } from '../replay/program.ts';
import { submissionProgram } from '../replay/submission-program.ts';
import type { Outcome } from '../results/types.ts';
import { makeFolder, removeFolder } from '../run/scratch.ts';
import type { Grader } from './grader.ts';

export interface OpenSubmission extends Collected {
  handedIn: NamedFile[];
  program: Program;
  /** The outcome of every case, if the submission cannot be run at all. */
  obstacle: Outcome | undefined;
  /** Clears what was unpacked and built. */
  close(): void;
}

/** Never throws: a submission that cannot be read has an `error` for an obstacle. */
export async function openSubmission(
  grader: Grader,
  submission: Submission,
  chosen: readonly string[] = [],
): Promise<OpenSubmission> {
  const { rules, host, confinement } = grader;
  let folder: string | undefined;
  let count = 0;
  const spare = () => {
    folder ??= host.scratch.newFolder();
    return join(folder, String(++count));
  };
  const close = () => folder && removeFolder(folder);
  const commands = { build: rules.build && commandLine(rules.build), run: commandLine(rules.run) };
  let collected: Collected & Pick<OpenSubmission, 'handedIn'> = { files: [], guesses: [], handedIn: [] };
  let obstacle: Outcome | undefined;
  try {
    collected = await collect(submission, { required: rules.files, commands, chosen, spare });
    obstacle = collected.problem && neverRan(collected.problem.verdict, collected.problem.message);
  } catch (error) {
    obstacle = unreadable(error);
  }
  const program = submissionProgram(collected.files, rules, host, confinement.launcher, () => makeFolder(spare()));
  return { ...collected, obstacle, program: async (testCase, input) => obstacle ?? program(testCase, input), close };
}

export function unreadable(error: unknown): Outcome {
  return neverRan('error', `The submission could not be read: ${causeOf(error)}.`);
}
