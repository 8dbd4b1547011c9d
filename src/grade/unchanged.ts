// Most gradings of a course bring news of one assignment alone. The others need not even be unpacked.

import { existsSync } from 'node:fs';
import { stampOf } from '../base/disk/files.ts';
import { hashValue } from '../base/hash.ts';
import type { Download } from '../lms/download/download.ts';
import type { Entry } from '../lms/download/entry.ts';
import type { Roster } from '../lms/roster/read.ts';
import { ITEMS } from '../results/decisions/entries.ts';
import { rowsFor } from '../results/decisions/overrides.ts';
import { CACHE_FILE } from '../store/cache.ts';
import { statePath } from '../store/out-folder.ts';
import { CachedWork, isLasting, isLastingCheck } from './cached-work.ts';
import type { Grader } from './grader.ts';
import type { Plan } from './plan.ts';

/** Of all that a whole grading depends on: all that the cache knows, the download, the roster, and what chooses the files. */
export function inputsOf(grader: Grader, download: Download, plan: Plan, roster: Roster | undefined): string {
  const stamps = (entries: readonly Entry[]) => entries.map(({ name, path }) => [name, path && stampOf(path)]);
  const work = download.submissions.map(({ entries, earlier, times = [], ...student }) => {
    const dueRows = grader.spec.attempt === 'best' ? rowsFor(plan.rowsOf(student.id), ITEMS.due) : [];
    const decided = [plan.chosenFor(student.id), dueRows.map(({ value }) => value), plan.slipDaysOf(student.id)];
    return [student, stamps(entries), stamps(earlier), [...times], decided];
  });
  return hashValue([
    new CachedWork(statePath(plan.folder, CACHE_FILE), grader).version,
    [plan.spec, grader.spec.starter],
    [plan.path, download.path, stampOf(download.path), download.layout, download.unassigned, work],
    roster?.members.map(({ row, ...member }) => member),
  ]);
}

/** Whether grading would only find again what the folder has. What the cache would not keep is tried again. */
export function isUnchanged({ earlier, folder }: Plan, inputs: string): boolean {
  if (earlier?.inputs !== inputs || !existsSync(statePath(folder, CACHE_FILE))) return false;
  if (earlier.notices.some(({ code }) => ['kept', 'replaced', 'dropped', 'not-compared'].includes(code))) return false;
  return earlier.students.every(
    ({ cases, checks }) => cases.every((each) => isLasting(each, folder)) && checks.every(isLastingCheck),
  );
}
