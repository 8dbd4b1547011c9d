// The submissions of a download, opened and worked through a few at a time.

import { existsSync } from 'node:fs';
import pMap from 'p-map';
import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { type Download, type DownloadOptions, openDownload } from '../lms/download/download.ts';
import type { Roster } from '../lms/roster/read.ts';
import { type LayoutName, systemOf } from '../lms/systems/index.ts';
import { studentsOf } from '../results/class.ts';
import { partNames } from '../results/score.ts';
import type { Host } from '../run/host.ts';
import { outcomesPath } from '../store/outcomes-file.ts';
import type { Store } from '../store/store.ts';
import type { Grader } from './grader.ts';

export type OnProgress = (done: number, total: number) => void;

/** Throws if nobody's work is there. */
export async function openClass(
  { rules, host: { scratch } }: { rules: Grader['rules']; host: Pick<Host, 'scratch'> },
  path: string,
  layout: LayoutName | undefined,
  skipped: string[],
  people: Pick<DownloadOptions, 'roster' | 'before'> = {},
): Promise<Download> {
  const download = await openDownload(path, {
    layout,
    required: rules.files,
    skipped,
    ...people,
    spare: () => scratch.newPath(),
  });
  const { submissions, unassigned } = download;
  const [first] = submissions;
  const isOneStudent =
    first?.naming === 'file' && submissions.some(({ entries }) => rules.files.includes(entries[0]?.name ?? ''));
  if (first && !(isOneStudent && submissions.length <= rules.files.length)) return download;
  download.close();
  if (first) {
    throw new UserError(
      `${displayPath(path)} looks like one student's work, not a class. Name the folder above it, or use \`nim test --submission\`.`,
    );
  }
  const there =
    unassigned.length > 0
      ? `It holds ${unassigned.slice(0, 5).map(quote).join(', ')}${unassigned.length > 5 ? ' and more' : ''}.`
      : 'It is empty.';
  throw new UserError(
    `There are no submissions in ${displayPath(path)}, read as the ${download.layout} layout. ${there} Name the LMS's download, or a folder with a subfolder for each student.`,
  );
}

/** Clones that a folder knows as plain folders stay so, since its students and its decisions go by those folders' names. */
export async function openAsBefore(
  grader: Grader,
  path: string,
  layout: LayoutName | undefined,
  store: Store,
  roster: Roster | undefined,
) {
  const stored =
    roster && existsSync(outcomesPath(store.folder)) ? await store.outcomes({ students: [], parts: [] }) : undefined;
  const people = { roster, before: studentsOf(stored?.students ?? []) };
  const download = await openClass(grader, path, layout, [store.folder], people);
  if (layout || !systemOf(download.layout).readWork) return download;
  const before = await store.outcomes({ students: download.submissions, parts: partNames(grader.spec) });
  const folders = new Set(download.submissions.flatMap(({ id, aliases = [id] }) => aliases));
  if (!studentsOf(before?.students ?? []).some((each) => each.layout === 'plain' && folders.has(each.id)))
    return download;
  download.close();
  return openClass(grader, path, 'plain', [store.folder], people);
}

/** Keeps only as many submissions open as can be run at once. After a failure, no more are begun. */
export async function forEachSubmission<Item, Value>(
  submissions: readonly Item[],
  host: Host,
  onProgress: OnProgress | undefined,
  work: (submission: Item) => Promise<Value>,
): Promise<Value[]> {
  const begun: Promise<Value>[] = [];
  let done = 0;
  onProgress?.(done, submissions.length);
  const begin = (submission: Item, index: number) => {
    begun[index] = work(submission).finally(() => onProgress?.(++done, submissions.length));
    return begun[index];
  };
  // No clean-up may take the files of those that are still running from under them.
  return pMap(submissions, begin, { concurrency: host.jobs }).finally(() => Promise.allSettled(begun));
}
