// What starts the user's own command, or the spec's reference.

import { dirname, resolve } from 'node:path';
import type { Command } from '../../base/command.ts';
import { filesNear } from '../../base/disk/files.ts';
import { UserError } from '../../base/user-error.ts';
import { neverRan } from '../../judge/outcome.ts';
import { isSource, usedFiles } from '../../languages/uses.ts';
import { withScripts } from '../../lms/submission/notebooks.ts';
import { submissionAt } from '../../lms/submission/submission.ts';
import { commandProgram, type Program, specProgram } from '../../replay/program.ts';
import { submissionProgram } from '../../replay/submission-program.ts';
import type { Host } from '../../run/host.ts';
import { directLauncher } from '../../run/process/direct.ts';
import { type Case, runsOf, type Spec, suiteOf } from '../../spec/types.ts';
import { type Grader, prepareGrader } from '../grader.ts';
import { openSubmission } from '../open-submission.ts';
import { notebookRules } from '../prepare.ts';
import { programSource, typedIn } from './source.ts';

/** The command given, or else the spec's reference. */
export async function trustedProgram(spec: Spec, host: Host, command: Command | undefined): Promise<Program> {
  if (command !== undefined) {
    const program = commandProgram(
      command,
      process.cwd(),
      spec.cases.filter((each) => !needsSource(each, spec)),
      host,
      dirname(spec.file),
    );
    return withSourceCases({ ...spec, program: command, file: resolve('spec') }, program, host);
  }
  if (spec.solution) return solutionProgram(await prepareGrader(spec, host, 'none'), spec.solution);
  if (
    spec.program === undefined &&
    spec.cases.flatMap(runsOf).some((each) => (needsSource(each, spec) ? spec.submission : !each.run))
  ) {
    const fix = spec.submission
      ? `To check your work, add: --submission ${spec.submission.files.length === 1 ? spec.submission.files[0] : 'FOLDER'}`
      : 'Add "program:" to it, or give one after `--`.';
    throw new UserError(`${spec.label} names no program to run. ${fix}`);
  }
  return ownProgram(spec, host);
}

function ownProgram(spec: Spec, host: Host): Program {
  const commands = specProgram({ ...spec, cases: spec.cases.filter((each) => !needsSource(each, spec)) }, host);
  return withSourceCases(spec, commands, host);
}

/** Functions and unit tests need a program's files, and not its command. */
export function needsSource(testCase: Case, { submission }: Spec): boolean {
  return testCase.kind === 'calls' || (testCase.kind === 'tests' && (suiteOf(testCase) ?? submission) !== undefined);
}

/** With no `submission`, as in a maintainer's spec, the files are those beside the spec. */
function withSourceCases(spec: Spec, others: Program, host: Host): Program {
  // Figures are looked for in a fresh folder, where a command would not find what lies beside it.
  const mayDraw = ({ kind, show }: Case) => kind === 'dialogue' && show?.length === 0 && spec.submission !== undefined;
  if (!spec.cases.some((each) => needsSource(each, spec) || mayDraw(each))) return others;
  const near = spec.submission ? [] : filesNear(dirname(spec.file));
  const source = spec.submission
    ? programSource(spec, spec.submission)
    : { asked: near.filter(({ name }) => isSource(name)), beside: near };
  const used = source && [...source.asked, ...usedFiles(source.asked, source.beside, typedIn(spec))];
  const files = used && withScripts(used, notebookRules(spec), () => host.scratch.newPath()).files;
  const rules = spec.submission ?? { files: [], run: spec.program ?? [] };
  const own = files && submissionProgram(files, rules, host, directLauncher(), () => host.scratch.newFolder());
  const noSource = neverRan(
    'error',
    'This case needs the files of a program, and not a command. Give the spec a "solution", or use --submission.',
  );
  return async (testCase, input, harness, workspace) =>
    needsSource(testCase, spec) || (own && mayDraw(testCase))
      ? (own?.(testCase, input, harness) ?? noSource)
      : others(testCase, input, undefined, workspace);
}

/** What is built stays until the host closes. */
async function solutionProgram(grader: Grader, solution: string): Promise<Program> {
  return (await openSubmission(grader, submissionAt(solution))).program;
}

/** A `solution` runs just as the students' work will, sandbox and all. Undefined if the spec has no reference. */
export async function referenceProgram(grader: Grader): Promise<Program | undefined> {
  const { spec, host } = grader;
  if (spec.solution) return solutionProgram(grader, spec.solution);
  return spec.program === undefined ? undefined : ownProgram(spec, host);
}

/** A case with its own `run` is about a student's files, which a `program` does not stand for. */
export function withReferenceCases(spec: Spec): Spec {
  return {
    ...spec,
    cases: spec.cases.filter(
      (each) => spec.solution || runsOf(each).every(({ run }) => !run) || needsSource(each, spec),
    ),
  };
}
