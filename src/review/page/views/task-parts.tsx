// What the views of all kinds of task are made of.
import type { ComponentChildren } from 'preact';
import { holding, noticeText, topicOf, unsettled } from '../../../notices/notice.ts';
import { go, linkTo } from '../../../report/html/navigation.ts';
import { Decided, StudentHeader } from '../../../report/html/student/student.tsx';
import { NoteList } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { EVERYONE, ITEMS } from '../../../results/decisions/entries.ts';
import { isPersonal } from '../../../results/decisions/questions.ts';
import { partNames } from '../../../results/score.ts';
import type { Result } from '../../../results/types.ts';
import { type Decision, rowsAt, together } from '../../decide/desk.ts';
import { answer, giveValue } from '../../decide/marks.ts';
import { askedAlike, nextOpen, noticesOf, type Task } from '../../decide/queue.ts';
import { forTeam } from '../../decide/teams.ts';
import { Button, Field, Key, Panel, useDecide, useReview } from '../controls.tsx';
import { Workspace } from '../layout.tsx';
import { taskLink } from '../links.ts';
import { Rows } from '../marking.tsx';
import { ExcuseAll } from '../panels.tsx';
import { TeamPanel } from '../team.tsx';

export interface TaskProps {
  task: Task;
  result: Result;
  /** Goes on to the next open task. */
  advance(): void;
}

export function Layout({
  task,
  result,
  side,
  children,
}: TaskProps & { side: ComponentChildren; children: ComponentChildren }) {
  const whole = (
    <a class="action" href={linkTo({ student: idOf(result) })} data-key="o">
      <Key keys="o" />
      Open the whole result
    </a>
  );
  return (
    <Workspace
      head={<StudentHeader result={result} kicker={task.section} />}
      side={
        <>
          {!isPersonal(task.item) && <TeamPanel result={result} item={itemOf(task, result)} />}
          <HeldNotes task={task} result={result} />
          {side}
          <Panel>
            <ExcuseAll result={result} />
            {whole}
          </Panel>
        </>
      }
    >
      <Decided result={result} />
      {children}
    </Workspace>
  );
}

function itemOf({ kind, item }: Task, result: Result): string {
  if (kind === 'late') return ITEMS.due;
  return partNames(result).includes(item) ? item : ITEMS.total;
}

/** A button that settles the task, and goes on. */
export function Settle(props: TaskProps & { keys: string; label: string; decision: Decision; primary?: boolean }) {
  const decide = useDecide(props.result);
  const press = () => {
    void decide(props.label, props.decision);
    props.advance();
  };
  return (
    <Button keys={props.keys} class={props.primary ? 'primary' : ''} onPress={press}>
      {props.label}
    </Button>
  );
}

/** Answers `ok` to what the task asks, and to that alone: for this student, or at once for all who are asked the same. */
export function Answers({ item, ...props }: TaskProps & { keys: string; label: string; item?: string }) {
  const { client, desk } = useReview();
  const { task, result, label } = props;
  const codes = [...new Set(unsettled(noticesOf(task, result)).map(({ code }) => code))];
  const { alike, areAll } = askedAlike(desk, client.tasks, task);
  const answerAll = () => {
    const ids = areAll ? [EVERYONE] : [...alike].map(({ about }) => about);
    void client.decide(
      `${task.section}: ${label}, for ${alike.size}`,
      together(ids.map((id) => forTeam(id, answer(id, codes, item)))),
    );
    go(taskLink(nextOpen(client.tasks.filter((each) => !alike.has(each)))));
  };
  if (task.done) return null;
  return (
    <>
      <Settle {...props} primary={props.keys === 'y'} decision={answer(idOf(result), codes, item)} />
      {alike.size > 1 && (
        <Button keys="A" onPress={answerAll}>
          The same for all {alike.size} like it
        </Button>
      )}
    </>
  );
}

/** A decision made here may raise a question of its own, such as a mark over the maximum. */
function HeldNotes({ task, result }: Pick<TaskProps, 'task' | 'result'>) {
  const own = noticesOf(task, result);
  const others = holding(result.notices).filter(
    (each) => topicOf(each) === 'question' && each.item !== ITEMS.due && !own.includes(each),
  );
  if (others.length === 0) return null;
  return (
    <Panel>
      <NoteList title="The total also waits for this" notes={others.map(noticeText)} tone="warn" />
    </Panel>
  );
}

export function TotalField({ result }: { result: Result }) {
  const { desk } = useReview();
  const id = idOf(result);
  return (
    <>
      <Field
        label="Total"
        keys="t"
        placeholder={`of ${result.maxScore}, or -1, -10%`}
        result={result}
        decisionFor={(value) => [`a total of ${value}`, giveValue(id, ITEMS.total, value)]}
      />
      <Rows result={result} item={ITEMS.total} rows={rowsAt(desk, 'overrides', id, ITEMS.total)} />
    </>
  );
}
