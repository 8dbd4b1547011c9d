// Nobody is graded by a spec until its reference has passed it, in its own way and then as a student's files would.

import { typedLine } from '../../base/command.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { UserError } from '../../base/user-error.ts';
import { runChecks } from '../../checks/run-checks.ts';
import { isChecked } from '../../compare/calls-text.ts';
import { IF_IT_VARIES } from '../../judge/explain.ts';
import { submissionAt } from '../../lms/submission/submission.ts';
import { type Notice, noticeText } from '../../notices/notice.ts';
import type { Program } from '../../replay/program.ts';
import { replayCases } from '../../replay/replay-spec.ts';
import { expectsShortened, printingWhole } from '../../replay/whole-arrays.ts';
import { casesAtStake } from '../../results/needs.ts';
import type { Result } from '../../results/types.ts';
import { callsOf } from '../../spec/kinds/calls.ts';
import { type Case, checksOutput, type Spec } from '../../spec/types.ts';
import type { Grader } from '../grader.ts';
import { failedWithout, hiddenUnasked } from '../kept-secret.ts';
import { openSubmission } from '../open-submission.ts';
import { tryAsSubmission } from './as-submission.ts';
import { tryBlankSubmission } from './blank.ts';
import { refuseFailures, sandboxAdvice, unlistedInFailures } from './failures.ts';
import { learnFrom, refuseUnknownTests } from './learn.ts';
import { referenceProgram, withReferenceCases } from './program.ts';
import { withReferenceSource } from './read.ts';

export interface ProvenReference {
  /** With what the reference's runs showed: which tests there are, and where a program must end without ^D. */
  spec: Spec;
  /** Undefined if the spec has no reference. */
  program: Program | undefined;
  result: Result | undefined;
  /** What it needs, and students are neither given nor asked for. */
  unlisted: NamedFile[];
  notices: Notice[];
}

/** Throws if the reference fails a case. That is the spec's fault, and would cost the whole class its points. */
export async function checkReference(grader: Grader): Promise<ProvenReference> {
  const spec = withReferenceSource(grader.spec);
  const program = await referenceProgram(grader);
  const notices = async () => [...hiddenUnasked(spec), ...(await tryBlankSubmission(grader))];
  if (!program) {
    refuseUnknownTests(spec);
    return { spec, program, unlisted: [], result: undefined, notices: await notices() };
  }
  const result = await replayCases(withReferenceCases(spec), program);
  refuseFailures(result, 'the reference fails its own cases', [
    ...[...unlistedInFailures(spec, result), ...failedWithout(withReferenceCases(spec).cases, result.cases)]
      .slice(0, 1)
      .map(noticeText),
    `Fix the spec or the reference. ${IF_IT_VARIES}`,
    ...(spec.solution ? sandboxAdvice(grader) : []),
    `For the details: ${typedLine(['nim', 'test', spec.label])}`,
  ]);
  await refuseShortened(spec, program);
  await checkCommands(grader);
  const learnt = learnFrom(result, spec);
  refuseUnknownTests(learnt);
  const split = learnt.cases.filter((each, index) => each.splitFiles && each !== spec.cases[index]);
  refuseFailures(
    await replayCases({ ...spec, cases: split }, program),
    'the reference fails visible tests without the hidden ones',
    ['Give the hidden case a file of its own.'],
  );
  const unlisted = await tryAsSubmission(grader);
  return { spec: learnt, program, result, unlisted, notices: await notices() };
}

/** Work that is wrong in the middle of an array would pass. */
async function refuseShortened(spec: Spec, program: Program): Promise<void> {
  const cases = withReferenceCases(spec).cases.filter(expectsShortened).map(printingWhole);
  refuseFailures(
    await replayCases({ ...spec, cases }, program),
    'the expected text has "..." for a part of an array or table',
    [`To record all of it: ${typedLine(['nim', 'test', spec.label, '--update'])}`],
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

/** The cases that any program passes by not crashing, though the reference gives something to expect. */
export function uncheckedCases({ spec, result }: ProvenReference): Notice[] {
  const isUnchecked = (testCase: Case) => {
    const { transcript = '', shown } = result?.cases.find(({ name }) => name === testCase.name) ?? {};
    if (testCase.kind === 'calls') return !callsOf(testCase).some(isChecked) && /^=> /m.test(transcript);
    // Figures are kept for any solution that imports matplotlib. A command such as `make test` is still about its exit status.
    if (testCase.run && !testCase.show?.length) return false;
    return testCase.kind === 'dialogue' && shown && !checksOutput(testCase) && transcript.trim() !== '';
  };
  const atStake = casesAtStake(spec.cases);
  return spec.cases
    .filter((each) => atStake.has(each.name) && isUnchecked(each))
    .map(({ name }) => ({ code: 'expects-nothing', facts: { name, spec: spec.label }, item: name }));
}
