// What the page shows of the other markers, and of how this one marks.

import { useLayoutEffect, useRef } from 'preact/hooks';
import { attempt } from '../../base/attempt.ts';
import { visible } from '../../base/text/visible.ts';
import { listOf, plural } from '../../base/text/words.ts';
import { go, type Route } from '../../report/html/navigation.ts';
import { nameOf } from '../../report/html/widgets.tsx';
import { isInSection } from '../../results/sections.ts';
import { awaitsTeacher } from '../../results/state.ts';
import { resultOf } from '../decide/desk.ts';
import type { Task } from '../decide/queue.ts';
import { teamOf } from '../decide/teams.ts';
import type { Claim } from '../protocol.ts';
import { useReview } from './controls.tsx';
import { taskLink } from './links.ts';

/** Claims the student who is open, and says who else has them. */
export function Claimed({ route }: { route: Route }) {
  const { client, desk } = useReview();
  const id = route.student ?? client.tasks.find((each) => each.id === route.task)?.about;
  useLayoutEffect(() => client.presence.open(id === undefined ? [] : [...teamOf(desk, id)]));
  const holders = id === undefined ? [] : client.presence.holdersOf(id);
  if (holders.length === 0) return null;
  const result = resultOf(desk, id ?? '');
  return (
    <p class="banner warn" id="claimed" role="status">
      {`${result ? nameOf(result) : 'This'} is also open for ${namesOf(holders, desk.state.author)}.`}
    </p>
  );
}

/** Two who go on at the same moment are sent to the same student. The later one goes further, unless they have begun. */
export function useGivingWay(task: Task | undefined, onward: string): void {
  const { client, desk } = useReview();
  const { presence, status, typing } = client;
  const link = task && taskLink(task);
  const last = useRef({ link, onward, wasSent: location.hash === '' || location.hash === '#' });
  if (link !== last.current.link) last.current = { link, onward, wasSent: link === last.current.onward };
  last.current.onward = onward;
  useLayoutEffect(() => {
    if (!task || !last.current.wasSent || presence.answered !== teamOf(desk, task.about).join('\n')) return;
    last.current.wasSent = false;
    const isTaken = presence.holdersOf(task.about).some(({ isFirst }) => isFirst);
    if (isTaken && !task.done && typing.size === 0 && !status.saving.includes(location.hash))
      go(onward, { replace: true });
  });
}

/** What is still open, though it is not this marker's to settle. */
export function WithOthers() {
  const { client, desk } = useReview();
  const { section, author } = desk.state;
  const open = client.tasks.filter(({ done }) => !done);
  const taken = open.filter(({ about }) => client.presence.holdersOf(about).length > 0);
  const holders = namesOf(
    taken.flatMap(({ about }) => client.presence.holdersOf(about)),
    author,
  );
  const elsewhere = desk.all.results.filter(
    (result) => section && !isInSection(result.submission?.section, section) && awaitsTeacher(result),
  );
  return (
    <>
      {taken.length > 0 && (
        <p class="note warn">{`${plural(taken.length, 'item is', 'items are')} still open for ${holders}.`}</p>
      )}
      {elsewhere.length > 0 && (
        <p class="note warn">
          {`Outside ${visible(section ?? '')}, ${plural(elsewhere.length, 'student has', 'students have')} no total yet.`}
        </p>
      )}
    </>
  );
}

/** Who is marking, and the switch for names. */
export function Seat() {
  const { client, desk } = useReview();
  const { author, section, hidesNames = false } = desk.state;
  const atFirst = useRef(hidesNames);
  // The address, the search and the places that the tab remembers are all in the old terms.
  useLayoutEffect(() => {
    if (hidesNames === atFirst.current) return;
    go('#', { replace: true });
    attempt(() => sessionStorage.clear());
    location.replace(location.pathname);
  }, [hidesNames]);
  const label = hidesNames ? 'Showing names' : 'Hiding names';
  const who = visible([author, section].filter(Boolean).join(' · '));
  return (
    <p class="seat">
      <span class="quiet" title={`You are marking as ${who}`}>
        {who}
      </span>
      <button
        type="button"
        class="link"
        data-key="N"
        onClick={() => client.ask(label, { kind: 'names', hidden: !hidesNames })}
      >
        {hidesNames ? 'Show names' : 'Hide names'}
      </button>
    </p>
  );
}

function namesOf(claims: readonly Claim[], self: string): string {
  const names = claims.map(({ by }) => (by === self ? 'you in another tab' : visible(by)));
  return listOf([...new Set(names)], 'and');
}
