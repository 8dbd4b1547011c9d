// For each kind of task: what the teacher needs to see, and the ways to settle it.

import type { ComponentChildren, ComponentType } from 'preact';
import { useRef } from 'preact/hooks';
import { linesOf } from '../../../base/text/transcript.ts';
import { visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { holding, noticeText, textsOn, topicOf, unsettled } from '../../../notices/notice.ts';
import { findCaseRecord } from '../../../report/facts.ts';
import { go, linkTo } from '../../../report/html/navigation.ts';
import { Cases } from '../../../report/html/student/case.tsx';
import { ShownFiles } from '../../../report/html/student/shown.tsx';
import { Listing, Sources } from '../../../report/html/student/source.tsx';
import { CheckView, Decided, StudentHeader } from '../../../report/html/student/student.tsx';
import { NoteList } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { EVERYONE, ITEMS } from '../../../results/decisions/entries.ts';
import { partNames } from '../../../results/score.ts';
import { checkState, lacksFile } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import { type Decision, rowsAt, together } from '../../decide/desk.ts';
import { answer, chooseLatePolicy, giveValue, removeAsked, upholdFlag } from '../../decide/marks.ts';
import { askedAlike, nextOpen, noticesOf, openErrors, type Task, type TaskKind } from '../../decide/queue.ts';
import { Button, Field, Key, Panel, useDecide, useReview } from '../controls.tsx';
import { Workspace } from '../layout.tsx';
import { taskLink } from '../links.ts';
import { Marking, Rows } from '../marking.tsx';
import { Deadline, ExcuseAll, FileChoice, Regrade } from '../panels.tsx';

interface TaskProps {
  task: Task;
  result: Result;
  /** Goes on to the next open task. */
  advance(): void;
}

export const TASK_VIEWS: Record<Exclude<TaskKind, 'offer'>, ComponentType<TaskProps>> = {
  file: FileTask,
  error: ErrorTask,
  question: QuestionTask,
  doubt: DoubtTask,
  flag: FlagTask,
  late: LateTask,
  manual: ManualTask,
};

function Layout({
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

/** A button that settles the task, and goes on. */
function Settle(props: TaskProps & { keys: string; label: string; decision: Decision; primary?: boolean }) {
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
function Answers({ item, ...props }: TaskProps & { keys: string; label: string; item?: string }) {
  const { client, desk } = useReview();
  const { task, result, label } = props;
  const codes = [...new Set(unsettled(noticesOf(task, result)).map(({ code }) => code))];
  const { alike, areAll } = askedAlike(desk, client.tasks, task);
  const answerAll = () => {
    const ids = areAll ? [EVERYONE] : [...alike].map(({ about }) => about);
    void client.decide(
      `${task.section}: ${label}, for ${alike.size}`,
      together(ids.map((id) => answer(id, codes, item))),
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

function FileTask(props: TaskProps) {
  const { result } = props;
  const [first] = result.cases;
  const side = (
    <>
      <FileChoice result={result} withKeys />
      {lacksFile(result) && (
        <Panel title="Or, with no file">
          {first?.verdict !== 'undecided' && <Answers {...props} keys="x" label="Count it as missing" />}
          <TotalField result={result} />
        </Panel>
      )}
    </>
  );
  return (
    <Layout {...props} side={side}>
      <NoFile result={result} />
      {result.sources.length > 0 && <Cases result={result} />}
      <Candidates result={result} />
      <Sources result={result} />
    </Layout>
  );
}

function NoFile({ result: { cases } }: { result: Result }) {
  const lacking = cases.find(({ verdict }) => verdict === 'missing-file' || verdict === 'undecided');
  return lacking?.message ? <p class="note warn">{visible(lacking.message)}</p> : null;
}

export function Candidates({ result: { candidates = [] } }: { result: Result }) {
  const lines = candidates.map(({ text }) => linesOf(text));
  const sets = lines.map((each) => new Set(each));
  // Versions of one file are told apart by a few lines.
  const isOwn = (index: number, line: number) => sets.some((set) => !set.has(lines[index]?.[line - 1] ?? ''));
  const marked = (index: number) => (line: number, code: ComponentChildren) =>
    isOwn(index, line) ? (
      <span class="own" title="Not in every file">
        {code}
      </span>
    ) : (
      code
    );
  return (
    <div class="candidates">
      {candidates.map((source, index) => (
        <div key={source.file} class="card">
          <div class="summary">
            <Key keys={`${index + 1}`} />
            <b>{visible(source.file)}</b>
            <span class="quiet">{plural(linesOf(source.text).length, 'line')}</span>
          </div>
          {source.text ? (
            <Listing source={source} annotated={marked(index)} />
          ) : (
            <p class="body quiet">It is empty, too large, or not text.</p>
          )}
        </div>
      ))}
    </div>
  );
}

function TotalField({ result }: { result: Result }) {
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
  const failed = result.cases.filter(({ verdict }) => verdict !== 'passed').map(({ name }) => name);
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

function LateTask(props: TaskProps) {
  const { result, task, advance } = props;
  const { lateness, submission } = result;
  const zone = useReview().desk.all.specs[0]?.rubric.late?.zone;
  const asked = holding(noticesOf(task, result));
  const facts = {
    Due: lateness?.due ?? 'As the LMS has it',
    'Handed in': submission?.submittedAt ?? 'The download does not say',
    ...(zone && { 'Time zone': zone }),
    'Before the penalty': lateness?.before ?? 'No total yet',
  };
  const side = (
    <>
      <Panel title="Late work">
        {lateness?.unconfirmed ? (
          <WhosePenalty {...props} />
        ) : (
          <Answers {...props} keys="y" label="Let it stand" item={ITEMS.due} />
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
    go(taskLink(nextOpen(left)));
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
