// A check that finds nothing to read in a whole class is pointed at the wrong files, which is nobody's zero.

import { quote } from '../base/text/visible.ts';
import type { CheckOutcome, Outcomes, Rubric } from './types.ts';

/** The class with such checks left for the teacher, and a warning for each. */
export function withoutUnappliedChecks(
  all: readonly Outcomes[],
  rubric: Rubric,
): { outcomes: Outcomes[]; warnings: string[] } {
  const handedIn = all.filter(({ cases }) =>
    cases.some(({ verdict }) => !/^(?:missing-file|undecided|error)$/.test(verdict)),
  );
  const isUnapplied = (name: string) =>
    handedIn.every(({ checks }) => checks.some((check) => check.name === name && readNothing(check)));
  const unapplied = (handedIn[0]?.checks ?? []).map(({ name }) => name).filter(isUnapplied);
  const doubted = (check: CheckOutcome): CheckOutcome =>
    unapplied.includes(check.name) ? { ...check, state: 'unchecked' } : check;
  // A command that nobody passes has a warning of its own.
  const isRule = (name: string) => rubric.checks.some((check) => check.name === name && !check.run);
  const affected = new Set(unapplied.length > 0 ? handedIn : []);
  return {
    outcomes: all.map((each) => (affected.has(each) ? { ...each, checks: each.checks.map(doubted) } : each)),
    warnings: unapplied
      .filter(isRule)
      .map(
        (name) =>
          `The check ${quote(name)} could be applied to nobody's files, so it awaits you. Make sure that its "files" and its rules suit what students hand in.`,
      ),
  };
}

function readNothing({ state, findings }: CheckOutcome): boolean {
  return (
    (state === 'no-code' || state === 'unchecked') && findings.length > 0 && findings.every(({ file }) => file === '')
  );
}
