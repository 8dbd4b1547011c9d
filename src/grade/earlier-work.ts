// A class may come in several downloads, such as one with only the late work. Each student keeps their latest. Pure.

import { parseTime } from '../base/time.ts';
import { aboutAll } from '../checks/check.ts';
import { neverRan } from '../judge/outcome.ts';
import type { CheckOutcome, Outcomes } from '../results/types.ts';
import type { Plan } from './plan.ts';

const NOT_RUN =
  'This has changed in the spec, and the work was in a download that is gone. Grade a download that has it, or give the points.';

/** `before` is what the folder had of this student. */
export function withOrigin(
  graded: Outcomes,
  before: Outcomes | undefined,
  { path, layout, marksLate = false }: { path: string; layout: string; marksLate: boolean | undefined },
): Outcomes {
  const earlier = [...(before?.from?.replaces ?? []), before?.submission?.hash ?? ''];
  const replaces = [...new Set(earlier)].filter((hash) => hash !== '' && hash !== graded.submission?.hash);
  const { status, submittedAt, hash, slipDaysBefore } = before?.submission ?? {};
  // What a gradebook said of this very work is in no download.
  const said = status && hash === graded.submission?.hash ? { status, submittedAt } : {};
  return {
    ...graded,
    submission: graded.submission && { ...graded.submission, ...said, layout, slipDaysBefore },
    from: { path, marksLate, replaces },
  };
}

/** Another download has brought later work than this. */
export function isOlder({ submission }: Outcomes, before: Outcomes): boolean {
  const [time, timeBefore] = [submission, before.submission].map((each) => {
    const { clockMs = Number.NaN, offsetMs = 0 } = parseTime(each?.submittedAt ?? '') ?? {};
    return clockMs - offsetMs;
  });
  const difference = Number(time) - Number(timeBefore);
  return Number.isNaN(difference) ? (before.from?.replaces.includes(submission?.hash ?? '') ?? false) : difference < 0;
}

/** The outcomes of work that cannot be run again, under the spec's names of today. One that no longer holds is an error. */
export function carriedOver(outcomes: Outcomes, { earlier, spec, parts, renames }: Plan): Outcomes {
  const stillTrue = <Found extends { name: string }>(all: readonly Found[], name: string): Found | undefined => {
    const old = earlier?.parts.find((part) => renames.get(part.name) === name);
    const now = parts.find((part) => part.name === name);
    const holds =
      earlier?.spec.hash === spec.hash || (old?.version === now?.version && old?.conditions === now?.conditions);
    const found = holds ? all.find((each) => each.name === old?.name) : undefined;
    return found && { ...found, name };
  };
  const { cases, checks } = spec.rubric;
  return {
    ...outcomes,
    cases: cases.map(({ name }) => stillTrue(outcomes.cases, name) ?? { name, ...neverRan('error', NOT_RUN) }),
    checks: checks.map(({ name, manual }): CheckOutcome => {
      if (manual) return { name, state: 'manual', findings: [] };
      return stillTrue(outcomes.checks, name) ?? { name, state: 'unchecked', findings: [aboutAll(NOT_RUN)] };
    }),
  };
}
