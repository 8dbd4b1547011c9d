// All that awaits the teacher, in the order that saves work: which file to grade comes before any points for it,
// and a late penalty after all the points that it is taken from.

import { groupBy } from '../../base/group-by.ts';
import { once } from '../../base/once.ts';
import { type Code, type Notice, topicOf, unsettled } from '../../notices/notice.ts';
import { idOf } from '../../results/class.ts';
import { EVERYONE, ITEMS } from '../../results/decisions/entries.ts';
import { isPersonal } from '../../results/decisions/questions.ts';
import { caseState, checkState, lacksFile } from '../../results/state.ts';
import type { Result, Scored } from '../../results/types.ts';
import { type Desk, rowsAt } from './desk.ts';
import { counting, teamOf } from './teams.ts';

export type TaskKind = 'file' | 'error' | 'question' | 'offer' | 'doubt' | 'flag' | 'late' | 'manual';

export interface Task {
  /** Names it in links. */
  id: string;
  kind: TaskKind;
  /** The heading that it stands under. */
  section: string;
  /** The student's id or, for an offer, the group's key. */
  about: string;
  /** The case or check, if it is about one. For a question, its code. */
  item: string;
  title: string;
  done: boolean;
}

const ORDER: TaskKind[] = ['file', 'error', 'question', 'offer', 'doubt', 'flag', 'manual', 'late'];

const QUESTIONS: Partial<Record<Code, string>> = {
  changed: 'Changed since you decided',
  'part-gone': 'No longer in the spec',
  'credit-lapsed': 'Credit that lapsed',
  overwritten: 'Changed in the files',
  'list-differs': 'Unlike its list',
  'team-differs': 'Teammates differ',
  'over-maximum': 'Over full marks',
  'raises-late-work': 'Late work raised',
  'unproven-case': 'Nobody passes',
  luck: 'A matter of luck',
  tampering: 'Tests tampered with',
  draft: 'Never submitted',
  'roster-guess': 'Matched by name',
  'not-on-roster': 'Not on the roster',
};

/** What is settled stays in it, as done. So do the tasks of `earlier` that have left no trace. */
export function queueOf(desk: Desk, earlier: readonly Task[] = []): Task[] {
  const { results } = desk.all;
  const offers = new Set(results.flatMap((result) => offersTo(result)));
  const fresh = [
    ...onceATeam(
      desk,
      results.flatMap((result) => [...tasksOf(result), ...lateTask(result, desk)]),
    ),
    ...desk.groups
      .filter(({ key }) => offers.has(key))
      .map(({ key, heading }) => task('offer', 'Same mistake again', key, '', heading, false)),
  ];
  const places = new Map(results.map(({ submission }, index) => [submission?.id, index]));
  const stillThere = earlier.filter(({ kind, about }) => kind === 'offer' || places.has(about));
  const tasks = new Map(stillThere.map((each) => [each.id, each.done ? each : { ...each, done: true }]));
  for (const each of fresh) tasks.set(each.id, each);

  const items = [...Object.keys(QUESTIONS), ...(results[0]?.checks.map(({ name }) => name) ?? [])];
  return [...tasks.values()].sort(
    (a, b) =>
      ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) ||
      items.indexOf(a.item) - items.indexOf(b.item) ||
      (places.get(a.about) ?? 0) - (places.get(b.about) ?? 0),
  );
}

/** A team's task bears its first member's id, and is about the first for whom it is open. */
function onceATeam(desk: Desk, tasks: readonly Task[]): Task[] {
  const byId = groupBy(tasks, ({ kind, item, about }) =>
    taskId(kind, item, (kind === 'question' && isPersonal(item) ? undefined : teamOf(desk, about)[0]) ?? about),
  );
  return [...byId].flatMap(([id, same]) => {
    const first = same.find(({ done }) => !done) ?? same[0];
    return first ? { ...first, id, title: same.map(({ title }) => title).join(', ') } : [];
  });
}

/** The first open task after this one, going round. */
export function nextOpen(tasks: readonly Task[], after?: Task): Task | undefined {
  const at = tasks.findIndex(({ id }) => id === after?.id);
  return [...tasks.slice(at + 1), ...tasks.slice(0, Math.max(0, at))].find(({ done }) => !done);
}

