// What the run_autograder of `nim export gradescope` calls, in Gradescope's /autograder folder.
import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { attempt } from '../../base/attempt.ts';
import { writeAtomically } from '../../base/files.ts';
import { UserError } from '../../base/user-error.ts';
import type { Identity } from '../../checks/check.ts';
import { prepareGrader } from '../../grade/grader.ts';
import { gradeSubmission } from '../../grade/submission.ts';
import { submissionAt } from '../../lms/submission/submission.ts';
import { resultsOf } from '../../replay/replay-spec.ts';
import { gradescopeReport } from '../../report/ci/gradescope.ts';
import { reviewNotes } from '../../report/facts.ts';
import { scoreOutcomes } from '../../results/score.ts';
import { totalState } from '../../results/state.ts';
import type { Result } from '../../results/types.ts';
import { withHost } from '../../run/host.ts';
import { loadSpec } from '../../spec/load.ts';

export function define(nim: Command): void {
  nim
    .command('autograde', { hidden: true })
    .argument('<spec>')
    .action(async (label: string) => {
      if (process.getuid?.() !== 0) {
        throw new UserError('The autograder must run as root, so that it can run student code as another user.');
      }
      const spec = loadSpec(label);
      const report = await withHost({ jobs: 1 }, async (host) => {
        const grader = await prepareGrader(spec, host, 'other-user');
        const outcomes = await gradeSubmission(grader, submissionAt('submission'), { student: submitter() });
        const result = scoreOutcomes(outcomes, spec);
        refuseDoubt(result);
        return gradescopeReport(result, resultsOf(spec, [result], grader));
      });
      writeAtomically('results/results.json', report);
    });
}

function submitter(): Identity | undefined {
  const user = attempt(() => JSON.parse(readFileSync('submission_metadata.json', 'utf8')).users[0]);
  return user && { id: String(user.sid ?? ''), name: String(user.name ?? ''), aliases: [String(user.email ?? '')] };
}

/** With no results, Gradescope reports a failed autograder. Any score would be a zero or a pass. */
function refuseDoubt(result: Result): void {
  const state = totalState(result);
  if (state !== 'error' && state !== 'undecided') return;
  // The usual advice is about overrides.csv, which Gradescope does not have.
  const review = result.cases.flatMap(({ verdict, message = '' }) => (verdict === 'undecided' ? message : []));
  throw new UserError(`No score can be given. ${reviewNotes({ ...result, review }).join(' ')}`);
}
