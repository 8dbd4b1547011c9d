// The work of `nim explore`, on one program or on a class.

import type { Command } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import type { ClassOptions } from '../grade/class.ts';
import { type Grader, prepareGrader } from '../grade/grader.ts';
import { forEachSubmission, openClass } from '../grade/open-class.ts';
import { openSubmission } from '../grade/open-submission.ts';
import { chosenFilesIn } from '../grade/plan.ts';
import { referenceProgram, trustedProgram } from '../grade/reference/program.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { type Notice, noticeText } from '../notices/notice.ts';
import { commandProgram, type Program } from '../replay/program.ts';
import { replayCases } from '../replay/replay-spec.ts';
import { caseResult } from '../replay/run-case.ts';
import { caseState, isOpen } from '../results/state.ts';
import type { Host } from '../run/host.ts';
import { refuseUngradable } from '../spec/gradable.ts';
import { type Case, hasReference, type Spec } from '../spec/types.ts';
import { DEFAULT_OUT } from '../store/out-folder.ts';
import { smallestCover } from './cover.ts';
import { BATCH, Probes } from './probes.ts';
import { search } from './search.ts';
import { type Counterexample, Trial, Unjudged } from './trial.ts';
import type { Exploration, ExploredStudent, Fault } from './types.ts';

export interface ExploreOptions extends Pick<ClassOptions, 'sandbox' | 'layout' | 'onProgress'> {
  onNotice?: ((notice: Notice) => void) | undefined;
  seed: number;
  runs: number;
  /** The folder whose overrides.csv says which of a student's files to take. */
  results?: string;
}

/** `cases` are the fewest of those found that expose everything found. */
type Explored = { exploration: Exploration; cases: Case[] };

export async function exploreCommand(
  spec: Spec,
  command: Command,
  host: Host,
  options: ExploreOptions,
): Promise<Explored> {
  const program = commandProgram(command, process.cwd(), [spec.defaults], host);
  const probes = await learn(spec, await trustedProgram(withReference(spec), host, undefined), options);
  const { runs, counterexample } = await search(program, probes, options.runs);
  const faults = counterexample ? [faultOf(counterexample)] : [];
  return {
    exploration: { ...summary(spec, probes, options, runs), faults },
    cases: counterexample ? [counterexample.probe.testCase] : [],
  };
}

export async function exploreClass(spec: Spec, path: string, host: Host, options: ExploreOptions): Promise<Explored> {
  refuseUngradable(spec);
  const grader = await prepareGrader(withReference(spec), host, options.sandbox ?? 'auto', [path]);
  const probes = await learn(spec, (await referenceProgram(grader)) as Program, options);
  const download = await openClass(grader, path, options.layout, []);
  try {
    const chosen = await chosenFilesIn(options.results ?? DEFAULT_OUT, grader, download);
    const submissions = download.submissions.map((each) => ({ ...each, chosen: chosen(each.id) }));
    // All dialogues are made first, so that what shrinking knows does not depend on which student comes first.
    await probes.batch(Math.ceil(options.runs / BATCH) - 1);
    const explored = await forEachSubmission(submissions, host, options.onProgress, (each) =>
      exploreStudent(grader, each, probes, options.runs),
    );
    const { faults, cases } = await groupByFault(grader, explored);
    const runs = explored.reduce((most, each) => Math.max(most, each.runs), 0);
    const strays = download.unassigned.map((name): Notice => ({ code: 'not-explored', facts: { name } }));
    for (const notice of strays) options.onNotice?.(notice);
    const warnings = [...probes.notices, ...strays].map(noticeText);
    const found = {
      sandbox: grader.confinement.sandbox,
      warnings,
      faults,
      students: explored.map(({ student }) => student),
    };
    return { exploration: { ...summary(spec, probes, options, runs), ...found }, cases };
  } finally {
    download.close();
  }
}

