import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { visible } from '../../base/text/visible.ts';
import { Bar } from '../../report/html/class/charts.tsx';
import { ClassView } from '../../report/html/class/overview.tsx';
import { similarSections } from '../../report/html/class/similar.tsx';
import { UnknownStudent } from '../../report/html/class/steps.tsx';
import { StudentTable } from '../../report/html/class/table.tsx';
import { teacherPage } from '../../report/html/class-data.ts';
import { PageContext } from '../../report/html/context.ts';
import { go, linkTo, type Route, useKeys, useRoute } from '../../report/html/navigation.ts';
import { resultOf } from '../decide/desk.ts';
import { Banners } from './banners.tsx';
import { Button, type Review, ReviewContext, useReview } from './controls.tsx';
import { EditableLine } from './lines.tsx';
import { CLASS_LINK, groupLink } from './links.ts';
import { MistakesView } from './views/mistakes.tsx';
import { QueueView } from './views/queue.tsx';
import { MarkButton, StudentPage } from './views/student.tsx';

const KEYS = {
  'Enter or n': 'The next item that is open',
  'j and k': 'The next and the previous',
  '1 to 9': 'Toggle a deduction, or choose a file',
  '0 (zero)': 'Full marks, and go on',
  'y and x': 'Accept, and dismiss',
  'a, p and c': 'Add a deduction, give points, and comment',
  l: 'Go to the source: arrows pick a line, and Enter comments on it',
  'u or Ctrl-Z': 'Undo',
  'q, m and s': 'The queue, the mistakes, and the students',
  '/': 'Search the students',
  Esc: 'Leave a field',
};

export function App({ client, desk }: Review) {
  const route = useRoute();
  useKeys();
  useLayoutEffect(() => {
    if (route.view === 'search') document.getElementById('search')?.focus();
  }, [route.view]);
  const page = useMemo(() => ({ ...teacherPage(desk), editor: { Line: EditableLine, MarkButton } }), [desk.groups]);
  const review = useMemo(() => ({ client, desk }), [client, desk]);
  let tab = route.mistake === undefined ? 'Queue' : 'Mistakes';
  if (route.view !== undefined || route.student !== undefined) tab = 'Class';
  return (
    <ReviewContext.Provider value={review}>
      <PageContext.Provider value={page}>
        <div class="top">
          <TopBar tab={tab} />
          <Banners />
        </div>
        {tab === 'Queue' && <QueueView id={route.task} />}
        {tab === 'Mistakes' && <MistakesView id={route.mistake ?? ''} />}
        {tab === 'Class' && <ClassTab route={route} />}
        <button type="button" hidden data-key="/" onClick={() => go(linkTo({ view: 'search' }))} />
      </PageContext.Provider>
    </ReviewContext.Provider>
  );
}

function ClassTab({ route }: { route: Route }) {
  const { desk } = useReview();
  const result = route.student === undefined ? undefined : resultOf(desk, route.student);
  if (result) return <StudentPage key={route.student} result={result} item={route.item} />;
  const table = <StudentTable results={desk.all.results} />;
  return (
    <main>
      <UnknownStudent id={route.student} />
      <ClassView
        all={desk.all}
        sections={[
          { id: 'students', label: 'Students', title: 'Students', content: table },
          ...similarSections(desk.all),
        ]}
      />
    </main>
  );
}

function TopBar({ tab }: { tab: string }) {
  const { client, desk } = useReview();
  const help = useRef<HTMLDialogElement>(null);
  const { tasks, status } = client;
  const open = tasks.filter(({ done }) => !done).length;
  const tabs = [
    { name: 'Queue', link: '#', keys: 'q', count: open },
    { name: 'Mistakes', link: groupLink(), keys: 'm', count: desk.groups.length },
    { name: 'Class', link: CLASS_LINK, keys: 's', count: desk.all.results.length },
  ];
  const last = client.done.at(-1);
  return (
    <header class="topbar">
      <b class="name">{visible(desk.all.specs[0]?.name ?? '')}</b>
      <nav aria-label="Views">
        {tabs.map(({ name, link, keys, count }) => (
          <a key={name} href={link} data-key={keys} aria-current={name === tab ? 'page' : undefined}>
            {name} <small>{count}</small>
          </a>
        ))}
      </nav>
      <span class="progress">
        <Bar percent={tasks.length === 0 ? 100 : (100 * (tasks.length - open)) / tasks.length} />
        {tasks.length - open} of {tasks.length} settled
      </span>
      <span id="saved" role="status" class={status.saving.length === 0 && status.saved ? 'is-saved' : ''}>
        {status.saving.length > 0 ? 'Saving…' : status.saved && `Saved · ${status.saved}`}
      </span>
      <Button
        keys="u Ctrl-z"
        label={last ? `Undo ${last.label}` : 'Undo'}
        disabled={!last && status.saving.length === 0}
        onPress={() => client.undo()}
      >
        Undo
      </Button>
      <Button keys="?" class="keys" onPress={() => help.current?.showModal()}>
        Keys
      </Button>
      <dialog ref={help} aria-label="Keys">
        <h2>Every control shows its key</h2>
        <dl>
          {Object.entries(KEYS).map(([keys, use]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{use}</dd>
            </div>
          ))}
        </dl>
        <Button keys="Esc ?" onPress={() => help.current?.close()}>
          Close
        </Button>
      </dialog>
    </header>
  );
}
