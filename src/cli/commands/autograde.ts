// What the run_autograder of `nim export gradescope` calls, in Gradescope's /autograder folder.

import { writeAtomically } from '../../base/disk/files.ts';
import { UserError } from '../../base/user-error.ts';
import { readMetadata } from '../../export/gradescope-metadata.ts';
import { prepareGrader } from '../../grade/grader.ts';
import { gradeSubmission } from '../../grade/submission.ts';
import { submissionAt } from '../../lms/submission/submission.ts';
import { resultsOf } from '../../replay/replay-spec.ts';
import { gradescopeReport } from '../../report/ci/gradescope.ts';
import { findingInWords } from '../../results/explain.ts';
import { applyLatePolicy } from '../../results/late.ts';
import { scoreOutcomes, scoreSoFar } from '../../results/score.ts';
import { caseState, checkState, isOpen, totalState } from '../../results/state.ts';
import type { Result } from '../../results/types.ts';
import { withHost } from '../../run/host.ts';
import { refuseUngradable } from '../../spec/gradable.ts';
import { loadSpec } from '../../spec/load.ts';
import type { Define } from '../invocation.ts';

export const define: Define = (nim) => {
  nim
    .command('autograde', { hidden: true })
    .argument('<spec>')
    .action(async (label: string) => {
      if (process.getuid?.() !== 0) {
        throw new UserError('The autograder must run as root, so that it can run student code as another user.');
      }
      const spec = loadSpec(label);
      refuseUngradable(spec);
      const { student, submittedAt, rows } = readMetadata('submission_metadata.json', spec.late);
      const report = await withHost({ jobs: 1 }, async (host) => {
        const grader = await prepareGrader(spec, host, 'container');
        const outcomes = await gradeSubmission(grader, submissionAt('submission'), { student });
        const result = scoreOutcomes(outcomes, spec);
        refuseDoubt(result);
        // The penalty is taken from what the autograder scores, since it never sees the points of manual checks.
        const submission = result.submission && { ...result.submission, submittedAt };
        const final = applyLatePolicy({ ...result, score: scoreSoFar(result), submission }, spec.late, rows, true);
        return gradescopeReport(final, resultsOf(spec, [result], grader));
      });
      writeAtomically('results/results.json', report);
    });
};

/** With no results, Gradescope reports a failed autograder. Any score would be a zero or a pass. */
function refuseDoubt(result: Result): void {
  const state = totalState(result);
  if (state !== 'error' && state !== 'undecided') return;
  const messages = result.cases.flatMap((each) => (isOpen(caseState(each)) ? (each.message ?? []) : []));
  const findings = result.checks.flatMap((check) =>
    checkState(check, result) === 'error' ? check.findings.map(findingInWords) : [],
  );
  throw new UserError(`No score can be given. ${[...new Set([...messages, ...findings])].join(' ')}`);
}
