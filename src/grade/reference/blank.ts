// A reference shows that the cases can be passed. Empty files show that they can be failed.

import { runCase } from '../../replay/run-case.ts';
import { submissionProgram } from '../../replay/submission-program.ts';
import { BEFORE_HANDING_BACK } from '../../results/class-warnings.ts';
import type { Grader } from '../grader.ts';

/** A warning if something else than the student's files prints the right answers. The first failure ends the trial. */
export async function blankWarnings({ spec, rules, host, confinement }: Grader): Promise<string[]> {
  const path = host.scratch.fileHolding('');
  const files = rules.files.map((name) => ({ name: name.replace(/\*+/g, 'blank'), path }));
  const program = submissionProgram(files, rules, host, confinement.launcher, () => host.scratch.newFolder());
  let hasAnswered = false;
  for (const testCase of spec.cases.filter(({ points }) => points > 0)) {
    const { verdict, transcript } = await runCase(testCase, program);
    if (verdict !== 'passed') return [];
    hasAnswered ||= transcript.trim() !== '';
  }
  if (!hasAnswered) return [];
  return [
    `An empty submission passes every case of ${spec.label}, so it may be your own program that is run. Make sure that "files" does not hand it out, and that "submission.run" names the student's file, ${BEFORE_HANDING_BACK}`,
  ];
}
