// One spec against one program: the work of `nim test`.
import type { Command } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import { quote } from '../base/visible.ts';
import { suggest } from '../base/words.ts';
import { openSubmission } from '../lms/download.ts';
import type { SandboxChoice } from '../run/confine.ts';
import type { Host } from '../run/host.ts';
import type { Spec } from '../spec/spec.ts';
import { type Grader, prepareGrader } from './grader.ts';
import { open } from './open-submission.ts';
import { commandProgram, type Program, specProgram } from './program.ts';
import type { Result, Results, SpecRecord } from './result.ts';
import { bounded, caseResult, runCase } from './run-case.ts';
import { totalOf } from './score.ts';
import { gradeSubmission } from './submission.ts';

/** With neither, the spec's own reference is run. */
export interface Target {
  /** Runs in the current folder. */
  command?: Command | undefined;
  /** The path of one student's file, zip or folder. */
  submission?: string | undefined;
  sandbox?: SandboxChoice | undefined;
}

export async function testSpec(spec: Spec, host: Host, target: Target): Promise<Results> {
  if (target.command && target.submission !== undefined)
    throw new UserError('Give a submission or a command, not both.');
  if (target.submission === undefined) {
    const result = await replayCases(spec, await trustedProgram(spec, host, target.command));
    const words = typeof target.command === 'string' ? ['sh', '-c', target.command] : target.command;
    return resultsOf(spec, [{ ...result, target: words ? ['--', ...words] : [] }]);
  }
  const submission = openSubmission(target.submission);
  const grader = await prepareGrader(spec, host, target.sandbox ?? 'auto', [target.submission]);
  // Choosing among files is the teacher's business, in overrides.csv.
  return resultsOf(spec, [{ ...(await gradeSubmission(grader, submission)), review: [] }], grader);
}

/** The command given, or else the spec's reference. */
export async function trustedProgram(spec: Spec, host: Host, command: Command | undefined): Promise<Program> {
  if (command !== undefined) return commandProgram(command, process.cwd(), spec.cases, host);
  if (spec.solution) return solutionProgram(await prepareGrader(spec, host, 'none'), spec.solution);
  if (spec.program === undefined && spec.cases.some(({ run }) => !run)) {
    throw new UserError(
      `${spec.label} names no program to run. Add "program:" to it, or give one: \`-- COMMAND\`${spec.submission ? ' or `--submission PATH`' : ''}.`,
    );
  }
  return specProgram(spec, host);
}

/** What is built stays until the host closes. */
export async function solutionProgram(grader: Grader, solution: string): Promise<Program> {
  return (await open(grader, openSubmission(solution))).program;
}

export async function replayCases(spec: Spec, program: Program): Promise<Result> {
  const cases = await Promise.all(
    spec.cases.map(async (each) => caseResult(each, bounded(await runCase(each, program), each, { inFull: true }))),
  );
  return {
    spec: spec.name,
    specFile: spec.label,
    submission: null,
    ...totalOf(cases),
    cases,
    checks: [],
    guesses: [],
    review: [],
    sources: [],
  };
}

export function resultsOf(spec: Spec, results: Result[], grader?: Grader): Results {
  const sandbox = grader?.confinement.sandbox ? 'bubblewrap' : 'none';
  return { format: 1, sandbox, warnings: [...(grader?.warnings ?? [])], specs: [recordOf(spec, grader)], results };
}

export function mergeResults(all: readonly Results[]): Results {
  return {
    format: 1,
    sandbox: all.every(({ sandbox }) => sandbox === 'bubblewrap') ? 'bubblewrap' : 'none',
    warnings: [...new Set(all.flatMap(({ warnings }) => warnings))],
    specs: all.flatMap(({ specs }) => specs),
    results: all.flatMap(({ results }) => results),
  };
}

function recordOf(spec: Spec, grader: Grader | undefined): SpecRecord {
  return {
    name: spec.name,
    file: spec.label,
    interpreters: grader?.interpreters ?? {},
    cases: spec.cases.map(({ name, line, points, input, io, transcript, hidden, hint }) => ({
      name,
      line,
      points,
      input,
      io,
      expected: transcript?.text,
      hidden,
      hint,
    })),
  };
}

/** The specs with only the named cases. Throws rather than leave nothing to run. */
export function selectCases(specs: Spec[], names: string[] | undefined): Spec[] {
  const known = specs.flatMap(({ cases }) => cases.map(({ name }) => name));
  const empty = specs.find(({ cases }) => cases.length === 0);
  if (empty && (!names || known.length === 0))
    throw new UserError(`${empty.label} has no cases, so there is nothing to run. Add one with \`nim record\`.`);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`There is no case ${quote(unknown)}. ${suggest(unknown, known)}`);
  return specs
    .map((spec) => ({ ...spec, cases: spec.cases.filter(({ name }) => !names?.length || names.includes(name)) }))
    .filter(({ cases }) => cases.length > 0);
}
