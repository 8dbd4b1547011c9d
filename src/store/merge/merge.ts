// Brings the decisions made in copies of an output folder into it.

import { basename, resolve, sep } from 'node:path';
import { groupBy } from '../../base/group-by.ts';
import { holding } from '../../notices/notice.ts';
import { idOf, studentsOf, workById } from '../../results/class.ts';
import { type Edit, EVERYONE, type Subject, sameRows, studentIn, subjectId } from '../../results/decisions/entries.ts';
import { editsOf, type HistoryRecord } from '../../results/decisions/history.ts';
import { isOfKind } from '../../results/decisions/lineage.ts';
import { teamsOf } from '../../results/decisions/teams.ts';
import type { ClassOutcomes } from '../../results/types.ts';
import type { Account } from '../account.ts';
import { refuseCourse } from '../course.ts';
import { History } from '../history.ts';
import { publish } from '../publish.ts';
import { type Opened, Store } from '../store.ts';
import { mergeAccounts, type Tally } from './accounts.ts';
import { type Copy, readCopy } from './copy.ts';
import { accountsOf, refuseOtherAssignment, rememberSeen, translator } from './sides.ts';
import { head } from './versions.ts';

const OUTDATED = ['changed', 'part-gone', 'choice-not-run'];

export interface MergedCopy extends Tally {
  folder: string;
  /** The ids of those who have decisions in the copy, and are not graded here. A later merge brings them. */
  strangers: string[];
}

export interface Merged {
  copies: MergedCopy[];
  /** The ids of those whose grade waits for a pick. */
  clashing: string[];
  /** Of those whose grade has come to wait, as a decision was about other work or another case. */
  outdated: string[];
}

/** Throws, and changes nothing, if any copy cannot be read or is another assignment's. The copies are only read. */
export async function mergeFolders(folder: string, paths: readonly string[]): Promise<Merged> {
  const store = new Store(folder);
  const before = await store.open();
  paths.forEach(refuseCourse);
  const copies = paths.map(readCopy);
  for (const copy of copies) refuseOtherAssignment({ folder, graded: before.graded }, copy);
  const merged: MergedCopy[] = [];
  for (const copy of copies) {
    await store.change((here) => merged.push(mergeCopy({ folder, ...here }, copy, store.history)));
  }
  for (const copy of copies) await store.note(newsIn(copy, (await store.open()).graded));
  const after = await publish(store);
  const known = new Set(heldBy(before, ...OUTDATED));
  const outdated = heldBy(after, ...OUTDATED).filter((id) => !known.has(id));
  return { copies: merged, clashing: heldBy(after, 'clash'), outdated };
}

/** What a gradebook has told the copy of the very same work, such as when it came. */
function newsIn(copy: Copy, { students }: ClassOutcomes) {
  const untold = new Map(studentsOf(students).flatMap(({ id, hash, status }) => (status ? [] : [[id, hash]])));
  const told = studentsOf(copy.graded.students).filter(({ id, hash, status }) => status && untold.get(id) === hash);
  return new Map(told.map(({ id, status, submittedAt }) => [id, { status, submittedAt }]));
}

function mergeCopy(here: Copy, copy: Copy, history: History): MergedCopy {
  const from = nameOf(copy.folder, here.folder);
  const [ours, theirs] = [workById(here.graded.students), workById(copy.graded.students)];
  // A row for a student who is not here would make overrides.csv unreadable.
  const isStranger = (subject: Subject) => {
    const id = studentIn(subject) ?? EVERYONE;
    return id !== EVERYONE && !ours.has(id);
  };
  const offered = accountsOf(copy, here.folder);
  const given = offered.filter((each) => !isStranger(each)).map(translator(here.graded, copy.graded, from));
  const { accounts, tally } = mergeAccounts(accountsOf(here, copy.folder), given, {
    from,
    teamOf: teamsOf(studentsOf(here.graded.students)),
    workOf: (subject) => [ours.get(studentIn(subject) ?? ''), theirs.get(studentIn(subject) ?? '')],
  });
  // The copy's gradings are not this folder's.
  const records = new History(copy.folder).read().filter(({ graded }) => !graded);
  const unrecorded = unrecordedIn(records, given, accounts, here);
  here.files.adopt(accounts);
  history.append(records);
  if (unrecorded.length > 0) history.add([{ label: `Merged from ${from}`, edits: unrecorded }], here.graded.parts);
  rememberSeen(here.folder, copy.folder, offered);
  const strangers = offered.flatMap((each) => (isStranger(each) && each.rows.length > 0 ? (each.key[0] ?? '') : []));
  return { folder: copy.folder, ...tally, strangers: [...new Set(strangers)] };
}

/** What comes in, as a mark or its rival, of which the copy's history knows nothing: a spreadsheet wrote it. */
function unrecordedIn(
  records: readonly HistoryRecord[],
  given: readonly Account[],
  merged: readonly Account[],
  { graded, files }: Copy,
): Edit[] {
  const recorded = groupBy(
    records.flatMap((each) => editsOf(each, graded.parts)),
    subjectId,
  );
  const changed = new Map(merged.map((each) => [subjectId(each), each]));
  return given.flatMap(({ sheet, key, rows, lineages = {} }) => {
    const id = subjectId({ sheet, key });
    const [was, is] = [files.ledger.get(id), changed.get(id)];
    const isNew = Object.entries(lineages).some(
      ([strand, { line }]) =>
        isOfKind(line.at(-1), 'byHand') && !was?.lineages?.[strand]?.line.includes(head({ line })),
    );
    if (!is || !isNew || recorded.get(id)?.some(({ after }) => sameRows(after, rows))) return [];
    const after = Object.values(is.lineages ?? {}).some(({ rivals }) => rivals) ? rows : is.rows;
    return sameRows(was?.rows ?? [], after) ? [] : { sheet, key, before: was?.rows ?? [], after };
  });
}

/** The last part of its path that tells it from the folder: `bob` for both bob and bob/nim-results. */
function nameOf(copy: string, folder: string): string {
  const [parts = [], own = []] = [copy, folder].map((path) => resolve(path).split(sep).reverse());
  return parts.find((part, index) => part !== own[index]) || basename(resolve(copy));
}

function heldBy({ results }: Opened, ...codes: string[]): string[] {
  return results.results.filter(({ notices }) => holding(notices).some(({ code }) => codes.includes(code))).map(idOf);
}
