import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { visible } from '../../base/text/visible.ts';
import { Bar } from '../../report/html/class/charts.tsx';
import { markerSections } from '../../report/html/class/markers.tsx';
import { ClassView } from '../../report/html/class/overview.tsx';
import { similarSections } from '../../report/html/class/similar.tsx';
import { UnknownStudent } from '../../report/html/class/steps.tsx';
import { StudentTable } from '../../report/html/class/table.tsx';
import { teacherPage } from '../../report/html/class-data.ts';
import { PageContext } from '../../report/html/context.ts';
import { go, linkTo, type Route, routeOf, useKept, useKeys, useRoute } from '../../report/html/navigation.ts';
import { idOf } from '../../results/class.ts';
import { resultOf } from '../decide/desk.ts';
import { Banners } from './banners.tsx';
import { Button, focusOnce, type Review, ReviewContext, useReview } from './controls.tsx';
import { EditableLine } from './lines.tsx';
import { CLASS_LINK, END, groupLink } from './links.ts';
import { Claimed, Seat } from './others.tsx';
import { AsMember } from './team.tsx';
import { HandBackView } from './views/hand-back.tsx';
import { HistoryView } from './views/history.tsx';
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
  'h and b': 'The history, and handing back',
  '⇧N': 'Hide or show the students’ names',
  '/': 'Search the students',
  Esc: 'Leave a field, or go back',
};

type Tab = 'Queue' | 'Mistakes' | 'Class' | 'History' | 'Export';

export function App({ client, desk }: Review) {
  const route = useRoute();
  useKeys();
  const tab = tabOf(route);
  // Where the teacher last was: in each tab, outside the class, and anywhere but at a student.
  const [places, setPlaces] = useKept<Partial<Record<Tab | 'beforeClass' | 'beforeStudent', string>>>('places', {});
  const { hash } = location;
  useLayoutEffect(() => {
    if (route.student !== undefined) return;
    setPlaces({ ...places, [tab]: hash, beforeStudent: hash, ...(tab !== 'Class' && { beforeClass: hash }) });
  }, [JSON.stringify(route)]);
  const page = useMemo(() => ({ ...teacherPage(desk), editor: { Line: EditableLine, MarkButton } }), [desk.groups]);
  const review = useMemo(() => ({ client, desk }), [client, desk]);
  const wantsSearch = useRef(false);
  useLayoutEffect(() => {
    const field = wantsSearch.current ? document.querySelector<HTMLInputElement>('#search') : null;
    if (field) wantsSearch.current = false;
    focusOnce(field);
  });
  const search = () => {
    wantsSearch.current = true;
    go(CLASS_LINK);
  };
  return (
    <ReviewContext.Provider value={review}>
      <PageContext.Provider value={page}>
        <div class="top">
          <TopBar tab={tab} places={places} />
          <Banners />
          <Claimed route={route} />
        </div>
        {tab === 'Queue' && <QueueView id={route.task} />}
        {tab === 'Mistakes' && <MistakesView id={route.mistake ?? ''} />}
        {tab === 'Class' && (
          <ClassTab route={route} back={places.beforeStudent || CLASS_LINK} out={places.beforeClass} />
        )}
        {tab === 'History' && <HistoryView />}
        {tab === 'Export' && <HandBackView />}
        <button type="button" hidden data-key="/" onClick={search} />
      </PageContext.Provider>
    </ReviewContext.Provider>
  );
}

function tabOf({ view, student, mistake }: Route): Tab {
  if (view === 'history') return 'History';
  if (view === 'export') return 'Export';
  if (view !== undefined || student !== undefined) return 'Class';
  return mistake === undefined ? 'Queue' : 'Mistakes';
}

/** Esc leads `back` from a student, and `out` of the class. */
function ClassTab({ route, back, out }: { route: Route; back: string; out: string | undefined }) {
  const { desk } = useReview();
  const result = route.student === undefined ? undefined : resultOf(desk, route.student);
  if (result) {
    const backTo = `The ${tabOf(routeOf(back)).toLowerCase()}`;
    return (
      <AsMember key={`${route.student} ${route.only}`} id={idOf(result)} alone={route.only !== undefined}>
        <StudentPage result={result} item={route.item} back={back} backTo={backTo} />
      </AsMember>
    );
  }
  const leave = () => out && go(out);
  const table = <StudentTable results={desk.all.results} onEscape={leave} />;
  return (
    <main>
      <UnknownStudent id={route.student} />
      <ClassView
        all={desk.all}
        sections={[
          ...markerSections(desk.all.results),
          { id: 'students', label: 'Students', title: 'Students', content: table },
          ...similarSections(desk.all),
        ]}
      />
      <button type="button" hidden data-key="Escape" onClick={leave} />
    </main>
  );
}

function TopBar({ tab, places }: { tab: Tab; places: Partial<Record<Tab, string>> }) {
  const { client, desk } = useReview();
  const help = useRef<HTMLDialogElement>(null);
  const { tasks, status } = client;
  const open = tasks.filter(({ done }) => !done).length;
  const tabs = [
    {
      name: 'Queue',
      link: (tab !== 'Queue' && routeOf(places.Queue ?? '').task !== END && places.Queue) || '#',
      keys: 'q',
      count: open,
    },
    {
      name: 'Mistakes',
      link: (tab !== 'Mistakes' && places.Mistakes) || groupLink(),
      keys: 'm',
      count: desk.groups.length,
    },
    { name: 'Class', link: CLASS_LINK, keys: 's', count: desk.all.results.length },
    { name: 'History', link: linkTo({ view: 'history' }), keys: 'h' },
    { name: 'Export', link: linkTo({ view: 'export' }), keys: 'b' },
  ];
  const { last } = client;
  return (
    <header class="topbar">
      <div class="name">
        <b>
          {desk.state.course !== undefined && (
            <a href="../" title={visible(desk.state.course)} aria-label="The course">
              ‹ Course
            </a>
          )}{' '}
          {visible(desk.all.specs[0]?.name ?? '')}
        </b>
        <Seat />
      </div>
      <nav aria-label="Views">
        {tabs.map(({ name, link, keys, count }) => (
          <a key={name} href={link} data-key={keys} aria-current={name === tab ? 'page' : undefined}>
            {name} {count !== undefined && <small>{count}</small>}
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
        label={last?.label ? `Undo ${last.label}` : 'Undo'}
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
