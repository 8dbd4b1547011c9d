// Signs, across a class, that the fault is the spec's and not the students'.

import { posix } from 'node:path';
import { scriptOf } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import { quote } from '../base/visible.ts';
import { listOf } from '../base/words.ts';
import { saysNothingOfSource } from '../checks/run-checks.ts';
import { isAskedFor } from '../lms/submission/locate.ts';
import type { Submission } from '../lms/submission/submission.ts';
import type { Result } from '../results/types.ts';
import type { Spec } from '../spec/types.ts';

const FEWEST_ALIKE = 3;

/** Throws if nobody has the required file, and most have another of its kind under one name. */
export function refuseMisnamedFile(
  { label, submission }: Spec,
  submissions: readonly Submission[],
  results: readonly Result[],
): void {
  if (!results.every(({ cases }) => cases[0]?.verdict === 'missing-file')) return;
  const required = submission?.files ?? [];
  const counts = new Map<string, number>();
  for (const { entries } of submissions) {
    for (const name of new Set(entries.map((entry) => posix.basename(entry.name)))) {
      if (!required.includes(name) && required.some((each) => posix.extname(each) === posix.extname(name))) {
        counts.set(name, (counts.get(name) ?? 0) + 1);
      }
    }
  }
  const [name = '', count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (count < FEWEST_ALIKE || 2 * count <= submissions.length) return;
  throw new UserError(
    `Nobody was graded, because no submission has ${listOf(required, 'and')}, while ${count} of ${submissions.length} have ${quote(name)}. If that is the name you asked for, put it in "submission.files" and "submission.run" of ${label}.`,
  );
}

/** Students may hand in the script that is run without being asked to, but more likely it is the teacher's own. */
export function unaskedScript({ label, submission, cases }: Spec): { script: string; doubt: string } | undefined {
  const script = submission && !submission.build ? scriptOf(submission.run) : undefined;
  if (!script || isAskedFor(script, submission?.files ?? [])) return undefined;
  if (cases.every(({ run, files }) => run || files.some(({ name }) => name === script))) return undefined;
  const doubt = `${label} runs ${script}, which students are not asked for. Name their file in "submission.run", or add ${script} to "submission.files", or copy yours in with "files: [${script}]".`;
  return { script, doubt };
}

/** Throws if the whole class fails for want of that script. */
export function refuseAbsentScript(spec: Spec, results: readonly Result[]): void {
  const unasked = unaskedScript(spec);
  const lacksIt = ({ cases, sources }: Result) =>
    cases.every(({ verdict }) => verdict !== 'passed') && sources.every(({ file }) => file !== unasked?.script);
  if (unasked && results.every(lacksIt) && results.some(({ sources }) => sources.length > 0)) {
    throw new UserError(`Nobody was graded, because ${unasked.doubt}`);
  }
}

export function passedByNobody(spec: Spec, results: readonly Result[]): string[] {
  const cases = spec.cases.filter((_, index) => results.every((result) => result.cases[index]?.verdict !== 'passed'));
  const checks = spec.checks.filter(
    ({ run }, index) => run && results.every((result) => result.checks[index]?.findings.length),
  );
  return results.length < 2
    ? []
    : [...cases, ...checks].map(
        ({ name }) =>
          `Nobody passes ${quote(name)}. Make sure that it and the spec's "submission" are right before you hand back grades.`,
      );
}

/** A command that fails for everyone, and never names a line, is more likely broken than right. It then scores nobody. */
export function withoutBrokenCommands(spec: Spec, results: Result[]): Result[] {
  const isBroken = spec.checks.map(({ run }, index) => {
    const ran = results.flatMap(
      ({ checks, cases }) => (cases.some(({ verdict }) => verdict === 'passed') && checks[index]) || [],
    );
    return run !== undefined && ran.length > 1 && ran.every(saysNothingOfSource);
  });
  return results.map((result) => ({
    ...result,
    checks: result.checks.map((check, index) =>
      isBroken[index] && saysNothingOfSource(check) ? { ...check, score: null } : check,
    ),
  }));
}
