// A folder of clones, as GitHub Classroom and Classroom 50 leave it: `SLUG-submissions/SLUG-LOGIN/`, and perhaps scores.csv.

import { basename, dirname } from 'node:path';
import pMap from 'p-map';
import { cleanCell, unguarded } from '../../base/csv/cells.ts';
import { readTable } from '../../base/csv/read.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { groupByEach } from '../../base/group-by.ts';
import { quote } from '../../base/text/visible.ts';
import { isoTime, timeAdvice } from '../../base/typed-time.ts';
import { UserError } from '../../base/user-error.ts';
import { type Committed, isClone, readClone } from '../download/clone.ts';
import { type Claim, type Item, type Layout, type LayoutContext, OWN_FILE } from '../download/layout.ts';
import type { System } from './system.ts';

/** One submission that Classroom 50's server saw. A team's is there for each member. */
interface Score {
  login: string;
  time: string;
  isLate: boolean;
  repository: string | undefined;
  commit: string | undefined;
}

const SCORES = 'scores.csv';
const CLONES_AT_ONCE = 4;

export const git: System = {
  title: 'git clones',
  ids: 'school',
  isNamedByHand: true,
  layout,
  recognises: (items) => 2 * items.filter(({ path }) => isClone(path)).length > items.filter(isStudents).length,
  readWork,
};

async function layout(items: readonly Item[]): ReturnType<Layout> {
  const prefix = prefixOf(items.filter(isStudents));
  return items.map((item) => {
    if (!isStudents(item)) return item.name === SCORES ? OWN_FILE : undefined;
    const id = item.name.toLowerCase().startsWith(prefix) ? item.name.slice(prefix.length) || item.name : item.name;
    return { students: [{ id, name: id, late: false, ...(id !== item.name && { aliases: [item.name] }) }] };
  });
}

function isStudents({ isFolder, name }: Item): boolean {
  return isFolder && !name.startsWith('.');
}

/** The assignment's part of the names: as the folder above has it, or else the longest with which most of them begin. */
function prefixOf(folders: readonly Item[]): string {
  const above = basename(dirname(folders[0]?.path ?? '')).toLowerCase();
  const slug = above.replace(/[-_]submissions(?:_[\dt_]+)?$/, '');
  const byPrefix = groupByEach(folders, ({ name }) =>
    [...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index + 1).toLowerCase()),
  );
  const common = [...byPrefix].filter(([, same]) => 2 * same.length > folders.length);
  const named = common.find(([prefix]) => prefix === `${slug}-` || prefix.endsWith(`-${slug}-`));
  const longest = common
    // In `lab1-team-2`, the team's name is more than its number.
    .filter(([prefix, same]) => same.length > 1 && !/(?:^|-)(?:team|group|pair)-$/.test(prefix))
    .filter(([prefix, same]) => same.some(({ name }) => !/^\d{1,3}$/.test(name.slice(prefix.length))))
    .sort((a, b) => b[1].length - a[1].length || b[0].length - a[0].length)[0];
  return (named ?? longest)?.[0] ?? '';
}

async function readWork(items: readonly Item[], claims: (Claim | undefined)[], { spare }: LayoutContext) {
  const file = items.find(({ name, isFolder }) => name === SCORES && !isFolder)?.path;
  const scores = groupByEach(file ? scoresIn(file) : [], ({ repository, login }) => [
    (repository ?? login).toLowerCase(),
  ]);
  const read = async ({ name, path }: Item, index: number): Promise<Claim | undefined> => {
    const claim = claims[index];
    const [student] = claim?.students ?? [];
    if (!student || !isClone(path)) return claim;
    const { entries, commit, history = [], time } = await readClone(path, spare()).catch(unreadable);
    if (!commit && entries.length === 0) return undefined;
    const seen = scores.get(name.toLowerCase()) ?? scores.get(student.id.toLowerCase()) ?? [];
    const newest = seen.toSorted((a, b) => Date.parse(b.time) - Date.parse(a.time));
    const record =
      newest.findLast((each) => each.commit && commit?.startsWith(each.commit)) ?? newest.find((each) => !each.commit);
    // A commit that the server has not seen came after those of its history that it has.
    const before = newest.find((each) => history.some((hash) => each.commit && hash.startsWith(each.commit)))?.time;
    const own = Date.parse(before ?? '') > Date.parse(time ?? '') ? before : time;
    const members = [...new Set(seen.map(({ login }) => login))];
    const late = record?.isLate ?? false;
    return {
      students: members.length > 1 ? members.map((id) => ({ id, name: id, late })) : [{ ...student, late }],
      // A clock that is ahead of ours shows nothing.
      time: record?.time ?? (Date.parse(own ?? '') <= Date.now() ? own : undefined),
      entries,
      commit,
    };
  };
  return pMap(items, read, { concurrency: CLONES_AT_ONCE });
}

/** The failure is that student's alone, and surfaces when their files are read. */
function unreadable(error: unknown): Committed {
  if (error instanceof UserError) throw error;
  return { entries: [{ name: '?', kind: 'file', bytes: 0, save: () => Promise.reject(error) }] };
}

function scoresIn(path: string): Score[] {
  const titlesIn = (cells: string[]) => cells.map((cell) => cleanCell(cell).toLowerCase().replaceAll(' ', '_'));
  const table = readTable(path, (cells) => ['username', 'datetime'].every((title) => titlesIn(cells).includes(title)));
  if (!table) {
    throw new UserError(
      `${displayPath(path)} has no columns "username" and "datetime", so it gives no times. Download it again from Classroom 50, or move it away to go by the commits' own dates.`,
    );
  }
  const header = titlesIn(table.header.cells);
  return table.rows.slice(table.header.number).flatMap(({ cells, number }) => {
    const cell = (title: string) => unguarded(cleanCell(cells[header.indexOf(title)]));
    if (cell('datetime') === '') return [];
    const time = isoTime(cell('datetime'));
    if (!time) {
      throw new UserError(
        `${displayPath(path)}:${number}: ${quote(cell('datetime'))} is not a time. ${timeAdvice(cell('datetime'))}`,
      );
    }
    const [, repository, commit] =
      /([^/]+)\/(?:commit\/|compare\/\S+\.\.)([\da-f]{7,64})$/.exec(cell('review_url')) ?? [];
    return { login: cell('username'), time, isLate: /^true$/i.test(cell('late')), repository, commit };
  });
}
