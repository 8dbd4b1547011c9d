// Two folders' accounts → what the first should have. Pure.

import { type Row, type Subject, saysTheSame, subjectId } from '../../results/decisions/entries.ts';
import { contentOf, lineageOf, mayClash, strandsOf, versionsOf, withStrands } from '../../results/decisions/lineage.ts';
import { type Account, isOverwritten } from '../account.ts';
import { withHiddenClashes } from './hidden-clashes.ts';
import { head, surviving } from './versions.ts';

export interface Tally {
  added: number;
  changed: number;
  takenBack: number;
}

interface Setting {
  /** Names the copy. */
  from: string;
  teamOf(id: string): readonly string[];
  /** The work that the student of this subject has here, and in the copy. */
  workOf(subject: Subject): [here: string | undefined, there: string | undefined];
}

/** Gives only the accounts that change. */
export function mergeAccounts(mine: readonly Account[], theirs: readonly Account[], setting: Setting) {
  const byId = (all: readonly Account[]) => new Map(all.map((each) => [subjectId(each), each]));
  const [own, other] = [byId(mine), byId(theirs)];
  const merged = new Map(own);
  const tally: Tally = { added: 0, changed: 0, takenBack: 0 };
  for (const account of theirs) {
    const { sheet, key } = account;
    const id = subjectId(account);
    merged.set(id, mergeAccount(merged.get(id) ?? { sheet, key, rows: [] }, account, setting, tally));
  }
  for (const [id, account] of merged) merged.set(id, withHiddenClashes(account, { own, other, merged }, setting));
  const facts = (account?: Account) => JSON.stringify([account?.rows ?? [], account?.lineages ?? {}]);
  return { accounts: [...merged].flatMap(([id, each]) => (facts(each) === facts(own?.get(id)) ? [] : each)), tally };
}

function mergeAccount(mine: Account, theirs: Account, { from, workOf }: Setting, tally: Tally): Account {
  const { sheet } = mine;
  const [own, other] = [strandsOf(sheet, mine.rows), strandsOf(sheet, theirs.rows)];
  const [work, theirWork] = workOf(mine);
  const isCurrent = ({ about }: Row) => (about?.work ?? work) === work;
  const lineages = { ...mine.lineages };
  const fresh = new Map<string, readonly Row[]>();
  const taken = new Set<string>();
  for (const [strand, lineage] of Object.entries(theirs.lineages ?? {})) {
    const rows = own.get(strand) ?? [];
    const here = versionsOf(lineages[strand] ?? { line: [] }, rows);
    const there = versionsOf(lineage, other.get(strand) ?? []).map((version) => {
      // An `ok` here that kept the row before this one must not keep a row whose author has not seen the work.
      const isUnseen = (row: Row) => mayClash(strand) && work !== theirWork && !isCurrent(row);
      const apart = (row: Row) => (isUnseen(row) ? { ...row, about: { ...row.about, via: head(version) } } : row);
      return { from, ...version, rows: version.rows.map(apart) };
    });
    const versions = surviving([...here, ...there], mayClash(strand), isCurrent);
    const [first] = versions;
    if (!first || JSON.stringify(versions) === JSON.stringify(here)) continue;
    lineages[strand] = lineageOf(mine, strand, versions);
    fresh.set(strand, first.rows);
    if (head(first) === head(lineage) && !here[0]?.line.includes(head(first))) taken.add(strand);
    if (contentOf(first.rows) === contentOf(rows)) continue;
    if (rows.length === 0) tally.added++;
    else tally[first.rows.length > 0 ? 'changed' : 'takenBack']++;
  }
  if (fresh.size === 0) return mine;

  const isAsItWas = (strand: string) => JSON.stringify(fresh.get(strand)) === JSON.stringify(own.get(strand) ?? []);
  for (const strand of [...fresh.keys()].filter(isAsItWas)) fresh.delete(strand);
  const rows = withStrands(sheet, mine.rows, fresh);
  // What a spreadsheet has undone in either folder is still to be asked about.
  const owed = (account: Account, isWanted: (strand: string) => boolean) => {
    const saved = strandsOf(sheet, account.saved ?? []);
    const strands = isOverwritten(account) ? Object.keys(account.lineages ?? {}).filter(isWanted) : [];
    return strands.map((strand) => [strand, saved.get(strand) ?? []] as const);
  };
  const lost = [...owed(mine, (strand) => !fresh.has(strand)), ...owed(theirs, (strand) => taken.has(strand))];
  const saved = withStrands(sheet, rows, new Map(lost));
  const returned = lost.length > 0 ? (theirs.past ?? []) : [];
  const past = [...(mine.past ?? []), ...mine.rows, ...returned].filter(
    (row) => !saved.some((each) => saysTheSame(row, each)),
  );
  return { ...mine, rows, saved, past, lineages };
}
