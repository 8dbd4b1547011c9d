// `needs`: a case earns its points only if others passed. Outcomes know nothing of it, so a decision about one case can free
// another with no new run.

import { reachable } from '../base/reachable.ts';
import { quote } from '../base/text/visible.ts';
import type { CaseResult, CaseRubric, Outcome } from './types.ts';

type Needing = Pick<CaseRubric, 'name' | 'needs'>;

/** `decide` lays the teacher's decisions over a case, before those that need it are looked at. */
export function withNeeds(
  cases: readonly CaseResult[],
  rubric: readonly Needing[],
  decide = (each: CaseResult) => each,
): CaseResult[] {
  const byName = new Map(cases.map((each) => [each.name, each]));
  for (const { name, needs = [] } of inOrderOfNeeds(rubric)) {
    const own = byName.get(name);
    const unmet = needs.flatMap((need) => byName.get(need) ?? []).filter((each) => !isMet(each));
    if (own) byName.set(name, decide(unmet.length > 0 ? blocked(own, unmet) : own));
  }
  return [...byName.values()];
}

/** Each after all that it needs. Those that wait on a cycle are left out. */
export function inOrderOfNeeds<Each extends Needing>(cases: readonly Each[]): Each[] {
  const ordered: Each[] = [];
  const waiting = new Set(cases.map(({ name }) => name));
  for (let left = cases, before = -1; ordered.length > before; ) {
    before = ordered.length;
    left = left.filter((each) => {
      if (each.needs?.some((need) => waiting.has(need))) return true;
      ordered.push(each);
      waiting.delete(each.name);
      return false;
    });
  }
  return ordered;
}

/** The names, and those of all the cases that these need, however indirectly. */
export function withAllNeeded(names: readonly string[], cases: readonly Needing[]): Set<string> {
  const needsOf = new Map(cases.map(({ name, needs }) => [name, needs]));
  return reachable(names, (name) => needsOf.get(name) ?? []);
}

/** The names of the cases whose failure costs points: their own, or those of a case that needs them. */
export function casesAtStake(cases: readonly (Needing & { points: number })[]): Set<string> {
  return withAllNeeded(
    cases.filter(({ points }) => points > 0).map(({ name }) => name),
    cases,
  );
}

/** A case that needs a skipped one is skipped too. */
export function skippedWith(need: string): Outcome {
  const message = `It needs ${quote(need)}, which is skipped.`;
  return { verdict: 'skipped', transcript: '', typed: [], guessed: false, message };
}

function isMet({ verdict, countsAsPassed, score, maxScore, extraCredit = maxScore }: CaseResult): boolean {
  return verdict === 'passed' || countsAsPassed || (extraCredit > 0 && score !== null && score >= extraCredit);
}

/** While none of them is known to have failed, nothing is known of the points either. */
function blocked(own: CaseResult, unmet: readonly CaseResult[]): CaseResult {
  if (own.verdict === 'skipped') return own;
  const skipped = unmet.find(({ verdict }) => verdict === 'skipped');
  if (skipped) return { name: own.name, ...skippedWith(skipped.name), score: 0, maxScore: 0 };
  const failed = unmet.filter(({ score }) => score !== null);
  const isOpen = failed.length === 0;
  const isMoot = own.score === 0 && own.verdict !== 'passed';
  return {
    ...own,
    verdict: own.verdict === 'passed' ? 'blocked' : own.verdict,
    score: own.score === null || (isOpen && !isMoot) ? null : 0,
    unmet: { names: (isOpen ? unmet : failed).map(({ name }) => name), isOpen },
  };
}
