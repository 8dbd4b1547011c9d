// One student's symptoms, sorted into their own mistakes. One wrong answer says little, since many bugs print "no" for
// "yes". So a mistake is known by all that it does, in every case, and two students share it only if all of that is alike.

import { groupBy } from '../../base/group-by.ts';
import { shortHash } from '../../base/short-hash.ts';
import { wentRight } from '../state.ts';
import type { CaseOutcome, Outcomes } from '../types.ts';
import { rightLinesIn } from './lines.ts';
import { type Symptom, symptomsOf } from './symptoms.ts';

export interface OwnSymptom extends Symptom {
  case: string;
  /** The symptom's id, a hyphen, and that of its company. It does not depend on who else is in the class. */
  fullId: string;
  /** Equal for those who made the same mistake. */
  mistake: string;
  /** Stands for this symptom in this case, with its evidence. */
  sign: string;
  /** Those of all its company. */
  signs: readonly string[];
  /** It is plain from this symptom alone, as a typo is. */
  isSlip: boolean;
}

/** In the order of the cases. */
export function ownSymptoms({ cases, submission }: Pick<Outcomes, 'cases' | 'submission'>): OwnSymptom[] {
  if (cases.every(wentRight)) return [];
  const right = rightLinesIn(cases);
  const all = cases.flatMap((each) => symptomsOf(each, right).map((symptom) => ({ ...symptom, case: each.name })));
  const tiedTo = tied(all);
  const sorted = new Map<Symptom, OwnSymptom>();
  for (const same of groupBy(all, (each) => tiedTo(each)).values()) {
    const isSlip = same.every(({ slip }) => slip !== undefined && slip === same[0]?.slip);
    const work = saysNothing(same, cases) && submission?.hash;
    const signOf = (each: (typeof all)[number]) => JSON.stringify([each.case, each.id, each.evidence, work]);
    const signs = [...new Set(same.map(signOf))].sort();
    const company = isSlip ? '0' : shortHash(signs);
    for (const each of same) {
      const mistake = isSlip ? each.id : company;
      sorted.set(each, { ...each, fullId: `${each.id}-${company}`, mistake, sign: signOf(each), signs, isSlip });
    }
  }
  return all.flatMap((each) => sorted.get(each) ?? []);
}

/** A credit that names only this is for the symptom in any company, as those of earlier releases are. */
export function symptomOf(fullId: string): string {
  return fullId.split('-')[0] ?? '';
}

/** Gives one symptom for all that share a tie, directly or through others. */
function tied(all: readonly Symptom[]): (symptom: Symptom) => Symptom {
  const leaders = new Map<Symptom, Symptom>();
  const firsts = new Map<string, Symptom>();
  const leaderOf = (symptom: Symptom) => {
    let leader = symptom;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    return leader;
  };
  for (const symptom of all) {
    for (const tie of [symptom.id, ...symptom.ties]) {
      const [one, other] = [leaderOf(firsts.get(tie) ?? symptom), leaderOf(symptom)];
      if (one !== other) leaders.set(other, one);
      firsts.set(tie, one);
    }
  }
  return leaderOf;
}

/** A program that hangs, or gives one wrong answer to most input, hides its bug. Only the very same files are sure to share that. */
function saysNothing(same: readonly (Symptom & { case: string })[], cases: readonly CaseOutcome[]): boolean {
  const firsts = same.filter(({ later }) => !later);
  if (cases.length < 2 || firsts.length === 0 || firsts.some(({ answer }) => answer === undefined)) return false;
  const isMostly = new Set(firsts.map((each) => each.case)).size > cases.length / 2;
  const isConstant = firsts.every(({ answer }) => answer === firsts[0]?.answer);
  return isConstant && (isMostly || cases.every(({ transcript }) => transcript === cases[0]?.transcript));
}