/** The open tasks that ask just what this one does. `areAll`: a row for everyone would answer no other. */
export function askedAlike({ all }: Desk, tasks: readonly Task[], task: Task): { alike: Set<Task>; areAll: boolean } {
  const results = new Map(all.results.map((each) => [idOf(each), each]));
  const questionOf = (each: Task) => {
    const result = results.get(each.about);
    const asked = result ? unsettled(noticesOf(each, result)) : [];
    return asked.map(({ code, item, facts }) => [code, item, 'change' in facts && facts.change]).join();
  };
  const question = questionOf(task);
  const open = tasks.filter(({ kind, done }) => !done && kind === task.kind);
  const alike = new Set(open.filter((each) => each.item === task.item && questionOf(each) === question));
  return { alike, areAll: alike.size === open.length };
}

/** The notices that a task is there for. */
export function noticesOf({ kind, item }: Pick<Task, 'kind' | 'item'>, result: Result): Notice[] {
  return result.notices.filter((notice) => {
    const place = placeOf(notice, result);
    return place?.kind === kind && place.item === item;
  });
}

/** Each notice that can hold a total back has a task, so that nobody waits outside the queue. */
function placeOf(notice: Notice, result: Result): Pick<Task, 'kind' | 'section' | 'item'> | undefined {
  const { code, item = '' } = notice;
  const topic = topicOf(notice);
  if (code === 'choice-not-run' || topic === 'no-file' || (topic === 'doubt' && lacksFile(result))) {
    return { kind: 'file', section: 'Files', item: '' };
  }
  if (code === 'error') return { kind: 'error', section: 'Could not be graded', item: '' };
  if (code === 'estimate') return { kind: 'flag', section: `Flag: ${item}`, item };
  if (code === 'unmarked') return { kind: 'manual', section: item, item };
  if (topic === 'doubt') return { kind: 'doubt', section: 'Doubtful failures', item: '' };
  if (topic !== 'question' || code === 'same-mistake') return undefined;
  if (item === ITEMS.due && code !== 'overwritten') return { kind: 'late', section: 'Late work', item: '' };
  return { kind: 'question', section: QUESTIONS[code] ?? 'A doubtful spec', item: code };
}

const tasksOf = once((result: Result): Task[] => {
  const { id = '', name = '', chosen } = result.submission ?? {};
  const isOpen = ({ state, code }: Notice) => state === 'holds' || (state === undefined && code === 'estimate');
  const asked = result.notices.flatMap((notice) => {
    const place = placeOf(notice, result);
    return place && place.kind !== 'late' ? { ...place, isOpen: isOpen(notice) } : [];
  });
  const manual = result.checks.filter(({ state }) => state === 'manual');
  const places = [
    ...asked,
    ...manual.map((check) => ({ kind: 'manual' as const, section: check.name, item: check.name, isOpen: false })),
    ...(chosen ? [{ kind: 'file' as const, section: 'Files', item: '', isOpen: false }] : []),
  ];
  return [...groupBy(places, ({ kind, item }) => `${kind} ${item}`).values()].flatMap((same) =>
    same
      .slice(0, 1)
      .map(({ kind, section, item }) => task(kind, section, id, item, name, !same.some((each) => each.isOpen))),
  );
});

const offersTo = once(({ notices }: Result) =>
  notices.flatMap((notice) =>
    notice.code === 'same-mistake' && notice.state !== 'settled' ? notice.facts.mistake : [],
  ),
);

/** A penalty that is certain holds nothing back, but is shown to the teacher once. */
function lateTask(result: Result, desk: Desk): Task[] {
  const { lateness, override, submission, notices } = result;
  const asked = notices.some(({ item }) => item === ITEMS.due) ? noticesOf({ kind: 'late', item: '' }, result) : [];
  if (!lateness && asked.length === 0) return [];
  const rows = [...counting(desk, idOf(result), ITEMS.due), ...rowsAt(desk, 'overrides', EVERYONE, ITEMS.due)];
  const isDecided = rows.some(({ value }) => value);
  const isUnseen = lateness?.state === 'late' && asked.length === 0 && !override?.excused && !isDecided;
  const isOpen = isUnseen || lateness?.unconfirmed || asked.some(({ state }) => state === 'holds');
  return [task('late', 'Late work', idOf(result), '', submission?.name ?? '', !isOpen)];
}

/** The cases and checks that have no score through a failure of ours, or of the spec's. */
export function openErrors(result: Result): Scored[] {
  return [
    ...result.cases.filter((each) => caseState(each) === 'error'),
    ...result.checks.filter((each) => checkState(each, result) === 'error'),
  ];
}

function task(kind: TaskKind, section: string, about: string, item: string, title: string, done: boolean): Task {
  return { id: taskId(kind, item, about), kind, section, about, item, title, done };
}

function taskId(...parts: [kind: TaskKind, item: string, about: string]): string {
  return parts.filter(Boolean).join('/');
}
