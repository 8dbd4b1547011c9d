// What only the whole class's outcomes show to be suspect. None of it changes a score.

import { quote } from '../base/text/visible.ts';
import { countPassing } from './class.ts';
import type { Outcomes, Rubric } from './types.ts';

/** Ends each warning that an export repeats. */
export const BEFORE_HANDING_BACK = 'before you hand back grades.';

export function classWarnings(all: readonly Outcomes[], rubric: Rubric): string[] {
  return [...passedByNobody(all, rubric), ...unequalTwins(all)];
}

function passedByNobody(all: readonly Outcomes[], { cases, checks }: Rubric): string[] {
  if (all.length < 2) return [];
  const findsFault = (outcomes: Outcomes, name: string) =>
    outcomes.checks.some((check) => check.name === name && check.findings.length > 0);
  return [
    ...cases.filter(({ name }) => countPassing(all, name) === 0),
    ...checks.filter(({ name, run }) => run && all.every((outcomes) => findsFault(outcomes, name))),
  ].map(
    ({ name }) =>
      `Nobody passes ${quote(name)}. Make sure that it and the spec's "submission" are right ${BEFORE_HANDING_BACK}`,
  );
}

/** Such a program does not repeat itself, as when it draws random numbers or reads memory that it never set. */
function unequalTwins(all: readonly Outcomes[]): string[] {
  const byWork = new Map<string, Map<string, { id: string; passed: boolean }>>();
  const warnings = new Map<string, string>();
  for (const { submission, cases, guesses } of all) {
    if (!submission) continue;
    const work = JSON.stringify([submission.hash, guesses]);
    const first = byWork.get(work) ?? new Map<string, { id: string; passed: boolean }>();
    byWork.set(work, first);
    for (const { name, verdict } of cases.filter(({ ending }) => ending)) {
      const twin = first.get(name) ?? { id: submission.id, passed: verdict === 'passed' };
      first.set(name, twin);
      if (twin.passed === (verdict === 'passed') || warnings.has(submission.hash)) continue;
      warnings.set(
        submission.hash,
        `${quote(twin.id)} and ${quote(submission.id)} handed in the same files, yet only one passes ${quote(name)}. Their verdicts are a matter of luck: look at the case ${BEFORE_HANDING_BACK}`,
      );
    }
  }
  return [...warnings.values()];
}