function withReference(spec: Spec): Spec {
  if (hasReference(spec)) return spec;
  throw new UserError(`${spec.label} has no reference to compare with. Add "program:" or "solution:" to it.`);
}

async function learn(spec: Spec, reference: Program, { seed, onNotice }: ExploreOptions): Promise<Probes> {
  const probes = await Probes.learn(spec, reference, seed);
  for (const notice of probes.notices) onNotice?.(notice);
  return probes;
}

function summary(spec: Spec, { leftOut, leftOutInput, notices }: Probes, { seed }: ExploreOptions, runs: number) {
  const warnings = notices.map(noticeText);
  return { format: 1, spec: spec.name, seed, runs, leftOut, leftOutInput, sandbox: 'none', warnings } as const;
}

async function exploreStudent(grader: Grader, submission: Submission, probes: Probes, maxRuns: number) {
  const as = (status: ExploredStudent['status'], message?: string) => ({
    submission,
    student: { id: submission.id, name: submission.name, status, message },
    runs: 0,
    counterexample: undefined,
  });
  return withProgram(grader, submission, async (program) => {
    const { cases } = await replayCases(grader.spec, program);
    const unjudged = cases.find((each) => isOpen(caseState(each)));
    if (unjudged) return as('error', unjudged.message);
    if (cases.some(({ verdict }) => verdict !== 'passed')) return as('fails-cases');
    const found = await search(program, probes, maxRuns).catch(keepUnjudged);
    if (found instanceof Unjudged) return as('error', found.message);
    return { ...as(found.counterexample ? 'differs' : 'no-difference'), ...found };
  });
}

/** Every dialogue found is tried on every wrong student. Those who fail the same ones have the same fault. */
async function groupByFault(grader: Grader, explored: { submission: Submission; counterexample?: Counterexample }[]) {
  const wrong = explored.flatMap(({ submission, counterexample }) =>
    counterexample ? { submission, counterexample } : [],
  );
  const found = [...new Set(wrong.map(({ counterexample }) => counterexample.probe))];
  found.sort((a, b) => a.testCase.input.length - b.testCase.input.length);
  const failures = await forEachSubmission(wrong, grader.host, undefined, ({ submission, counterexample }) =>
    withProgram(grader, submission, (program) =>
      Promise.all(
        found.map(async (probe) => {
          if (probe === counterexample.probe) return counterexample;
          const failure = await new Trial(program).firstFailure([probe]).catch(keepUnjudged);
          return failure instanceof Unjudged ? undefined : failure;
        }),
      ),
    ),
  );
  const groups = new Map<string, Fault>();
  for (const [index, { submission, counterexample }] of wrong.entries()) {
    const key = failures[index]?.map((failure) => Number(failure !== undefined)).join('') ?? '';
    const fault = groups.get(key) ?? faultOf(failures[index]?.find((failure) => failure) ?? counterexample);
    fault.students.push(submission.id);
    groups.set(key, fault);
  }
  const cover = smallestCover(found.map((_, index) => new Set([...groups.keys()].filter((key) => key[index] === '1'))));
  return {
    faults: [...groups.values()].sort((a, b) => b.students.length - a.students.length),
    cases: cover.flatMap((index) => found[index]?.testCase ?? []),
  };
}

function keepUnjudged(error: unknown): Unjudged {
  if (error instanceof Unjudged) return error;
  throw error;
}

async function withProgram<Value>(grader: Grader, submission: Submission, work: (program: Program) => Promise<Value>) {
  const opened = await openSubmission(grader, submission);
  return work(opened.program).finally(opened.close);
}

function faultOf({ probe: { testCase }, outcome }: Counterexample): Fault {
  const result = { ...caseResult({ ...testCase, name: 'explored', points: 0 }, outcome), expectedAt: undefined };
  return { input: testCase.input, end: testCase.end, expected: testCase.transcript?.text ?? '', result, students: [] };
}
