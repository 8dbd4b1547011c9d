import { asGraded } from './overrides.ts';
import type { CheckOutcome, CheckResult, Outcomes, Result, Rubric } from './types.ts';

/** The outcomes that a stored result was made from, so that it can be finalised again with nothing run. */
export function outcomesOf(result: Result, rubric: Rubric): Outcomes {
  const { submission, target, guesses, review, doubts, sources, candidates } = result;
  const cases = result.cases.map(({ score, maxScore, extraCredit, override, ...outcome }) => outcome);
  const checks = rubric.checks.flatMap((worth) => {
    const check = result.checks.find(({ name }) => name === worth.name);
    return check
      ? { name: check.name, state: stateBehind(asGraded(check), worth, result), findings: check.findings }
      : [];
  });
  return { submission, target, cases, checks, guesses, review, doubts, sources, candidates };
}

function stateBehind(
  { score, findings }: CheckResult,
  { points, penalty, manual, run }: Rubric['checks'][number],
  { sources }: Result,
): CheckOutcome['state'] {
  if (manual) return 'manual';
  if (score === null) return 'unchecked';
  const namesNoFile = findings.length > 0 && findings.every(({ file }) => file === '');
  if (run && namesNoFile && sources.length > 0 && score === -penalty) return 'command-failed';
  if (score === points && findings.every(({ review }) => review)) return 'met';
  return score === -penalty ? 'not-met' : 'no-code';
}
