// A reference shows that the cases can be passed. Empty files show that they can be failed.

import { scriptName } from '../../base/disk/notebook-names.ts';
import { listOf } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import type { Notice } from '../../notices/notice.ts';
import { runCase } from '../../replay/run-case.ts';
import { submissionProgram } from '../../replay/submission-program.ts';
import { casesAtStake } from '../../results/needs.ts';
import type { Grader } from '../grader.ts';

/** Throws where the cause is sure to be a slip. Otherwise it only asks, since a spec may just look for what is forbidden. */
export async function tryBlankSubmission(grader: Grader): Promise<Notice[]> {
  if (!(await passesBlank(grader))) return [];
  const { label, cases } = grader.spec;
  const asked = grader.rules.files;
  const isReplaced = (name: string) => cases.every(({ files }) => files.some((file) => file.name === name));
  if (asked.length > 0 && asked.every(isReplaced)) {
    throw new UserError(
      `${label} puts your own ${listOf(asked, 'and')} in place of each student's, so anything passes. Name what students hand in only in "submission.files", and not in "files".`,
    );
  }
  return [{ code: 'blank-passes', facts: { spec: label } }];
}

/** It passes, and something prints in answer, or silence is expected for an answer. The first failure ends the trial. */
async function passesBlank({ spec, rules, host, confinement }: Grader): Promise<boolean> {
  const path = host.scratch.fileHolding('');
  const files = rules.files.map((name) => ({ name: scriptName(name).replace(/\*+/g, 'blank'), path }));
  const program = submissionProgram(files, rules, host, confinement.launcher, () => host.scratch.newFolder());
  let hasAnswered = false;
  const atStake = casesAtStake(spec.cases);
  for (const testCase of spec.cases.filter(({ name }) => atStake.has(name))) {
    const { verdict, transcript } = await runCase(testCase, program);
    if (verdict !== 'passed') return false;
    hasAnswered ||= transcript.trim() !== '' || (testCase.transcript !== undefined && testCase.input.length > 0);
  }
  return hasAnswered;
}
