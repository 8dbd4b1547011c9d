// The one way from outcomes to results. It needs no download and no program, so every command that shows or changes
// a grade calls it, always on the whole class.

import { withoutBrokenChecks } from './broken-checks.ts';
import { studentsOf } from './class.ts';
import { classWarnings } from './class-warnings.ts';
import { applyLatePolicy, everyoneLateWarnings, latePolicyWarnings } from './late.ts';
import { applyOverrides, type OverrideRow, rowsByStudent } from './overrides.ts';
import { rowWarnings, withHiddenChange } from './row-warnings.ts';
import { scoreOutcomes } from './score.ts';
import type { Outcomes, Result, Rubric } from './types.ts';

interface Finalised {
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
  const applied = withoutBrokenChecks(outcomes, rubric);
  const scored = applied.outcomes.map((each) => scoreOutcomes(each, rubric));
  const { results, warnings } = decide(scored, rubric, rows, earlier, () => true);
  return {
    results,
    warnings: [...applied.warnings, ...classWarnings(outcomes, rubric), ...warnings],
  };
}

/**
 * A short cut to the results of `finalise`, where only the rows have changed. A student whose rows are as they were
 * keeps the very same result. The warnings are only those about decisions.
 */
export function finaliseChanged(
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
  const submissions = studentsOf(scored);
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
  const aboutLateness = [...latePolicyWarnings(submissions, rubric.late, rows), ...everyoneLateWarnings(results)];
  return { results, warnings: [...aboutLateness, ...aboutRows.values()] };
}

function saysTheSame(row: OverrideRow, other: OverrideRow | undefined): boolean {
  if (row.id !== other?.id || row.value !== other.value || row.comment !== other.comment) return false;
  const nameOf = ({ target }: OverrideRow) => (target.kind === 'part' ? target.name : undefined);
  return row.target.kind === other.target.kind && nameOf(row) === nameOf(other);
}
