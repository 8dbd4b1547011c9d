// A mark that only one folder has can still be at odds with the other, through rows of another subject.

import { shortHash } from '../../base/short-hash.ts';
import { type Row, SOURCES, type Subject, subjectId } from '../../results/decisions/entries.ts';
import {
  contentOf,
  KINDS,
  lineageOf,
  MARK,
  strandsOf,
  type Version,
  versionsOf,
} from '../../results/decisions/lineage.ts';
import { withTeammates } from '../../results/decisions/teams.ts';
import type { Account } from '../account.ts';
import { head, surviving } from './versions.ts';

type Accounts = ReadonlyMap<string, Account>;

/** `account` is one of `merged`. */
export function withHiddenClashes(
  account: Account,
  { own, other, merged }: Record<'own' | 'other' | 'merged', Accounts>,
  { from, teamOf }: { from: string; teamOf(id: string): readonly string[] },
): Account {
  const lineage = account.lineages?.[MARK];
  const [side, both] = [own, other].filter((each) => knows(each, account));
  if (!lineage || !side || both) return account;
  const [student = '', item = ''] = account.key;
  const mark = markIn(account.rows);
  const rowsIn = (accounts: Accounts, subject: Subject) => accounts.get(subjectId(subject))?.rows ?? [];

  const list: Subject = { sheet: 'deductions', key: [item] };
  const unaware = side === own ? other : own;
  // In the other folder, this member had their mark from a teammate.
  const teammates = teamOf(student)
    .flatMap((id) => (id === student ? [] : (unaware.get(subjectId({ sheet: 'overrides', key: [id, item] })) ?? [])))
    .filter((each) => !knows(side, each))
    .map(({ rows }) => rows);
  const there = rowsIn(unaware, account);
  const ofTeam = markIn(withTeammates(item, there, teammates).rows).filter((row) => !there.includes(row));
  const found = [
    { rows: revised(mark, rowsIn(side, list), rowsIn(merged, list)), from: 'deductions.csv' },
    { rows: ofTeam.length > 0 && mark.length > 0 ? ofTeam : mark, from: side === own ? from : undefined },
  ].filter(({ rows }) => contentOf(rows) !== contentOf(mark));
  if (found.length === 0) return account;

  const tag = KINDS.confirmed + shortHash(head(lineage));
  const others = found.map((each): Version => ({ ...each, line: [`${contentOf(each.rows)}.${tag}`] }));
  const versions = surviving([...versionsOf(lineage, mark), ...others], true, () => true);
  if (versions.length < 2) return account;
  return { ...account, lineages: { ...account.lineages, [MARK]: lineageOf(account, MARK, versions) } };
}

/** Editing a deduction rescores all who have it, and so would have changed this mark. */
function revised(mark: readonly Row[], was: readonly Row[], is: readonly Row[]): Row[] {
  const isIn = (list: readonly Row[], { value, comment }: Row) =>
    list.some((each) => each.value === value && each.comment === comment);
  const news = is.filter((row) => !isIn(was, row));
  return mark.flatMap((row) => {
    if (row.source !== SOURCES.deduction || !isIn(was, row) || isIn(is, row)) return [row];
    const now = news.find(({ comment }) => comment === row.comment);
    if (now) return [{ ...row, value: now.value, by: now.by }];
    // It may only have been reworded.
    return news.some(({ value }) => value === row.value) ? [row] : [];
  });
}

/** Whether that folder has seen this account's mark. */
function knows(accounts: Accounts, account: Account): boolean {
  const last = head(account.lineages?.[MARK] ?? { line: [] });
  return accounts.get(subjectId(account))?.lineages?.[MARK]?.line.includes(last) ?? false;
}

function markIn(rows: readonly Row[]): Row[] {
  return strandsOf('overrides', rows).get(MARK) ?? [];
}
