// What the CSV files cannot hold: what each row was about, and which rows we saved. A spreadsheet that was open
// meanwhile writes its old rows back when it saves, and only this can tell that it did.
// The file has a line of JSON for each change to a subject, of which the last counts.

import { writeAtomically } from '../base/disk/files.ts';
import {
  type About,
  type Edit,
  type Entry,
  type Row,
  type Subject,
  sameRows,
  subjectId,
} from '../results/decisions/entries.ts';
import { advanced, type Clash, type Lineages, settled, strandsOf } from '../results/decisions/lineage.ts';
import { type Account, editedByHand, isOverwritten, isSame, mayGo } from './account.ts';
import { appendJsonLines, jsonLines, readJsonLines } from './json-lines.ts';
import { statePath } from './out-folder.ts';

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
    for (const account of readJsonLines<Account>(this.path)) {
      const lineages =
        account.lineages ?? advanced(this.get(subjectId(account))?.lineages, account.sheet, account.rows);
      this.accounts.set(subjectId(account), { ...account, lineages });
    }
  }

  all(): Account[] {
    return [...this.accounts.values()];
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
        this.set({ ...editedByHand(known, entry.rows), editedAtMs });
      if (!sameRows(entry.rows, known.rows))
        edits.push({ sheet: entry.sheet, key: entry.key, before: known.rows, after: entry.rows });
    }
    return edits;
  }

  /** Notes that we write these rows. A person's decision has a `tag`, which tells it from the same in another copy. */
  save({ sheet, key, rows }: Entry, tag?: string): void {
    const known = this.accounts.get(subjectId({ sheet, key }));
    const past = [...(known?.past ?? []), ...(known?.rows ?? [])].filter(
      (row) => !rows.some((each) => isSame(row, each)),
    );
    const saving = tag === undefined ? undefined : { tag, before: known?.rows ?? [] };
    const lineages = advanced(known?.lineages, sheet, rows, saving);
    this.set({ sheet, key, rows, saved: rows, past, lineages });
  }

  /** Moves each account for which `to` gives another subject, all at once, since two may change places. */
  move(to: (subject: Subject) => Subject | undefined): void {
    const moves = [...this.accounts.values()].flatMap((account) => {
      const subject = to(account);
      const isInUse = account.rows.length > 0 || account.saved?.length || Object.keys(account.lineages ?? {}).length;
      return subject && isInUse ? { account, subject } : [];
    });
    for (const { account } of moves) {
      this.save({ ...account, rows: [] });
      // They are not taken back, and their lineages go with them.
      this.set({ ...account, ...this.get(subjectId(account)), lineages: {} });
    }
    for (const { account, subject } of moves) {
      const { rows = [], past = [], lineages } = this.accounts.get(subjectId(subject)) ?? {};
      const saved = [...rows, ...(account.saved ?? account.rows)];
      this.set({
        ...subject,
        rows: [...rows, ...account.rows],
        saved,
        past: [...past, ...(account.past ?? [])],
        isMoved: true,
        lineages: { ...lineages, ...account.lineages },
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
    if (!account?.saved) return;
    const { sheet, key, rows, lineages } = account;
    this.set({ sheet, key, rows, lineages });
  }

  /** Gives a subject a past, before the files are read. */
  remember(subject: Subject, lineages: Lineages): void {
    const account = { ...subject, rows: [], ...this.get(subjectId(subject)), lineages };
    this.accounts.set(subjectId(subject), account);
    this.unwritten.push(account);
  }

  /** Where a merge has found other rows than ours for a strand. Those that have been settled are among them. */
  clashes(): Clash[] {
    return this.all().flatMap(({ sheet, key, rows, lineages = {} }) =>
      Object.entries(lineages).flatMap(([strand, lineage]) => {
        if (!lineage.rivals) return [];
        const marks = [{ rows: strandsOf(sheet, rows).get(strand) ?? [], from: undefined }, ...lineage.rivals];
        return {
          sheet,
          key,
          strand,
          id: lineage.clashId ?? '',
          marks: marks.map(({ rows, from }) => ({ rows, from })),
        };
      }),
    );
  }

  /** A pick can be undone, and then the clash is open again. */
  settle({ strand, ...subject }: Clash, isSettled: boolean): void {
    const account = this.accounts.get(subjectId(subject));
    const lineage = account?.lineages?.[strand];
    if (!account || !lineage || isSettled === (lineage.isSettled ?? false)) return;
    const now = isSettled ? settled(lineage) : { ...lineage, isSettled: undefined };
    this.set({ ...account, lineages: { ...account.lineages, [strand]: now } });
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

  set(given: Account): void {
    const lineages = advanced(given.lineages ?? this.get(subjectId(given))?.lineages, given.sheet, given.rows);
    const account = { ...given, past: given.past?.slice(-MAX_PAST), lineages };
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
      for (const { sheet, key } of changed)
        this.set(before.get(subjectId({ sheet, key })) ?? { sheet, key, rows: [], lineages: {} });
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
