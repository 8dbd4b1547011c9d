// Signs, across a class, that the fault is the spec's and not the students'.

import { posix } from 'node:path';
import { scriptOf } from '../base/command.ts';
import { isAskedFor } from '../base/disk/globs.ts';
import { scriptName } from '../base/disk/notebook-names.ts';
import { groupByEach } from '../base/group-by.ts';
import { quote } from '../base/text/visible.ts';
import { listOf } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { Submission } from '../lms/submission/submission.ts';
import type { Outcomes } from '../results/types.ts';
import type { Spec } from '../spec/types.ts';

const FEWEST_ALIKE = 3;

/** Throws if nobody has the required file, and most have another of its kind under one name. */
export function refuseMisnamedFile(
  { label, submission }: Spec,
  submissions: readonly Submission[],
  results: readonly Outcomes[],
): void {
  if (!results.every(({ cases }) => cases.every(({ verdict }) => verdict === 'missing-file'))) return;
  const required = submission?.files ?? [];
  const isOtherName = (name: string) =>
    !required.includes(name) && required.some((each) => posix.extname(each) === posix.extname(name));
  const byName = groupByEach(
    submissions,
    ({ entries }) => new Set(entries.map(({ name }) => posix.basename(name)).filter(isOtherName)),
  );
  const [name = '', { length: count } = []] = [...byName].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (count < FEWEST_ALIKE || 2 * count <= submissions.length) return;
  throw new UserError(
    `Nobody was graded, because no submission has ${listOf(required, 'and')}, while ${count} of ${submissions.length} have ${quote(name)}. If that is the name you asked for, put it in "submission.files" and "submission.run" of ${label}.`,
  );
}

/** Students may hand in the script that is run without being asked to, but more likely it is the teacher's own. */
export function unaskedScript({ label, submission, cases }: Spec): { script: string; doubt: string } | undefined {
  const script = submission && !submission.build ? scriptOf(submission.run) : undefined;
  if (!script || isAskedFor(scriptName(script), submission?.files ?? [])) return undefined;
  if (cases.every(({ run, files }) => run || files.some(({ name }) => name === script))) return undefined;
  const doubt = `${label} runs ${script}, which students are not asked for. Name their file in "submission.run", or add ${script} to "submission.files", or copy yours in with "files: [${script}]".`;
  return { script, doubt };
}

/** Throws if the whole class fails for want of that script. */
export function refuseAbsentScript(spec: Spec, results: readonly Outcomes[]): void {
  const unasked = unaskedScript(spec);
  const lacksIt = ({ cases, sources }: Outcomes) =>
    cases.every(({ verdict }) => verdict !== 'passed') && sources.every(({ file }) => file !== unasked?.script);
  if (unasked && results.every(lacksIt) && results.some(({ sources }) => sources.length > 0)) {
    throw new UserError(`Nobody was graded, because ${unasked.doubt}`);
  }
}

/** Throws if everyone lacks the same one of several required files, which is then likely the teacher's own. */
export function refuseAbsentModule({ label, submission }: Spec, results: readonly Outcomes[]): void {
  const [missing, ...others] = new Set(results.map(({ missingFile }) => missingFile));
  if (results.length < FEWEST_ALIKE || missing === undefined || others.length > 0 || missing === submission?.files[0]) {
    return;
  }
  throw new UserError(
    `Nobody was graded, because no submission has ${missing}. If you gave it to students, move it from "submission.files" to "files" in ${label}. If they were free to choose their own, take it out.`,
  );
}
