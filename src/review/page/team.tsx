// Whom a decision is for: a team, or one member.
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { listOf } from '../../base/text/words.ts';
import { scoreInWords } from '../../report/facts.ts';
import { go, linkTo } from '../../report/html/navigation.ts';
import { nameOf } from '../../report/html/widgets.tsx';
import { idOf } from '../../results/class.ts';
import { ITEMS } from '../../results/decisions/entries.ts';
import type { Result } from '../../results/types.ts';
import { resultOf, scoredItem } from '../decide/desk.ts';
import { deskFor, differing, teamOf } from '../decide/teams.ts';
import { Key, Panel, ReviewContext, useReview } from './controls.tsx';

/** The controls inside show all that counts for this student, and decide for their team unless they are `alone`. */
export function AsMember({
  id,
  alone = false,
  children,
}: {
  id: string;
  alone?: boolean;
  children: ComponentChildren;
}) {
  const review = useReview();
  const own = useMemo(() => ({ ...review, desk: deskFor(review.desk, id), alone }), [review, id, alone]);
  return <ReviewContext.Provider value={own}>{children}</ReviewContext.Provider>;
}

/** Whether decisions about this student go to others too. */
export function useIsForTeam(result: Result): boolean {
  const { desk, alone } = useReview();
  return !alone && teamOf(desk, idOf(result)).length > 1;
}

export function TeamPanel({ result, item }: { result: Result; item: string }) {
  const { client, desk, alone } = useReview();
  const id = idOf(result);
  const members = teamOf(desk, id).flatMap((each) => resultOf(desk, each) ?? []);
  if (members.length < 2) return null;
  const others = differing(client.desk ?? desk, id, item);
  const unlike = members
    .filter((each) => others.includes(idOf(each)))
    .map((each) => nameOf(each) + (item === ITEMS.due ? '' : ` (${scoreInWords(scoredItem(each, item))})`));
  const choose = (member: string) => {
    const place = { student: member || id, ...(item !== ITEMS.due && { item }) };
    go(linkTo(member ? { ...place, only: 'yes' } : place));
  };
  return (
    <Panel>
      <label class="field">
        <Key keys="T" />
        <span>For</span>
        <select data-key="T" value={alone ? id : ''} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">The whole team</option>
          {members.map((each) => (
            <option key={idOf(each)} value={idOf(each)}>
              Only {nameOf(each)}
            </option>
          ))}
        </select>
      </label>
      <p class="quiet">
        The team is {listOf(members.map(nameOf), 'and')}.{alone && ' They share their file and the comments on lines.'}
      </p>
      {unlike.length > 0 && <p class="note">Decided otherwise for {listOf(unlike, 'and')}.</p>}
    </Panel>
  );
}
