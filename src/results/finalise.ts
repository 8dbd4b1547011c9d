// The one way from outcomes to results. It needs no download and no program, so every command that shows or changes
// a grade calls it, always on the whole class.

import { quote } from '../base/text/visible.ts';
import { applyLatePolicy, latePolicyWarnings } from './late.ts';
import { applyOverrides, type OverrideRow, rowsByStudent } from './overrides.ts';
import { rowWarnings, withHiddenChange } from './row-warnings.ts';
import { scoreOutcomes } from './score.ts';
import { passes } from './state.ts';
import type { CheckOutcome, Outcomes, Result, Rubric } from './types.ts';
import { withoutUnappliedChecks } from './unapplied-checks.ts';

export interface Finalised {
  results: Result[];
  warnings: string[];
}

/** `earlier` are the results that these replace. They change no score, and only tell what the teacher has seen. */
export function finalise(
  outcomes: readonly Outcomes[],
  rubric: Rubric,
  rows: readonly OverrideRow[],
  earlier: readonly Result[] = [],
): Finalised {
  const applied = withoutUnappliedChecks(withoutBrokenCommands(outcomes), rubric);
  const scored = applied.outcomes.map((each) => scoreOutcomes(each, rubric));
  const { results, warnings } = decide(scored, rubric, rows, earlier, () => true);
  return {
    results,
    warnings: [...applied.warnings, ...passedByNobody(outcomes, rubric), ...unequalTwins(outcomes), ...warnings],
  };
}

/**
 * A short cut to the results of `finalise`, where only the rows have changed. A student whose rows are as they were
 * keeps the very same result. The warnings are only those about decisions.
 */
export function changeRows(
  results: readonly Result[],
  rubric: Rubric,
  before: readonly OverrideRow[],
  after: readonly OverrideRow[],
): Finalised {
  const rowsBefore = rowsByStudent(before);
  const isChanged = ({ submission }: Result, own: readonly OverrideRow[]) => {
    const old = rowsBefore(submission?.id);
    return own.length !== old.length || own.some((row, index) => !saysTheSame(row, old[index]));
  };
  return decide(results, rubric, after, results, isChanged);
}

function decide(
  scored: readonly Result[],
  rubric: Rubric,
  rows: readonly OverrideRow[],
  earlier: readonly Result[],
  isDue: (result: Result, rows: readonly OverrideRow[]) => boolean,
): Finalised {
  const rowsOf = rowsByStudent(rows);
  const earlierById = new Map(earlier.map((result) => [result.submission?.id, result]));
  const submissions = scored.flatMap(({ submission }) => submission ?? []);
  const hasTimes = submissions.some(({ submittedAt }) => submittedAt);
  const results = scored.map((each) => {
    const id = each.submission?.id;
    const own = rowsOf(id);
    if (!isDue(each, own)) return each;
    const decided = withHiddenChange(applyOverrides(each, own), earlierById.get(id), own);
    return applyLatePolicy(decided, rubric.late, own, hasTimes);
  });

  // A row for everyone draws each kind of warning once.
  const aboutRows = new Map(
    results
      .flatMap((result) => rowWarnings(result, rowsOf(result.submission?.id), rubric))
      .map(({ place, kind, message }) => [`${kind} ${place}`, `${place}: ${message}`]),
  );
  return { results, warnings: [...latePolicyWarnings(submissions, rubric.late, rows), ...aboutRows.values()] };
}

function saysTheSame(row: OverrideRow, other: OverrideRow | undefined): boolean {
  if (row.id !== other?.id || row.value !== other.value || row.comment !== other.comment) return false;
  const nameOf = ({ target }: OverrideRow) => (target.kind === 'part' ? target.name : undefined);
  return row.target.kind === other.target.kind && nameOf(row) === nameOf(other);
}

/** A command that fails for everyone whose program works, and never names a line, is more likely broken than right. */
function withoutBrokenCommands(all: readonly Outcomes[]): Outcomes[] {
  const working = all.filter(({ cases }) => cases.some(({ verdict }) => verdict === 'passed'));
  const isBroken = (name: string) =>
    working.length > 1 &&
    working.every(({ checks }) =>
      /^(?:command-failed|unchecked)$/.test(checks.find((each) => each.name === name)?.state ?? ''),
    );
  const broken = (working[0]?.checks ?? []).map(({ name }) => name).filter(isBroken);
  const doubted = (check: CheckOutcome): CheckOutcome =>
    check.state === 'command-failed' && broken.includes(check.name) ? { ...check, state: 'unchecked' } : check;
  return all.map((outcomes) => ({ ...outcomes, checks: outcomes.checks.map(doubted) }));
}

function passedByNobody(all: readonly Outcomes[], { cases, checks }: Rubric): string[] {
  if (all.length < 2) return [];
  const findsFault = (outcomes: Outcomes, name: string) =>
    outcomes.checks.some((check) => check.name === name && check.findings.length > 0);
  return [
    ...cases.filter(({ name }) => !all.some((outcomes) => passes(outcomes, name))),
    ...checks.filter(({ name, run }) => run && all.every((outcomes) => findsFault(outcomes, name))),
  ].map(
    ({ name }) =>
      `Nobody passes ${quote(name)}. Make sure that it and the spec's "submission" are right before you hand back grades.`,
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
        `${quote(twin.id)} and ${quote(submission.id)} handed in the same files, yet only one passes ${quote(name)}. Their verdicts are a matter of luck: look at the case before you hand back grades.`,
      );
    }
  }
  return [...warnings.values()];
}
