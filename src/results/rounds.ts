// `nim test --repeat`: the results of several rounds → one, which says of each case whether it varied.

import { totalOf } from './score.ts';
import { countSkipped, isFailure, wentRight } from './state.ts';
import type { CaseResult, Result } from './types.ts';

/** All are of the same cases. Each is shown by its first failure, so one that varies never passes. */
export function overRounds(first: Result, others: readonly Result[]): Result {
  const cases = first.cases.map((each, index) =>
    caseOverRounds(
      each,
      others.flatMap((other) => other.cases[index] ?? []),
    ),
  );
  return { ...first, ...totalOf([...cases, ...first.checks]), cases };
}

function caseOverRounds(first: CaseResult, others: readonly CaseResult[]): CaseResult {
  const all = [first, ...others];
  const failure = all.find(isFailure);
  if (new Set(all.map(essenceOf)).size === 1) return failure ?? first;
  const varies = { runs: all.length, passed: all.filter(wentRight).length };
  const message = `It was skipped in ${countSkipped(all)} of its runs, and not in the others. Make its condition steady.`;
  return { ...(failure ?? { ...first, verdict: 'error', score: null, message }), varies };
}

/** What a pattern allows is no variation, nor is the point at which a limit cut the output off, nor that of a needed case. */
function essenceOf(result: CaseResult): string {
  const { verdict, step, mismatch, ending } = result;
  if (wentRight(result)) return 'passed';
  return JSON.stringify([verdict, step?.number, ending?.kind === 'exited' && [ending.status, mismatch?.differences]]);
}
