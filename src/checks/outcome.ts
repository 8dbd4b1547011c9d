import type { CheckOutcome, Finding } from '../results/types.ts';
import type { Check } from './check.ts';

const MAX_FINDINGS = 50;

/** A check is met unless something is found for certain. One with no price only flags what it finds. */
export function judgeFindings(check: Check, findings: Finding[]): CheckOutcome {
  const isFree = check.points === 0 && check.penalty === 0;
  const weighed = isFree ? findings.map((finding) => ({ ...finding, review: true })) : findings;
  return checkOutcome(check, weighed.some(({ review }) => !review) ? 'not-met' : 'met', weighed);
}

export function checkOutcome({ name }: Check, state: CheckOutcome['state'], findings: Finding[] = []): CheckOutcome {
  const certainFirst = findings.toSorted((a, b) => Number(a.review ?? false) - Number(b.review ?? false));
  return { name, state, findings: certainFirst.slice(0, MAX_FINDINGS) };
}

export function aboutAll(message: string): Finding {
  return { file: '', line: null, message };
}
