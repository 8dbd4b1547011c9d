import { type Command, shellLine } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import { visibleLines } from '../base/visible.ts';
import { runChecks } from '../checks/run-checks.ts';
import { IF_IT_VARIES } from '../judge/explain.ts';
import { submissionAt } from '../lms/submission/submission.ts';
import { commandProgram, type Program, specProgram } from '../replay/program.ts';
import { replayCases } from '../replay/replay-spec.ts';
import { whatWentWrong } from '../results/explain.ts';
import type { Host } from '../run/host.ts';
import type { Spec } from '../spec/types.ts';
import { type Grader, prepareGrader } from './grader.ts';
import { openSubmission } from './open-submission.ts';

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

/** A case that the reference fails is the spec's fault, and would cost the whole class its points. */
export async function checkReference(grader: Grader): Promise<void> {
  const { spec } = grader;
  const program = await referenceProgram(grader);
  if (!program) return;
  // A case with its own `run` is about a student's files, which a `program` does not stand for.
  const cases = spec.cases.filter(({ run }) => spec.solution || !run);
  const failed = (await replayCases({ ...spec, cases }, program)).cases.filter(({ verdict }) => verdict !== 'passed');
  if (failed.length === 0) return checkCommands(grader);
  const lines = failed.slice(0, 10).map((result) => {
    const { name, verdict, expectedAt } = result;
    const place = expectedAt ? ` (${expectedAt.file}:${expectedAt.line})` : '';
    return `  ${name}: ${verdict}${place}. ${whatWentWrong(result)}`;
  });
  throw new UserError(
    visibleLines(
      [
        'Nobody was graded, because the reference fails its own cases:',
        ...lines,
        `Fix the spec or the reference. ${IF_IT_VARIES}`,
        `For the details: ${shellLine(['nim', 'test', spec.label])}`,
      ].join('\n'),
    ),
  );
}

/** A linter that is not installed fails the solution just as it would every student. */
async function checkCommands(grader: Grader): Promise<void> {
  const { spec } = grader;
  if (!spec.solution || !spec.checks.some(({ run }) => run)) return;
  const solution = await openSubmission(grader, submissionAt(spec.solution));
  const outcomes = await runChecks(grader.checker, solution.files).finally(solution.close);
  const broken = outcomes.find(({ state }) => state === 'command-failed');
  if (broken) {
    throw new UserError(
      `Nobody was graded, because the check "${broken.name}" fails on the solution: ${broken.findings.map(({ message }) => message).join(' ')}`,
    );
  }
}
