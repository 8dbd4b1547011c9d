// For each kind of task: what the teacher needs to see, and the ways to settle it.
import type { ComponentChildren, ComponentType } from 'preact';
import { linesOf } from '../../../base/text/transcript.ts';
import { visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { findCaseRecord } from '../../../report/facts.ts';
import { go, linkTo } from '../../../report/html/navigation.ts';
import { Cases } from '../../../report/html/student/case.tsx';
import { ShownFiles } from '../../../report/html/student/shown.tsx';
import { Listing, Sources } from '../../../report/html/student/source.tsx';
import { CheckView, Decided, StudentHeader } from '../../../report/html/student/student.tsx';
import { NoteList, nameOf } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { checkState } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import { ITEMS } from '../../../store/review/entries.ts';
import { type Decision, rowsAt, together } from '../../decide/desk.ts';
import { changeRows, giveValue, upholdFlag } from '../../decide/marks.ts';
import { lacksFile, nextOpen, openErrors, type Task, type TaskKind } from '../../decide/queue.ts';
import { Button, Field, Key, Panel, useDecide, useReview } from '../controls.tsx';
import { Workspace } from '../layout.tsx';
import { taskLink } from '../links.ts';
import { BonusNotes, itemInWords, Marking, Rows } from '../marking.tsx';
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
  outdated: OutdatedTask,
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
          <BonusNotes result={result} />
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

/** The same answer for all that is still open in this section. */
function SettleRest({ task, label, decisionFor }: { task: Task; label: string; decisionFor(id: string): Decision }) {
  const { client } = useReview();
  const rest = client.tasks.filter(
    ({ section, kind, done }) => kind === task.kind && section === task.section && !done,
  );
  const press = () => {
    void client.decide(
      `${task.section}: ${label} ${rest.length}`,
      together(rest.map(({ about }) => decisionFor(about))),
    );
    go(taskLink(nextOpen(client.tasks.filter((each) => !rest.includes(each)))));
  };
  if (rest.length < 2) return null;
  return (
    <Button keys="A" onPress={press}>
      {label} {rest.length}
    </Button>
  );
}

function FileTask(props: TaskProps) {
  const { result, task } = props;
  const [first] = result.cases;
  const id = idOf(result);
  const side = (
    <>
      <FileChoice result={result} withKeys />
      {lacksFile(result) && (
        <Panel title="Or, with no file">
          {first?.verdict === 'missing-file' && !task.done && (
            <Settle {...props} keys="x" label="Count it as missing" decision={giveValue(id, ITEMS.total, 'ok')} />
          )}
          <TotalField result={result} />
        </Panel>
      )}
    </>
  );
  return (
    <Layout {...props} side={side}>
      {lacksFile(result) ? <p class="note warn">{visible(first?.message ?? '')}</p> : <Cases result={result} />}
      <Candidates result={result} />
      <Sources result={result} />
    </Layout>
  );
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
  const decide = useDecide(result);
  const id = idOf(result);
  const save = (value: string) => decide(`a total of ${value}`, giveValue(id, ITEMS.total, value));
  return (
    <>
      <Field label="Total" keys="t" placeholder={`of ${result.maxScore}, or -1, -10%`} onSave={save} />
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

function OutdatedTask(props: TaskProps) {
  const { client, desk } = useReview();
  const { result, task, advance } = props;
  const student = idOf(result);
  const entries = desk.state.entries.filter(
    ({ sheet, key: [id, item] }) =>
      sheet === 'overrides' && id === student && item !== ITEMS.file && item !== ITEMS.due,
  );
  const keep = () => {
    void client.ask(`${nameOf(result)}: keeping the decisions`, { kind: 'confirm', student });
    advance();
  };
  const removal = together(entries.map(({ key: [, item = ''] }) => changeRows(student, item, () => [])));
  const side = (
    <Panel title="Your decisions about the earlier work">
      {entries.map(({ key: [, item = ''], rows }) => (
        <div key={item}>
          <b>{itemInWords(item)}</b>
          <Rows result={result} item={item} rows={rows} />
        </div>
      ))}
      {task.done ? (
        <p class="quiet">Settled.</p>
      ) : (
        <>
          <Button keys="y" class="primary" onPress={keep}>
            Keep them
          </Button>
          <Settle {...props} keys="x" label="Remove them all" decision={removal} />
        </>
      )}
    </Panel>
  );
  return (
    <Layout {...props} side={side}>
      <p class="note warn">This is newer work than you marked. Your decisions still apply until you remove them.</p>
      <Cases result={result} />
      <Sources result={result} />
    </Layout>
  );
}

function DoubtTask(props: TaskProps) {
  const { result } = props;
  const id = idOf(result);
  const failed = result.cases.filter(({ verdict }) => verdict !== 'passed').map(({ name }) => name);
  const give = (value: string, items: string[]) => together(items.map((item) => giveValue(id, item, value)));
  const side = (
    <Panel title="Is it the student’s own fault?">
      <Settle
        {...props}
        primary
        keys="y"
        label="Yes: the score stands"
        decision={give('ok', failed.length > 0 ? failed : [ITEMS.total])}
      />
      {failed.length > 0 && (
        <Settle {...props} keys="x" label="No: give the failed cases’ points" decision={give('100%', failed)} />
      )}
      <TotalField result={result} />
    </Panel>
  );
  return (
    <Layout {...props} side={side}>
      <NoteList title="Points may have been lost to our machine or our handling" notes={result.review} tone="warn" />
      <Cases result={result} />
      <Sources result={result} />
    </Layout>
  );
}

function FlagTask(props: TaskProps) {
  const { result, task } = props;
  const id = idOf(result);
  const check = result.checks.find(({ name }) => name === task.item);
  const dismissal = (student: string) => giveValue(student, task.item, 'ok');
  const side = (
    <>
      {!task.done && (
        <Panel title="Is the flag right?">
          <Settle {...props} keys="y" label="Accept: the check is not met" decision={upholdFlag(id, task.item)} />
          <Settle {...props} keys="x" label="Dismiss: nothing changes" decision={dismissal(id)} />
          <SettleRest task={task} label="Dismiss for all" decisionFor={dismissal} />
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
  const standing = (student: string) => giveValue(student, ITEMS.due, 'ok');
  const facts = {
    Due: lateness?.due ?? 'As the LMS has it',
    'Handed in': submission?.submittedAt ?? 'The download does not say',
    'Before the penalty': lateness?.before ?? 'No total yet',
  };
  const side = (
    <>
      <Panel title="Late work">
        {!task.done && <Settle {...props} primary keys="y" label="Let it stand" decision={standing(idOf(result))} />}
        <SettleRest task={task} label="Let it stand for all" decisionFor={standing} />
        {lateness?.unsure && <TotalField result={result} />}
      </Panel>
      <Deadline result={result} onWaive={advance} />
    </>
  );
  return (
    <Layout {...props} side={side}>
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

function ManualTask(props: TaskProps) {
  const { desk } = useReview();
  const { result, task, advance } = props;
  return (
    <Layout {...props} side={<Marking result={result} item={task.item} onFullMarks={advance} />}>
      {result.cases.map(({ name, shown = [] }) => (
        <ShownFiles key={name} expected={findCaseRecord(desk.all, result, name)?.shown ?? []} actual={shown} />
      ))}
      {lacksFile(result) && <p class="note warn">{visible(result.cases[0]?.message ?? '')}</p>}
      <Candidates result={result} />
      <Sources result={result} />
      <h2>Cases</h2>
      <Cases result={result} />
    </Layout>
  );
}
