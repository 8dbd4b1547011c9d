import { visible, visibleLines } from '../../../base/text/visible.ts';
import { listOf } from '../../../base/text/words.ts';
import { idOf } from '../../../results/class.ts';
import { causesOf } from '../../../results/explain.ts';
import { creditOf, type Standing, standingOf } from '../../../results/mistakes/credit.ts';
import type { Member, MistakeGroup } from '../../../results/mistakes/groups.ts';
import type { Results } from '../../../results/types.ts';
import { creditInWords, findCaseRecord } from '../../facts.ts';
import { Causes, Failure, Inputs, Parts } from '../student/case.tsx';
import { Badge, By, StudentLink, type Tone } from '../widgets.tsx';
import { FirstFew, Fold } from './fold.tsx';

const GROUPS_SHOWN = 30;
const OPEN_GROUPS = 3;
const NAMES_SHOWN = 12;

interface GroupProps {
  all: Results;
  group: MistakeGroup;
}

export function MistakeList({ all, groups }: { all: Results; groups: MistakeGroup[] }) {
  if (groups.length === 0) return <p class="quiet">Nobody fails a case.</p>;
  const cards = groups.map((group, index) => {
    const { key, members, heading } = group;
    const summary = (
      <>
        <span class="count">
          {members.length}
          <small class="quiet">{members.length === 1 ? 'student' : 'students'}</small>
        </span>
        <span class="gist">
          <b>{visible(heading)}</b>
          <GroupCost group={group} />
        </span>
      </>
    );
    return (
      <Fold key={key} name={key} class="card group" open={index < OPEN_GROUPS} summary={summary}>
        {() => (
          <div class="body">
            <GroupExample all={all} group={group} />
            <Standings all={all} group={group} />
          </div>
        )}
      </Fold>
    );
  });
  return (
    <>
      <p class="quiet">Each student is listed under each mistake that they made. The most common comes first.</p>
      <FirstFew name="groups" items={cards} most={GROUPS_SHOWN} rest="rarer mistake" />
    </>
  );
}

export function GroupCost({ group: { cases, line } }: { group: MistakeGroup }) {
  return (
    <span class="quiet">
      Costs {visible(listOf(cases, 'and'))}
      {line && (
        <>
          {' '}
          · as at <code>{visible(line)}</code>
        </>
      )}
    </span>
  );
}

/** How the mistake looks in one member's run: the first one's, unless another is named. */
export function GroupExample({ all, group, member = group.members[0] }: GroupProps & { member?: Member | undefined }) {
  const result = all.results[member?.index ?? -1];
  const loss = member?.losses[0];
  const failure = result?.cases.find(({ name }) => name === loss?.case);
  if (!result || !failure) return null;
  const part = failure.parts?.find(({ name, passed }) => !passed && name === loss?.part);
  if (part) return <Parts parts={[part]} />;
  const isFirst = group.heading.includes(failure.mismatch?.diagnosis ?? '');
  const record = findCaseRecord(all, result, failure.name);
  const span = { before: 3, after: isFirst || failure.log ? 0 : 30 };
  return (
    <>
      <Causes causes={causesOf(failure).errors} />
      <Failure result={failure} record={record} span={span} known={group.heading} />
      <Inputs outcome={failure} record={record} />
    </>
  );
}

/** The members, by whether the teacher has dealt with them. */
export function Standings({ all, group }: GroupProps) {
  const credit = creditOf(group, all.credits);
  const members = group.members.flatMap(({ index, losses }) => {
    const result = all.results[index];
    return result ? { result, standing: standingOf(result, losses) } : [];
  });
  const lists: [Standing, Tone, string][] = [
    ['open', credit ? 'warn' : 'plain', 'as graded'],
    ['given', 'good', 'dealt with'],
    ['by-hand', 'plain', 'scored by hand'],
  ];
  return (
    <>
      {credit && (
        <p class="note">
          {visibleLines(creditInWords(credit))}
          <By names={[credit.by]} />
        </p>
      )}
      {lists.map(([standing, tone, words]) => {
        const links = members
          .filter((each) => each.standing === standing)
          .map(({ result }) => <StudentLink key={idOf(result)} result={result} />);
        if (links.length === 0) return null;
        return (
          <div key={standing} class="standing">
            <Badge tone={tone}>{`${links.length} ${words}`}</Badge>
            <div>
              <FirstFew name={`names ${group.key} ${standing}`} items={links} most={NAMES_SHOWN}>
                {(some) => <p class="names">{some}</p>}
              </FirstFew>
            </div>
          </div>
        );
      })}
    </>
  );
}
