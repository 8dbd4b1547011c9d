import type { Command } from '../../base/command.ts';
import { linesOf } from '../../base/transcript.ts';
import { UserError } from '../../base/user-error.ts';
import { visibleLines } from '../../base/visible.ts';
import { submissionAt } from '../../lms/submission/submission.ts';
import { commandProgram, type Program, specProgram } from '../../replay/program.ts';
import { whatWentWrong } from '../../results/explain.ts';
import type { Result } from '../../results/types.ts';
import type { Host } from '../../run/host.ts';
import type { Spec } from '../../spec/types.ts';
import { type Grader, prepareGrader } from '../grader.ts';
import { openSubmission } from '../open-submission.ts';

/** The command given, or else the spec's reference. */
export async function trustedProgram(spec: Spec, host: Host, command: Command | undefined): Promise<Program> {
  if (command !== undefined) return commandProgram(command, process.cwd(), spec.cases, host);
  if (spec.solution) return solutionProgram(await prepareGrader(spec, host, 'none'), spec.solution);
  if (spec.program === undefined && spec.cases.some(({ run }) => !run)) {
    const fix = spec.submission
      ? `To check your work, add: --submission ${spec.submission.files.length === 1 ? spec.submission.files[0] : 'FOLDER'}`
      : 'Add "program:" to it, or give one after `--`.';
    throw new UserError(`${spec.label} names no program to run. ${fix}`);
  }
  return specProgram(spec, host);
}

/** What is built stays until the host closes. */
async function solutionProgram(grader: Grader, solution: string): Promise<Program> {
  return (await openSubmission(grader, submissionAt(solution))).program;
}

/** A `solution` runs just as the students' work will, sandbox and all. Undefined if the spec has no reference. */
export async function referenceProgram(grader: Grader): Promise<Program | undefined> {
  const { spec, host } = grader;
  if (spec.solution) return solutionProgram(grader, spec.solution);
  return spec.program === undefined ? undefined : specProgram(spec, host);
}

/** A case with its own `run` is about a student's files, which a `program` does not stand for. */
export function withReferenceCases(spec: Spec): Spec {
  return { ...spec, cases: spec.cases.filter(({ run }) => spec.solution || !run) };
}

export function refuseFailures({ cases }: Result, because: string, advice: readonly string[]): void {
  const failed = cases.filter(({ verdict }) => verdict !== 'passed');
  if (failed.length === 0) return;
  const lines = failed.slice(0, 10).map((result) => {
    const { name, verdict, expectedAt } = result;
    const place = expectedAt ? ` (${expectedAt.file}:${expectedAt.line})` : '';
    return `  ${name}: ${verdict}${place}. ${whatWentWrong(result)}`;
  });
  const log = linesOf(failed[0]?.log ?? '')
    .slice(-4)
    .map((line) => `    ${line}`);
  throw new UserError(visibleLines([`Nobody was graded, because ${because}:`, ...lines, ...log, ...advice].join('\n')));
}
