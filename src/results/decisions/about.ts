// What a row is about. While that stays as it was, the row applies; once it changes, the row is a question again.

import type { Change } from '../../notices/about-grades.ts';
import { fullPoints } from '../score.ts';
import { lacksFile } from '../state.ts';
import type { CaseResult, CheckResult, Result } from '../types.ts';
import { type About, EVERYONE, ITEMS, mistakeOf } from './entries.ts';
import type { OverrideRow } from './overrides.ts';
import { effectOf } from './values.ts';

export const CHANGES: Change[] = ['work', 'chosen', 'part', 'worth', 'outcome'];

/** What the teacher has before them when they decide. */
export interface Scene {
  /** For a row on the total, it has the decisions on its parts already. */
  result: Result;
  part?: CaseResult | CheckResult;
  /** That of the part. */
  version?: string | undefined;
  /** Another file has been chosen, and has yet to be run. */
  isChoicePending: boolean;
}

export function aboutNow(row: OverrideRow, { result, part, version, isChoicePending }: Scene): About {
  const { student, item, amount } = row;
  const isOwn = student !== EVERYONE;
  const work = isOwn ? result.submission?.hash : undefined;
  // A deadline is the student's, whatever they hand in. How late they were is said of one piece of work.
  if (item === ITEMS.due) return typeof amount === 'object' && 'daysLate' in amount ? { work } : {};
  if (item === ITEMS.file) return { work };

  // What is decided before there is a file to run is meant for the one that will be.
  const isAhead = isChoicePending && lacksFile(result);
  const hasFile = !isAhead && result.cases[0]?.verdict !== 'undecided';
  const chosen = isOwn && hasFile ? (result.submission?.chosen ?? []).join('\n') : undefined;
  const effect = effectOf(amount);
  if (effect === 'comments' || effect === 'accepts' || mistakeOf(row)) return { work, chosen };

  const isInPoints = typeof amount === 'object' && ('points' in amount || 'plus' in amount);
  const worth = isInPoints ? String(fullPoints(part ?? result)) : undefined;
  if (part) return { work, chosen, part: version, worth, outcome: isOwn && !isAhead ? outcomeOf(part) : undefined };
  // A change to a total stays right when what it changes is graded again. A total that is set hides that.
  const hides = isOwn && !isAhead && effect === 'sets' && amount !== 'excused';
  return hides ? { work, chosen, worth, outcome: String(result.score) } : { work, chosen };
}

/** The first fact that is no longer as it was. */
export function changeSince(then: About | undefined, now: About): Change | undefined {
  return CHANGES.find((fact) => then?.[fact] !== undefined && now[fact] !== undefined && then[fact] !== now[fact]);
}

/** With the facts that it lacks filled in. Undefined if it lacks none. */
export function completed(then: About | undefined, now: About): About | undefined {
  const learnt = CHANGES.filter((fact) => then?.[fact] === undefined && now[fact] !== undefined);
  return learnt.length > 0 ? { ...then, ...Object.fromEntries(learnt.map((fact) => [fact, now[fact]])) } : undefined;
}

/** Not the output itself, which may hold a time or an address. */
export function outcomeOf(part: Pick<CaseResult, 'verdict' | 'parts'> | Pick<CheckResult, 'state'>): string {
  if ('state' in part) return part.state;
  const signs = (part.parts ?? []).map(({ passed, earned }) => (earned ? `(${earned.score})` : Number(passed)));
  return part.verdict + signs.join('');
}
