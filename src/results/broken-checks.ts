// A check that fails in the same way for a whole class is more likely broken than right, which is nobody's zero.

import type { Notice } from '../notices/notice.ts';
import { isUngraded } from './state.ts';
import type { CheckOutcome, Outcomes, Rubric } from './types.ts';

/** The class with such checks left for the teacher. */
export function withoutBrokenChecks(
  all: readonly Outcomes[],
  rubric: Rubric,
): { outcomes: Outcomes[]; notices: Notice[] } {
  // A command that fails for everyone whose program works, and never names a line.
  const working = all.filter(({ cases }) => cases.some(({ verdict }) => verdict === 'passed'));
  const failing = working.length > 1 ? checksWhereAll(working, gaveNoAnswer) : [];
  const doubted = all.map((each) =>
    leftUnchecked(each, ({ name, state }) => state === 'command-failed' && failing.includes(name)),
  );

  // A check that is pointed at the wrong files.
  const unapplied = checksWhereAll(doubted.filter(hasWork), readNothing);
  // A command that nobody passes has a notice of its own.
  const isRule = (name: string) => rubric.checks.some((check) => check.name === name && !check.run);
  return {
    outcomes: doubted.map((each) =>
      hasWork(each) ? leftUnchecked(each, ({ name }) => unapplied.includes(name)) : each,
    ),
    notices: unapplied.filter(isRule).map((name) => ({ code: 'check-unapplied', facts: { name }, item: name })),
  };
}

/** The names of the checks of which this is true for every one of the students. */
function checksWhereAll(students: readonly Outcomes[], isSo: (check: CheckOutcome) => boolean): string[] {
  const names = students[0]?.checks.map(({ name }) => name) ?? [];
  return names.filter((name) =>
    students.every(({ checks }) => checks.some((each) => each.name === name && isSo(each))),
  );
}

function leftUnchecked(outcomes: Outcomes, isBroken: (check: CheckOutcome) => boolean): Outcomes {
  const checks = outcomes.checks.map(
    (check): CheckOutcome => (isBroken(check) ? { ...check, state: 'unchecked' } : check),
  );
  return { ...outcomes, checks };
}

function hasWork({ cases }: Outcomes): boolean {
  return cases.some((each) => !isUngraded(each) && each.verdict !== 'missing-file');
}

function gaveNoAnswer({ state }: CheckOutcome): boolean {
  return state === 'command-failed' || state === 'unchecked';
}

function readNothing({ state, findings }: CheckOutcome): boolean {
  return (
    (state === 'no-code' || state === 'unchecked') && findings.length > 0 && findings.every(({ file }) => file === '')
  );
}
