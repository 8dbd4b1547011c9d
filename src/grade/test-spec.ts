// One spec against one program: the work of `nim test`.

import type { Command } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import { adviceOnName } from '../lms/submission/locate.ts';
import { submissionAt } from '../lms/submission/submission.ts';
import { type Notice, topicOf } from '../notices/notice.ts';
import { keepingFolders } from '../replay/keep-folder.ts';
import { replayCases, resultsOf } from '../replay/replay-spec.ts';
import { overRounds } from '../results/rounds.ts';
import { scoreOutcomes, scoreTogether } from '../results/score.ts';
import type { Result, Results } from '../results/types.ts';
import type { Host } from '../run/host.ts';
import type { SandboxChoice } from '../run/sandbox/setup.ts';
import { specHash } from '../spec/fingerprint.ts';
import { refuseUngradable } from '../spec/gradable.ts';
import type { Case, Spec } from '../spec/types.ts';
import { prepareGrader } from './grader.ts';
import { unlistedInFailures } from './reference/failures.ts';
import { learnFromReference, refuseUnknownTests } from './reference/learn.ts';
import { withReferenceSource } from './reference/read.ts';
import { prepareRunner } from './set-aside.ts';
import { gradeSubmission } from './submission.ts';

/** With neither, the spec's own reference is run. */
export interface Target {
  /** Runs in a copy of the current folder. */
  command?: Command | undefined;
  /** The path of one student's file, zip or folder. */
  submission?: string | undefined;
  /** The files in `submission` to grade, as the teacher picks them in overrides.csv. */
  chosen?: readonly string[] | undefined;
  sandbox?: SandboxChoice | undefined;
  /** Each failure is to name a copy of its folder. Not for a submission. */
  keep?: boolean | undefined;
}

/** One round follows another, so that no case meets itself, as at a port. */
export async function testRepeatedly(spec: Spec, host: Host, target: Target, rounds = 1): Promise<Results> {
  const first = await testSpec(spec, host, target);
  const others: Result[] = [];
  while (others.length < rounds - 1) others.push(...(await testSpec(spec, host, target)).results);
  return {
    ...first,
    results: first.results.map((result) => (others.length > 0 ? overRounds(result, others) : result)),
  };
}

export async function testSpec(spec: Spec, host: Host, target: Target): Promise<Results> {
  const { command, submission } = target;
  if (submission === undefined) {
    if (target.chosen) throw new UserError('--choose names a file in a submission. Give that with --submission.');
    const test = (each: Spec) => testCommand(each, host, target);
    return command ? asStrictAsReference(spec, host, test) : test(spec);
  }
  if (command) throw new UserError('Give a submission or a command, not both.');
  refuseUngradable(spec);
  const test = (each: Spec) => testSubmission(each, host, submission, target);
  const read = withReferenceSource(spec);
  const leavesOpen = (each: Case) => (each.kind === 'tests' ? !each.tests : each.show && each.figures === undefined);
  const learnt = read.cases.some(leavesOpen) ? await learnFromReference(read, host) : undefined;
  if (learnt) refuseUnknownTests(learnt);
  const results = await (learnt ? test(learnt) : asStrictAsReference(read, host, test));
  // What was learnt does not make it another spec.
  return { ...results, specs: results.specs.map((each) => ({ ...each, hash: specHash(spec) })) };
}

/** Tests again if ^D helped where the reference needs none. The reference is run only then, as that seldom matters. */
async function asStrictAsReference(spec: Spec, host: Host, test: (spec: Spec) => Promise<Results>): Promise<Results> {
  const results = await test(spec);
  const neededEnd = results.results.flatMap(({ cases }) => cases.filter(({ endOfInput }) => endOfInput));
  if (!neededEnd.some(({ verdict }) => ['passed', 'blocked', 'wrong-layout'].includes(verdict))) return results;
  const learnt = await learnFromReference(spec, host);
  const isStricter = (each: Case, index: number) =>
    each !== spec.cases[index] && neededEnd.some(({ name }) => name === each.name);
  return learnt.cases.some(isStricter) ? { ...(await test(learnt)), specs: results.specs } : results;
}

async function testCommand(spec: Spec, host: Host, { command, keep }: Target): Promise<Results> {
  const { program, setAside } = await prepareRunner(spec, host, command);
  const replay = (each: Spec) => replayCases(each, program, setAside);
  const result = scoreTogether(await (keep ? keepingFolders(spec, host, replay) : replay(spec)), spec);
  const words = typeof command === 'string' ? ['sh', '-c', command] : command;
  const results = resultsOf(spec, [{ ...result, target: words ? ['--', ...words] : [] }]);
  const { label, unmarked: lines = [] } = spec;
  const unmarked: Notice[] = lines.length > 0 ? [{ code: 'unmarked-commands', facts: { label, lines } }] : [];
  return { ...results, notices: [...unmarked, ...unlistedInFailures(spec, result, command)] };
}

async function testSubmission(spec: Spec, host: Host, path: string, target: Target): Promise<Results> {
  const submission = submissionAt(path);
  const grader = await prepareGrader(spec, host, target.sandbox ?? 'auto', [path]);
  const isLoneFile = submission.naming === 'file' && !/\.zip$/i.test(submission.id);
  const chosen = isLoneFile ? [] : (target.chosen ?? []);
  const graded = await gradeSubmission(grader, { ...submission, chosen });
  const words = graded.target && [...graded.target, ...chosen.flatMap((file) => ['--choose', file])];
  // What to do with no file is about overrides.csv, which only a class has.
  const outcomes = { ...graded, target: words, notices: graded.notices.filter((each) => topicOf(each) !== 'no-file') };
  const results = resultsOf(spec, [scoreOutcomes(outcomes, spec)], grader);
  if (isLoneFile) results.notices.push(...adviceOnName(submission.id, grader.rules.files));
  return results;
}
