// For each kind of task: what the teacher needs to see, and the ways to settle it.

import type { ComponentType } from 'preact';
import { useRef } from 'preact/hooks';
import { holding, noticeText, textsOn } from '../../../notices/notice.ts';
import { findCaseRecord } from '../../../report/facts.ts';
import { Cases } from '../../../report/html/student/case.tsx';
import { ShownFiles } from '../../../report/html/student/shown.tsx';
import { Sources } from '../../../report/html/student/source.tsx';
import { CheckView } from '../../../report/html/student/student.tsx';
import { NoteList } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { ITEMS } from '../../../results/decisions/entries.ts';
import { partNames } from '../../../results/score.ts';
import { checkState, wentRight } from '../../../results/state.ts';
import { together } from '../../decide/desk.ts';
import { giveValue, removeAsked, upholdFlag } from '../../decide/marks.ts';
import { noticesOf, openErrors, type TaskKind } from '../../decide/queue.ts';
import { Panel, useReview } from '../controls.tsx';
import { Marking } from '../marking.tsx';
import { Regrade } from '../panels.tsx';
import { ClashTask } from './clash-task.tsx';
import { Candidates, FileTask, NoFile } from './file-task.tsx';
import { LateTask } from './late-task.tsx';
import { Answers, Layout, Settle, type TaskProps, TotalField } from './task-parts.tsx';

export const TASK_VIEWS: Record<Exclude<TaskKind, 'offer'>, ComponentType<TaskProps>> = {
  clash: ClashTask,
  file: FileTask,
  error: ErrorTask,
  question: QuestionTask,
  doubt: DoubtTask,
  flag: FlagTask,
  late: LateTask,
  manual: ManualTask,
};

function ErrorTask(props: TaskProps) {
  const { result } = props;
  const [open] = openErrors(result);
  const side = (
    <>
      <Panel title="This is not the student’s fault">
        <Regrade result={result} offered />
        <TotalField result={result} />
      </Panel>
      {open && <Marking key={open.name} result={result} item={open.name} />}
    </>
  );
  const failed = result.checks.filter((check) => checkState(check, result) === 'error');
  return (
    <Layout {...props} side={side}>
      {failed.map((check) => (
        <CheckView key={check.name} check={check} result={result} />
      ))}
      <Cases result={result} />
      <Sources result={result} />
    </Layout>
  );
}

function QuestionTask(props: TaskProps) {
  const { result, task } = props;
  const asked = holding(noticesOf(task, result));
  const notes = asked.map(noticeText);
  const isAboutRows = asked.some(({ facts }) => 'comment' in facts);
  const keeps = isAboutRows && task.item === 'changed';
  // Once it is settled, the fields must still be those of what was asked about.
  const last = useRef<string>(ITEMS.total);
  const item = asked.find((each) => partNames(result).includes(each.item ?? ''))?.item ?? last.current;
  last.current = item;
  const side = (
    <>
      <Panel title={task.done ? 'Settled' : 'The total waits for you'}>
        <Answers {...props} keys="y" label={keeps ? 'Keep what I decided' : 'It is right as it is'} />
        {isAboutRows && (
          <Settle {...props} keys="x" label="Remove what I decided" decision={removeAsked(idOf(result), asked)} />
        )}
      </Panel>
      <Marking key={item} result={result} item={item} />
    </>
  );
  return (
    <Layout {...props} side={side}>
      <NoteList title={task.section} notes={notes} tone="warn" />
      <Cases result={result} />
      <Sources result={result} />
    </Layout>
  );
}

function DoubtTask(props: TaskProps) {
  const { result } = props;
  const id = idOf(result);
  const failed = result.cases.filter((each) => !wentRight(each)).map(({ name }) => name);
  const points = together(failed.map((item) => giveValue(id, item, '100%')));
  const side = (
    <Panel title="Is it the student’s own fault?">
      <Answers {...props} keys="y" label="Yes: the score stands" />
      {failed.length > 0 && <Settle {...props} keys="x" label="No: give the failed cases’ points" decision={points} />}
      <TotalField result={result} />
    </Panel>
  );
  return (
    <Layout {...props} side={side}>
      <NoteList
        title="Points may have been lost to our machine or our handling"
        notes={textsOn(result.notices, 'doubt', 'cause')}
        tone="warn"
      />
      <Cases result={result} />
      <Sources result={result} />
    </Layout>
  );
}

function FlagTask(props: TaskProps) {
  const { result, task } = props;
  const id = idOf(result);
  const check = result.checks.find(({ name }) => name === task.item);
  const side = (
    <>
      {!task.done && (
        <Panel title="Is the flag right?">
          <Settle {...props} keys="y" label="Accept: the check is not met" decision={upholdFlag(id, task.item)} />
          <Answers {...props} keys="x" label="Dismiss: nothing changes" item={task.item} />
        </Panel>
      )}
      <Marking result={result} item={task.item} onFullMarks={props.advance} />
    </>
  );
  return (
    <Layout {...props} side={side}>
      {check && <CheckView check={check} result={result} />}
      <Sources result={result} />
    </Layout>
  );
}

function ManualTask(props: TaskProps) {
  const { desk } = useReview();
  const { result, task, advance } = props;
  return (
    <Layout {...props} side={<Marking result={result} item={task.item} onFullMarks={advance} />}>
      {result.cases.map(({ name, shown = [] }) => (
        <ShownFiles key={name} expected={findCaseRecord(desk.all, result, name)?.shown ?? []} actual={shown} />
      ))}
      <NoFile result={result} />
      <Candidates result={result} />
      <Sources result={result} />
      <h2>Cases</h2>
      <Cases result={result} />
    </Layout>
  );
}
