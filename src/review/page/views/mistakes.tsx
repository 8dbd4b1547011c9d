// One mistake at a time: what it looks like, who made it, and one decision for them all.

import { useRef, useState } from 'preact/hooks';
import { shorten, visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { creditInWords } from '../../../report/facts.ts';
import { GroupCost, GroupExample, Standings } from '../../../report/html/class/groups.tsx';
import { Sources } from '../../../report/html/student/source.tsx';
import { StudentLink } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { pointsBack } from '../../../results/decisions/overrides.ts';
import { creditable, creditOf, newcomersTo, symptomIdsOf } from '../../../results/mistakes/credit.ts';
import type { MistakeGroup } from '../../../results/mistakes/groups.ts';
import { answerNewcomers, creditGroup } from '../../decide/credits.ts';
import type { Decision } from '../../decide/desk.ts';
import { shownOn } from '../../decide/marks.ts';
import { Button, Form, Key, Panel, useReview } from '../controls.tsx';
import { Gone, Pager, RailItems, Workspace } from '../layout.tsx';
import { groupLink } from '../links.ts';

const CREDITS = [
  { percent: 0, words: 'None' },
  { percent: 25, words: '¼' },
  { percent: 50, words: 'Half' },
  { percent: 75, words: '¾' },
  { percent: 100, words: 'All' },
];

export function MistakesView({ id }: { id: string }) {
  const { all, groups } = useReview().desk;
  // A mistake may have been joined to another since the link was made.
  const at = id === '' ? 0 : groups.findIndex((each) => each.key === id || symptomIdsOf(each).has(id));
  const group = groups[at];
  if (!group && id !== '') {
    return (
      <Gone title="That mistake is gone">
        Nobody makes it since the class was graded again. <a href={groupLink()}>See the mistakes that there are.</a>
      </Gone>
    );
  }
  if (!group) {
    return (
      <main class="end">
        <h1 tabIndex={-1}>Nobody fails a case</h1>
      </main>
    );
  }
  const items = groups.map((each) => ({
    link: () => groupLink(each),
    title: each.heading.replace(/^The program (.)/, (_, first) => first.toUpperCase()),
    count: each.members.length,
    done: creditOf(each, all.credits) !== undefined && newcomersTo(each, all).length === 0,
  }));
  const onward =
    items
      .slice(at + 1)
      .find(({ done }) => !done)
      ?.link() ?? '#';
  return (
    <div class="railed">
      <nav class="rail wide" aria-label="Mistakes">
        <section class="current">
          <RailItems items={items} at={at} />
        </section>
      </nav>
      <div>
        <GroupView key={group.key} group={group} kicker="Mistake" />
        <Pager
          place={`${at + 1} of ${groups.length}`}
          previous={items[at - 1]?.link()}
          next={items[at + 1]?.link()}
          onward={onward}
        />
      </div>
    </div>
  );
}

export function GroupView({ group, kicker, advance }: { group: MistakeGroup; kicker: string; advance?: () => void }) {
  const { all } = useReview().desk;
  const newcomers = newcomersTo(group, all);
  const [shown, setShown] = useState(0);
  const members = newcomers.length > 0 ? newcomers : group.members;
  const member = members[shown % members.length];
  const example = all.results[member?.index ?? -1];
  const head = (
    <header class="title">
      <div>
        <p class="kicker">
          {kicker} · {plural(group.members.length, 'student')}
        </p>
        <h1 tabIndex={-1} class="long">
          {visible(group.heading)}
        </h1>
        <p>
          <GroupCost group={group} />
        </p>
      </div>
    </header>
  );
  const side = (
    <>
      {newcomers.length > 0 && <Offer group={group} count={newcomers.length} advance={advance} />}
      <CreditPanel group={group} />
    </>
  );
  return (
    <Workspace head={head} side={side}>
      <div class="card body">
        <Standings all={all} group={group} />
      </div>
      {example && (
        <>
          <div class="example">
            <h2>
              As <StudentLink result={example} /> made it, in {visible(member?.losses[0]?.case ?? '')}
            </h2>
            {members.length > 1 && (
              <Button keys="v" repeats onPress={() => setShown(shown + 1)}>
                View another
              </Button>
            )}
          </div>
          <GroupExample all={all} group={group} member={member} />
          <Sources key={idOf(example)} result={example} />
        </>
      )}
    </Workspace>
  );
}

function Offer({ group, count, advance }: { group: MistakeGroup; count: number; advance: (() => void) | undefined }) {
  const { client, desk } = useReview();
  const credit = creditOf(group, desk.all.credits);
  const settle = (label: string, decision: Decision) => {
    void client.decide(`${label} for ${plural(count, 'more student')}`, decision);
    advance?.();
  };
  return (
    <Panel title={`${plural(count, 'more student has', 'more students have')} made it`}>
      <p class="note">{credit && visible(creditInWords(credit))}</p>
      <Button keys="y" class="primary" onPress={() => settle('The same credit', answerNewcomers(group))}>
        Give them the same
      </Button>
      <Button keys="x" onPress={() => settle('No credit', answerNewcomers(group, { declines: true }))}>
        Leave them as graded
      </Button>
    </Panel>
  );
}

function CreditPanel({ group }: { group: MistakeGroup }) {
  const { client, desk } = useReview();
  const { results, credits } = desk.all;
  const credit = creditOf(group, credits);
  // What the teacher has begun to change stays, whatever another tab saves meanwhile.
  const [draft, setDraft] = useState<{ percent?: string; comment?: string }>({});
  const { percent = `${credit?.percent ?? 50}`, comment: text = credit?.comment ?? '' } = draft;
  const change = (part: typeof draft) => setDraft((earlier) => ({ ...earlier, ...part }));
  const comment = useRef<HTMLInputElement>(null);
  const given = { percent: Number(percent) || 0, comment: text };
  const gains = group.members.flatMap(({ index, losses }) => {
    const result = results[index];
    const points = losses.flatMap((loss) => {
      const lost = result && creditable(result, loss);
      return lost && !lost.unmet ? pointsBack((given.percent / 100) * loss.share, lost) : [];
    });
    return points.length > 0 ? Number(points.reduce((sum, each) => sum + each, 0).toFixed(2)) : [];
  });
  const [least, most] = [Math.min(...gains), Math.max(...gains)];
  const save = async () => {
    const label = `${given.percent}% back for ${plural(gains.length, 'student')}`;
    const isSaved = await client.decide(label, creditGroup(group, given));
    if (isSaved) setDraft((later) => (later === draft ? {} : later));
    return isSaved;
  };
  const pick = (each: number) => {
    change({ percent: `${each}` });
    comment.current?.focus();
  };
  return (
    <Panel title="Give back, of the points it cost">
      <Form class="credit" label={`Credit for “${visible(shorten(group.heading, 80))}”`} onSave={save} keepsValues>
        <div class="segments">
          {CREDITS.map((each, index) => (
            <Button
              key={each.percent}
              keys={`${index}`}
              pressed={given.percent === each.percent}
              onPress={() => pick(each.percent)}
            >
              {each.words}
            </Button>
          ))}
        </div>
        <label class="field">
          <Key keys="p" />
          <span>Per cent</span>
          <input
            data-key="p"
            type="number"
            min="0"
            max="100"
            step="any"
            required
            value={percent}
            onInput={(event) => change({ percent: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          <Key keys="c" />
          <span>Comment</span>
          <input
            ref={comment}
            data-key="c"
            autocomplete="off"
            placeholder="For each of them"
            value={text}
            onInput={(event) => change({ comment: event.currentTarget.value })}
          />
        </label>
        <button type="submit" class="action primary">
          {credit ? 'Change it for' : 'Give it to'} {plural(gains.length, 'student')}
        </button>
        {group.cases.some((name) => shownOn(desk, name).shown) && (
          <p class="quiet">Students read your comment even where only a hidden case shows the mistake.</p>
        )}
        {most > 0 && (
          <p class="quiet">Each gets {least === most ? plural(most, 'point') : `${least} to ${most} points`} back.</p>
        )}
      </Form>
      {credit && (
        <Button onPress={() => client.decide('Taking a credit back', creditGroup(group))}>Take it back</Button>
      )}
    </Panel>
  );
}
