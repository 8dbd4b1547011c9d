// All that awaits the teacher, in the order that saves work: which file to grade comes before any points for it,
// and a late penalty after all the points that it is taken from.

import { newcomersTo } from '../../report/credit.ts';
import { reviewNotes } from '../../report/review-notes.ts';
import { rubricOf } from '../../results/rubric.ts';
import {
  awaitsTeacher,
  caseState,
  checkState,
  isLatenessOpen,
  isOpen,
  isSettled,
  isTotalSettled,
} from '../../results/state.ts';
import type { Result, Scored } from '../../results/types.ts';
import { ITEMS } from '../../store/review/entries.ts';
import { type Desk, rowsAt } from './desk.ts';

export type TaskKind = 'file' | 'error' | 'outdated' | 'offer' | 'doubt' | 'flag' | 'late' | 'manual';

export interface Task {
  /** Names it in links. */
  id: string;
  kind: TaskKind;
  /** The heading that it stands under. */
  section: string;
  /** The student's id or, for an offer, the group's key. */
  about: string;
  /** The case or check, if it is about one. */
  item: string;
  title: string;
  done: boolean;
}

const ORDER: TaskKind[] = ['file', 'error', 'outdated', 'offer', 'doubt', 'flag', 'manual', 'late'];

/** What is settled stays in it, as done. So do the tasks of `earlier` that have left no trace. */
export function queueOf(desk: Desk, earlier: readonly Task[] = []): Task[] {
  const { results } = desk.all;
  const manual = new Set(rubricOf(desk.all).checks.flatMap((check) => (check.manual ? check.name : [])));
  const fresh = [
    ...results.flatMap((result) => tasksOf(result, desk, manual)),
    ...desk.groups
      .filter((group) => newcomersTo(group, desk.all).length > 0)
      .map(({ key, heading }) => task('offer', 'Same mistake again', key, '', heading, false)),
  ];
  const places = new Map(results.map(({ submission }, index) => [submission?.id, index]));
  const stillThere = earlier.filter(({ kind, about }) => kind === 'offer' || places.has(about));
  const tasks = new Map(stillThere.map((each) => [each.id, each.done ? each : { ...each, done: true }]));
  for (const each of fresh) tasks.set(each.id, each);

  const checks = results[0]?.checks.map(({ name }) => name) ?? [];
  return [...tasks.values()].sort(
    (a, b) =>
      ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) ||
      checks.indexOf(a.item) - checks.indexOf(b.item) ||
      (places.get(a.about) ?? 0) - (places.get(b.about) ?? 0),
  );
}

/** The first open task after this one, going round. */
export function nextOpen(tasks: readonly Task[], after?: Task): Task | undefined {
  const at = tasks.findIndex(({ id }) => id === after?.id);
  return [...tasks.slice(at + 1), ...tasks.slice(0, Math.max(0, at))].find(({ done }) => !done);
}

function tasksOf(result: Result, desk: Desk, manual: ReadonlySet<string>): Task[] {
  const { id = '', name = '', chosen } = result.submission ?? {};
  const tasks: Task[] = [];
  const add = (kind: TaskKind, section: string, done: boolean, item = '') =>
    tasks.push(task(kind, section, id, item, name, done));
  const waits = awaitsTeacher(result);
  const isNoted = result.review.length > 0 && reviewNotes(result).some((note) => result.review.includes(note));

  const isPending = desk.state.toRegrade.includes(id);
  if (lacksFile(result) || chosen || isPending) add('file', 'Files', !isPending && !(lacksFile(result) && isNoted));
  if (result.review.length > 0 && !lacksFile(result)) add('doubt', 'Doubtful failures', !isNoted);
  if (desk.state.outdated.includes(id)) add('outdated', 'Handed in again', false);
  if (waits && openErrors(result).length > 0) add('error', 'Could not be graded', false);
  if (result.lateness) {
    const isDecided = rowsAt(desk, 'overrides', id, ITEMS.due).some(([value]) => value !== '');
    const isCertain = result.lateness.state === 'late' && !result.lateness.unsure;
    const isOpenStill = isCertain ? !result.override?.excused : isLatenessOpen(result);
    add('late', 'Late work', isDecided || !isOpenStill);
  }
  for (const check of result.checks) {
    if (manual.has(check.name)) {
      add('manual', check.name, !waits || !isOpen(checkState(check, result)), check.name);
    } else if (check.findings.some(({ review }) => review)) {
      add('flag', `Flag: ${check.name}`, isSettled(check) || isTotalSettled(result), check.name);
    }
  }
  return tasks;
}

export function lacksFile({ cases }: Result): boolean {
  return cases.some(({ verdict }) => verdict === 'undecided' || verdict === 'missing-file');
}

/** The cases and checks that have no score through a failure of ours, or of the spec's. */
export function openErrors(result: Result): Scored[] {
  return [
    ...result.cases.filter((each) => caseState(each) === 'error'),
    ...result.checks.filter((each) => checkState(each, result) === 'error'),
  ];
}

function task(kind: TaskKind, section: string, about: string, item: string, title: string, done: boolean): Task {
  return { id: [kind, item, about].filter(Boolean).join('/'), kind, section, about, item, title, done };
}
