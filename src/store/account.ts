// What the ledger knows of one subject's rows. By that, it tells an edit that was meant from a spreadsheet's older copy. Pure.

import { groupBy } from '../base/group-by.ts';
import { type Entry, type Row, saysTheSame } from '../results/decisions/entries.ts';
import { advanced, type Lineages, settled, versionsOf } from '../results/decisions/lineage.ts';

export interface Account extends Entry {
  /** The rows as we last wrote them, for as long as they should be that. */
  saved?: readonly Row[] | undefined;
  /** Those that we have replaced or removed. */
  past?: readonly Row[] | undefined;
  /** We moved the rows here, so also the teacher's own among them are ours to look after. */
  isMoved?: boolean | undefined;
  /** Those that the teacher has been asked to remove or keep. Their loss is no sign of a spreadsheet's older copy. */
  mayGo?: readonly Row[] | undefined;
  /** When the file was saved in which the teacher last changed these rows. */
  editedAtMs?: number | undefined;
  /** The states that the rows have been in, by which copies are merged. */
  lineages?: Lineages | undefined;
}

/** The account, once the files have these rows for its subject. */
export function editedByHand(known: Account, written: readonly Row[]): Account {
  return pickedByHand(known, changedByHand(known, written));
}

function changedByHand(known: Account, written: readonly Row[]): Account {
  const { saved = [], past = [] } = known;
  // A row whose comment or size is edited is the same decision, and says nothing of newer work.
  // Of several that are alike, the teacher has more likely removed the oldest.
  const formerly = new Map<Row, Row>();
  for (const keyOf of [(row: Row) => decisionOf(row) + row.comment, decisionOf]) {
    const taken = new Set(formerly.values());
    const left = known.rows.filter((row) => !taken.has(row));
    const unmatched = written.filter((row) => !formerly.has(row));
    for (const [key, same] of groupBy(unmatched, keyOf)) {
      const olds = left.filter((row) => keyOf(row) === key).slice(-same.length);
      for (const [index, old] of olds.entries()) formerly.set(same[index] ?? old, old);
    }
  }
  const isNew = new Set<Row>();
  const rows = written.map((row) => {
    const earlier = [...saved, ...past.toReversed()].find((each) => isSame(row, each));
    const isThere = known.rows.some((each) => saysTheSame(row, each));
    const returned = row.value === 'ok' && isThere ? undefined : earlier;
    if (!earlier && !isThere) isNew.add(row);
    return { ...row, about: (formerly.get(row) ?? returned)?.about };
  });
  // A row that still bears the name of whoever saved it was edited in a copy that had it, and so on purpose.
  const wasEdited = (row: Row) =>
    known.rows.some((each) => isSame(row, each)) && [...isNew].some(({ by }) => by === row.by);
  const isMeant = isNew.size > 0 && lostFrom({ ...known, rows }).every(wasEdited) && !hasReturned({ ...known, rows });
  return { ...known, rows, saved: known.saved && (isMeant ? rows : saved), isMoved: known.isMoved && !isMeant };
}

/** To change a mark that is in a clash is to decide anew. */
function pickedByHand(before: Account, account: Account): Account {
  if (isOverwritten(account)) return account;
  const lineages = Object.entries(advanced(account.lineages, account.sheet, account.rows)).map(([strand, lineage]) => {
    const isPicked = lineage.rivals && lineage.line.at(-1) !== before.lineages?.[strand]?.line.at(-1);
    return [strand, isPicked ? { line: versionsOf(settled(lineage), [])[0]?.line } : lineage];
  });
  return { ...account, lineages: Object.fromEntries(lineages) };
}

function decisionOf({ value = '', comment, source }: Row): string {
  return JSON.stringify([/^(?:-|plus |back )/.test(value) || value || comment, source]);
}

export function isOverwritten(account: Account): boolean {
  return lostFrom(account).length > 0 || hasReturned(account);
}

function lostFrom(account: Account): Row[] {
  const { rows, saved = [], isMoved } = account;
  const isThere = (row: Row) => rows.some((each) => saysTheSame(row, each));
  return saved.filter((row) => (row.by || isMoved) && !isThere(row) && !mayGo(account, row));
}

export function mayGo({ mayGo: asked = [] }: Account, { value, comment }: Row): boolean {
  return asked.some((row) => saysTheSame(row, { value, comment }));
}

function hasReturned({ rows, saved = [], past = [] }: Account): boolean {
  return rows.some((row) => past.some((each) => isSame(row, each)) && !saved.some((each) => saysTheSame(row, each)));
}

/** As `saysTheSame`, and by the same person. */
export function isSame(a: Row, b: Row | undefined): boolean {
  return saysTheSame(a, b) && a.by === b?.by;
}
