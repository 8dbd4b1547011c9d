import { holding, noticeText } from '../../../notices/notice.ts';
import { go } from '../../../report/html/navigation.ts';
import { Cases } from '../../../report/html/student/case.tsx';
import { NoteList } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { ITEMS } from '../../../results/decisions/entries.ts';
import { daysLateValue } from '../../../results/decisions/values.ts';
import type { Decision } from '../../decide/desk.ts';
import { chooseLatePolicy, giveValue } from '../../decide/marks.ts';
import { nextOpen, noticesOf } from '../../decide/queue.ts';
import { Button, Field, Panel, useReview } from '../controls.tsx';
import { taskLink } from '../links.ts';
import { Deadline } from '../panels.tsx';
import { Answers, Layout, type TaskProps, TotalField } from './task-parts.tsx';

export function LateTask(props: TaskProps) {
  const { result, task, advance } = props;
  const { lateness, submission } = result;
  const policy = useReview().desk.all.specs[0]?.rubric.late;
  const zone = policy?.zone;
  const asked = holding(noticesOf(task, result));
  const facts = {
    Due: lateness?.due ?? policy?.due ?? 'As the LMS has it',
    'Handed in': submission?.submittedAt ?? 'The download does not say',
    ...(zone && { 'Time zone': zone }),
    'Before the penalty': lateness?.before ?? 'No total yet',
  };
  const daysLate = (typed: string): [string, Decision] => {
    const value = /^\s*\d+\s*$/.test(typed) ? daysLateValue(Number(typed)) : typed;
    return [value, giveValue(idOf(result), ITEMS.due, value)];
  };
  const side = (
    <>
      <Panel title="Late work">
        {lateness?.unconfirmed ? (
          <WhosePenalty {...props} />
        ) : (
          <Answers {...props} keys="y" label="Let it stand" item={ITEMS.due} />
        )}
        {(!submission?.submittedAt || asked.length > 0) && (
          <Field label="Days late" keys="D" placeholder="2" result={result} decisionFor={daysLate} />
        )}
        {asked.length > 0 && <TotalField result={result} />}
      </Panel>
      <Deadline result={result} onWaive={advance} />
    </>
  );
  return (
    <Layout {...props} side={side}>
      <NoteList title="The total waits for you" notes={asked.map(noticeText)} tone="warn" />
      <dl class="facts card">
        {Object.entries(facts).map(([name, fact]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{`${fact}`.replace(/(?<=\d)T(\d\d:\d\d)(?::00)?/, ' $1 ')}</dd>
          </div>
        ))}
      </dl>
      <Cases result={result} />
    </Layout>
  );
}

/** One answer serves the whole class. */
function WhosePenalty({ task }: TaskProps) {
  const { client, desk } = useReview();
  const choose = (whose: 'spec' | 'lms', label: string) => () => {
    const stillHeld = desk.all.results.filter((each) => whose === 'spec' && holding(noticesOf(task, each)).length > 0);
    const left = client.tasks.filter(
      ({ kind, about }) => kind !== 'late' || stillHeld.some((each) => idOf(each) === about),
    );
    void client.decide(label, chooseLatePolicy(whose));
    go(taskLink(nextOpen(client.presence.free(left))));
  };
  return (
    <>
      <p>Canvas may take its own late penalty on top of the spec’s. Which applies to this class?</p>
      <Button keys="y" class="primary" onPress={choose('spec', 'The spec’s late penalty applies')}>
        The spec’s: Canvas’s is off
      </Button>
      <Button keys="l" onPress={choose('lms', 'Canvas’s late penalty applies')}>
        Canvas’s: take none here
      </Button>
    </>
  );
}
