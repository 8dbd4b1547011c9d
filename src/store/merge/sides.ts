// The decisions of two folders, in the same terms. Either may have been graded again since they were one.

import { displayPath } from '../../base/disk/paths.ts';
import { quote } from '../../base/text/visible.ts';
import { UserError } from '../../base/user-error.ts';
import { studentsOf, workById } from '../../results/class.ts';
import { GONE, itemIn, type Row, renamed, subjectId } from '../../results/decisions/entries.ts';
import { advanced, isOfKind, recalled } from '../../results/decisions/lineage.ts';
import type { ClassOutcomes } from '../../results/types.ts';
import type { Account } from '../account.ts';
import { readState, writeState } from '../out-folder.ts';
import { casesKept, isSameAssignment, matchParts, shareOf } from '../same-assignment.ts';
import { type Copy, identityOf } from './copy.ts';

/** Subject → strand → line. */
type Seen = Record<string, Record<string, readonly string[]>>;

export function refuseOtherAssignment(here: Pick<Copy, 'folder' | 'graded'>, { folder, graded }: Copy): void {
  const { spec, students } = here.graded;
  const hashes = workById(students);
  const shared = studentsOf(graded.students).filter(({ id }) => hashes.has(id));
  const isSame = isSameAssignment({
    cases: casesKept(graded, here.graded),
    work: shareOf(shared.map(({ id, hash }) => hashes.get(id) === hash)),
    hasOtherName: graded.spec.name !== spec.name,
    hasOtherFile: false,
  });
  if (isSame && shared.length > 0) return;
  const [held, orElse] =
    shared.length > 0
      ? [
          `another assignment, ${quote(graded.spec.name)} (${graded.spec.file})`,
          ' If it is one after all, first grade it by this spec, with --same-assignment.',
        ]
      : ['another class', ''];
  throw new UserError(
    `${displayPath(folder)} holds the grades of ${held}, so nothing was merged. Name only copies of ${displayPath(here.folder)}.${orElse}`,
  );
}

/**
 * A folder's accounts, with what `witness` saw in it at an earlier merge. A copy that only a spreadsheet has touched
 * does not itself know that a row was once there.
 */
export function accountsOf({ folder, files }: Copy, witness: string): Account[] {
  const stored = readState(witness, seenFile(folder));
  const seen = stored as unknown as Seen;
  const gone = Object.keys(seen).flatMap((id): Account | [] => {
    const [sheet, ...key] = JSON.parse(id);
    return files.ledger.get(id) ? [] : { sheet, key, rows: [] };
  });
  return [...files.ledger.all(), ...gone].map((account) => {
    const lineages = { ...advanced(account.lineages, account.sheet, account.rows) };
    for (const [strand, line] of Object.entries(seen[subjectId(account)] ?? {})) {
      lineages[strand] = { ...lineages[strand], line: recalled(lineages[strand]?.line ?? [], line) };
    }
    return { ...account, lineages };
  });
}

export function rememberSeen(witness: string, folder: string, accounts: readonly Account[]): void {
  const seen = accounts.flatMap((account) => {
    const byHand = Object.entries(account.lineages ?? {}).filter(([, { line }]) => isOfKind(line.at(-1), 'byHand'));
    const lines = Object.fromEntries(byHand.map(([strand, { line }]) => [strand, line]));
    return byHand.length > 0 ? [[subjectId(account), lines]] : [];
  });
  writeState(witness, seenFile(folder), Object.fromEntries(seen));
}

/** Gives an account of the copy's the names that the cases have here. A row that names nobody is signed `author`. */
export function translator(here: ClassOutcomes, copy: ClassOutcomes, author: string): (account: Account) => Account {
  const { parts, renames } = matchParts(copy, here);
  const taken = new Set(renames.values());
  for (const { name } of parts) if (!taken.has(name)) renames.set(GONE + name, name);
  return (account) => {
    const { rows, saved, past, lineages = {} } = account;
    const subject = renamed(account, renames);
    const item = subject && itemIn(subject);
    const at = parts.findIndex(({ name }) => name === item);
    const inTerms = (row: Row): Row =>
      row.about?.part && row.about.part === parts[at]?.version
        ? { ...row, about: { ...row.about, part: here.parts[at]?.version } }
        : row;
    const signed = (some: readonly Row[]) => some.map((row) => ({ ...inTerms(row), by: row.by || author }));
    const moved = Object.entries(lineages).map(([strand, lineage]) => [
      strand,
      { ...lineage, rivals: lineage.rivals?.map((rival) => ({ ...rival, rows: signed(rival.rows) })) },
    ]);
    return {
      ...account,
      ...subject,
      rows: signed(rows),
      saved: saved && signed(saved),
      past: past && signed(past),
      lineages: Object.fromEntries(moved),
    };
  };
}

function seenFile(folder: string): string {
  return `copies/${identityOf(folder)}.json`;
}
