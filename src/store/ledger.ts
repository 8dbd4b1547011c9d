// What the CSV files cannot hold: what each row was about, and which rows we saved. A spreadsheet that was open
// meanwhile writes its old rows back when it saves, and only this can tell that it did.
// The file has a line of JSON for each change to a subject, of which the last counts.

import { writeAtomically } from '../base/disk/files.ts';
import { groupBy } from '../base/group-by.ts';
import {
  type About,
  type Edit,
  type Entry,
  type Row,
  type Subject,
  sameRows,
  saysTheSame,
  subjectId,
} from '../results/decisions/entries.ts';
import { appendJsonLines, jsonLines, readJsonLines } from './json-lines.ts';
import { statePath } from './out-folder.ts';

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
}

const MAX_PAST = 20;

export function ledgerPath(folder: string): string {
  return statePath(folder, 'decisions');
}

/** Its changes stay in memory until it is flushed. */
export class Ledger {
  private readonly path: string;
  private readonly accounts = new Map<string, Account>();
  private unwritten: Account[] = [];

  constructor(folder: string) {
    this.path = ledgerPath(folder);
    for (const account of readJsonLines<Account>(this.path)) this.accounts.set(subjectId(account), account);
  }

  get(id: string): Account | undefined {
    return this.accounts.get(id);
  }

  entries(): Entry[] {
    return [...this.accounts.values()].flatMap(({ sheet, key, rows }) => (rows.length > 0 ? { sheet, key, rows } : []));
  }

  /** Takes in the rows that the files have now. Each that was there before is still about the same. Gives what has changed. */
  reconcile(entries: readonly Entry[], editedAtMs: number): Edit[] {
    const edits: Edit[] = [];
    const inFiles = new Map(entries.map((entry) => [subjectId(entry), entry]));
    for (const [id, account] of this.accounts) if (!inFiles.has(id)) inFiles.set(id, { ...account, rows: [] });
    for (const [id, entry] of inFiles) {
      const known = this.accounts.get(id) ?? { ...entry, rows: [] };
      const isAsKnown = (row: Row, index: number) => isSame(row, known.rows[index]);
      if (entry.rows.length !== known.rows.length || !entry.rows.every(isAsKnown))
        this.set({ ...changedByHand(known, entry.rows), editedAtMs });
      if (!sameRows(entry.rows, known.rows))
        edits.push({ sheet: entry.sheet, key: entry.key, before: known.rows, after: entry.rows });
    }
    return edits;
  }

  /** Notes that we write these rows. */
  save({ sheet, key, rows }: Entry): void {
    const known = this.accounts.get(subjectId({ sheet, key }));
    const past = [...(known?.past ?? []), ...(known?.rows ?? [])].filter(
      (row) => !rows.some((each) => isSame(row, each)),
    );
    this.set({ sheet, key, rows, saved: rows, past: past.slice(-MAX_PAST) });
  }

  /** Moves each account for which `to` gives another subject, all at once, since two may change places. */
  move(to: (subject: Subject) => Subject | undefined): void {
    const moves = [...this.accounts.values()].flatMap((account) => {
      const subject = to(account);
      return subject && (account.rows.length > 0 || account.saved?.length) ? { account, subject } : [];
    });
    for (const { account } of moves) this.save({ ...account, rows: [] });
    for (const { account, subject } of moves) {
      const { rows = [], past = [] } = this.accounts.get(subjectId(subject)) ?? {};
      const saved = [...rows, ...(account.saved ?? account.rows)];
      this.set({
        ...subject,
        rows: [...rows, ...account.rows],
        saved,
        past: [...past, ...(account.past ?? [])],
        isMoved: true,
      });
    }
  }

  /** `abouts` is by row. */
  learn(id: string, abouts: ReadonlyMap<Row, About>): void {
    const account = this.accounts.get(id);
    if (!account) return;
    const rows = account.rows.map((row) => (abouts.has(row) ? { ...row, about: abouts.get(row) } : row));
    this.set({ ...account, rows, saved: account.saved?.map((row) => rows.find((each) => isSame(row, each)) ?? row) });
  }

  /** From now on, whatever the file says of this subject is what the teacher means. */
  release(id: string): void {
    const account = this.accounts.get(id);
    if (account?.saved) this.set({ sheet: account.sheet, key: account.key, rows: account.rows });
  }

  letGo(id: string, row: Row): void {
    const account = this.accounts.get(id);
    if (account?.saved && !mayGo(account, row)) this.set({ ...account, mayGo: [...(account.mayGo ?? []), row] });
  }

  /** The edits that would bring back what we saved, where the files now say otherwise. */
  overwritten(): Edit[] {
    return [...this.accounts.values()].flatMap((account) => {
      const { sheet, key, rows, saved } = account;
      return saved && saved !== rows && isOverwritten(account) ? { sheet, key, before: rows, after: saved } : [];
    });
  }

  set(account: Account): void {
    this.accounts.set(subjectId(account), account);
    this.unwritten.push(account);
  }

  /** Makes changes and flushes them. Gives the function that takes them back. */
  undoable(change: () => void): () => void {
    const before = new Map(this.accounts);
    change();
    const changed = [...this.unwritten];
    this.flush();
    return () => {
      for (const { sheet, key } of changed) this.set(before.get(subjectId({ sheet, key })) ?? { sheet, key, rows: [] });
      this.flush();
    };
  }

  /** When this returns, the changes are on the disk. `compact` drops the lines that no longer count. */
  flush({ compact = false } = {}): void {
    const fresh = this.unwritten.splice(0);
    if (compact) writeAtomically(this.path, jsonLines(this.accounts.values()));
    else appendJsonLines(this.path, fresh);
  }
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

function decisionOf({ value = '', comment, source }: Row): string {
  return JSON.stringify([/^(?:-|plus |back )/.test(value) || value || comment, source]);
}

function isOverwritten(account: Account): boolean {
  return lostFrom(account).length > 0 || hasReturned(account);
}

function lostFrom(account: Account): Row[] {
  const { rows, saved = [], isMoved } = account;
  const isThere = (row: Row) => rows.some((each) => saysTheSame(row, each));
  return saved.filter((row) => (row.by || isMoved) && !isThere(row) && !mayGo(account, row));
}

function mayGo({ mayGo: asked = [] }: Account, { value, comment }: Row): boolean {
  return asked.some((row) => saysTheSame(row, { value, comment }));
}

function hasReturned({ rows, saved = [], past = [] }: Account): boolean {
  return rows.some((row) => past.some((each) => isSame(row, each)) && !saved.some((each) => saysTheSame(row, each)));
}

function isSame(a: Row, b: Row | undefined): boolean {
  return saysTheSame(a, b) && a.by === b?.by;
}
