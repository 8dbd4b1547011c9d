import { useLayoutEffect } from 'preact/hooks';
import { groupBy } from '../../../base/group-by.ts';
import { visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { noticeText } from '../../../notices/notice.ts';
import { Bar, Charts } from '../../../report/html/class/charts.tsx';
import { go, routeOf } from '../../../report/html/navigation.ts';
import { NoteList } from '../../../report/html/widgets.tsx';
import { creditOf } from '../../../results/mistakes/credit.ts';
import { resultOf } from '../../decide/desk.ts';
import { nextOpen, type Task } from '../../decide/queue.ts';
import { useReview } from '../controls.tsx';
import { Gone, Pager, RailItems } from '../layout.tsx';
import { END, groupLink, taskLink } from '../links.ts';
import { AsMember } from '../team.tsx';
import { HandBack } from './hand-back.tsx';
import { GroupView } from './mistakes.tsx';
import { TASK_VIEWS } from './tasks.tsx';

export function QueueView({ id }: { id: string | undefined }) {
  const { tasks, status } = useReview().client;
  const named = tasks.find((each) => each.id === id);
  const task = id === undefined ? nextOpen(tasks) : named;
  // The address pins the task, which would otherwise give way to the next as soon as it is settled.
  useLayoutEffect(() => {
    if (id === undefined) go(taskLink(task), { replace: true });
  });
  const isGone = !named && id !== undefined && id !== END;
  const at = task ? tasks.indexOf(task) : tasks.length;
  // A quick teacher is ahead of the saving, and must not be sent back to what they have just settled.
  const leaving = status.saving.map((link) => routeOf(link).task);
  const remaining = tasks.filter((each) => each === task || !leaving.includes(each.id));
  const onward = taskLink(nextOpen(remaining, task));
  return (
    <div class="railed">
      <Rail tasks={tasks} current={task} />
      <div>
        {task && <TaskView key={`${task.id} ${task.about}`} task={task} advance={() => go(onward)} />}
        {isGone && (
          <Gone title="That item is no longer in the queue">It has been settled, or the class was graded again.</Gone>
        )}
        {!task && !isGone && <End open={remaining.filter(({ done }) => !done).length} />}
        <Pager
          place={task ? `${at + 1} of ${tasks.length}` : 'The end'}
          previous={at > 0 ? taskLink(tasks[at - 1]) : undefined}
          next={task && taskLink(tasks[at + 1])}
          onward={onward}
        />
      </div>
    </div>
  );
}

function TaskView({ task, advance }: { task: Task; advance(): void }) {
  const { desk } = useReview();
  if (task.kind === 'offer') {
    const group = desk.groups.find(({ key }) => key === task.about);
    return group ? <GroupView group={group} kicker={task.section} advance={advance} /> : null;
  }
  const View = TASK_VIEWS[task.kind];
  const result = resultOf(desk, task.about);
  return result ? (
    <AsMember id={task.about}>
      <View task={task} result={result} advance={advance} />
    </AsMember>
  ) : null;
}

function Rail({ tasks, current }: { tasks: readonly Task[]; current: Task | undefined }) {
  const sections = [...groupBy(tasks, ({ kind, section }) => `${kind} ${section}`)];
  return (
    <nav class="rail" aria-label="Queue">
      {sections.map(([key, own]) => {
        const done = own.filter((task) => task.done).length;
        const at = current ? own.indexOf(current) : -1;
        const items = () => own.map((task) => ({ title: task.title, done: task.done, link: () => taskLink(task) }));
        return (
          <section key={key} class={at < 0 ? '' : 'current'}>
            <a href={taskLink(nextOpen(own) ?? own[0])} class={done === own.length ? 'done' : ''}>
              <b>{visible(own[0]?.section ?? '')}</b>
              <small>
                {done} / {own.length}
              </small>
              <Bar percent={(100 * done) / own.length} />
            </a>
            {at >= 0 && <RailItems items={items()} at={at} />}
          </section>
        );
      })}
    </nav>
  );
}

function End({ open }: { open: number }) {
  const { desk } = useReview();
  const { all, groups, state } = desk;
  const shared = groups.filter((group) => group.members.length > 1 && !creditOf(group, all.credits)).length;
  if (open > 0) {
    return (
      <main class="end">
        <h1 tabIndex={-1}>{plural(open, 'item still awaits', 'items still await')} you</h1>
        <p class="quiet">That was the end of the queue. Press Enter for the first that is open.</p>
      </main>
    );
  }
  return (
    <main class="end">
      <p class="seal good" aria-hidden="true">
        ✓
      </p>
      <h1 tabIndex={-1}>Nothing awaits you</h1>
      <p class="quiet">
        Every decision is saved in <code>{visible(state.folder)}</code>.{' '}
        {shared > 0 && (
          <a href={groupLink()}>
            {plural(shared, 'shared mistake has', 'shared mistakes have')} no decision, if you want to give credit.
          </a>
        )}
      </p>
      <NoteList title="About the class" notes={all.notices.map(noticeText)} tone="warn" />
      <HandBack />
      <Charts results={all.results} />
    </main>
  );
}
