// The four CSV files of decisions and their ledger, as one. Only the store, which holds the lock, writes through this.

import { statSync } from 'node:fs';
import { stampOf } from '../base/disk/files.ts';
import { groupBy } from '../base/group-by.ts';
import { once } from '../base/once.ts';
import { UserError } from '../base/user-error.ts';
import { holding } from '../notices/notice.ts';
import { idOf, studentsOf } from '../results/class.ts';
import {
  type Entry,
  EVERYONE,
  type Row,
  SHEET_NAMES,
  type SheetName,
  type Subject,
  subjectId,
} from '../results/decisions/entries.ts';
import type { Decisions } from '../results/decisions/files.ts';
import type { OverrideRow } from '../results/decisions/overrides.ts';
import { amountOf, plainValue } from '../results/decisions/values.ts';
import type { Finalised } from '../results/finalise.ts';
import type { ClassOutcomes } from '../results/types.ts';
import type { Account } from './account.ts';
import type { Known } from './find-student.ts';
import type { NewRecord } from './history.ts';
import { Ledger } from './ledger.ts';
import { Sheet, sheetPath } from './sheet.ts';
import { type Line, refuseMistakes } from './sheet-lines.ts';
import { spellingFor } from './spelling.ts';

/** Those whom rows may name, and the names of the cases and checks. */
export interface Expected {
  students: readonly Known[];
  parts: readonly string[];
}

export function sheetsStamp(folder: string): string {
  return SHEET_NAMES.map((name) => stampOf(sheetPath(folder, name))).join();
}

// The same objects each time, by which `finalise` knows the rows that it has seen.
const overrideOf = once((row: Row) =>
  once(({ subject, value = '' }: Line): OverrideRow => {
    const [student = '', item = ''] = subject?.key ?? [];
    return { ...row, student, item, value, amount: amountOf(value, item), comment: row.comment ?? '' };
  }),
);

export class DecisionFiles {
  readonly ledger: Ledger;
  readonly overrides: Sheet;
  /** What `reconcile` has found changed in the files, until the store takes it into the history. */
  readonly editedByHand: NewRecord[] = [];
  /** Of the sheets, as they were read or last written here. */
  stamp: string;
  private readonly sheets: Sheet[];
  private sources = new Map<OverrideRow, { id: string; row: Row }>();

  /** Throws if a file has a mistake. */
  constructor(
    private readonly folder: string,
    { students, parts }: Expected,
  ) {
    const spelling = spellingFor(students, parts);
    this.stamp = sheetsStamp(folder);
    this.overrides = new Sheet(folder, 'overrides', spelling);
    this.sheets = SHEET_NAMES.map((name) =>
      name === 'overrides' ? this.overrides : new Sheet(folder, name, spelling),
    );
    refuseMistakes(this.sheets);
    this.ledger = new Ledger(folder);
  }

  /** With `earlier`, rows may name what either has. */
  static of(folder: string, graded: ClassOutcomes, earlier?: ClassOutcomes): DecisionFiles {
    const both = earlier ? [graded, earlier] : [graded];
    const parts = both.flatMap((each) => each.parts.map(({ name }) => name));
    return new DecisionFiles(folder, { students: both.flatMap(({ students }) => studentsOf(students)), parts });
  }

  /** As the sheets have them, with no `about`. */
  written(): Entry[] {
    return this.sheets.flatMap((sheet) => sheet.entries());
  }

  reconcile(): void {
    const savedAt = once(
      (name: SheetName) => statSync(sheetPath(this.folder, name), { throwIfNoEntry: false })?.mtimeMs,
    );
    for (const edit of this.ledger.reconcile(this.written(), savedAt('overrides') ?? 0))
      this.editedByHand.push({ at: new Date(savedAt(edit.sheet) ?? Date.now()).toISOString(), edits: [edit] });
  }

  rowsOf(subject: Subject): readonly Row[] {
    return this.ledger.get(subjectId(subject))?.rows ?? [];
  }

  decisions(): Decisions {
    const counts = new Map<string, number>();
    this.sources = new Map();
    for (const line of this.overrides.lines) {
      const id = line.row && line.subject?.id;
      if (id === undefined) continue;
      const index = counts.get(id) ?? 0;
      const row = this.ledger.get(id)?.rows[index];
      counts.set(id, index + 1);
      if (row) this.sources.set(overrideOf(row)(line), { id, row });
    }
    const { ledger } = this;
    const rows = [...this.sources.keys()];
    return { rows, entries: ledger.entries(), overwritten: ledger.overwritten(), clashes: ledger.clashes() };
  }

  /** Keeps what rows turned out to be about, and what the teacher has answered. Gives whether the results must follow. */
  learn({ learnt, results: { results } }: Finalised, { overwritten, clashes = [] }: Decisions): boolean {
    this.keep(learnt);
    const unanswered = new Set<string>();
    for (const result of results) {
      for (const { code, facts, item = '' } of holding(result.notices)) {
        const idFor = (student: string) => subjectId({ sheet: 'overrides', key: [student, item] });
        if (code === 'overwritten') unanswered.add(idFor(idOf(result))).add(idFor(EVERYONE));
        if (code === 'clash') unanswered.add(idFor(facts.student) + facts.strand);
        if (code === 'changed' || code === 'part-gone' || code === 'credit-lapsed') {
          this.ledger.letGo(idFor(facts.student), { value: plainValue(facts.value, item), comment: facts.comment });
        }
      }
    }
    for (const clash of clashes) this.ledger.settle(clash, !unanswered.has(subjectId(clash) + clash.strand));
    const lost = overwritten.filter(({ sheet }) => sheet === 'overrides').map(subjectId);
    const answered = lost.filter((id) => !unanswered.has(id));
    for (const id of answered) this.ledger.release(id);
    return learnt.size + answered.length > 0;
  }

  /** `learnt` is about the rows that `decisions` last gave. */
  keep(learnt: Finalised['learnt']): void {
    const abouts = [...learnt].flatMap(([row, about]) => {
      const source = this.sources.get(row);
      return source ? { ...source, about } : [];
    });
    for (const [id, same] of groupBy(abouts, (each) => each.id)) {
      this.ledger.learn(id, new Map(same.map(({ row, about }) => [row, about])));
    }
  }

  /** Gives each subject these rows, and writes that. Throws rather than leave a file that would be refused or misread. */
  replace(entries: readonly Entry[], tag?: string): void {
    this.rewrite(entries, (entry) => this.ledger.save(entry, tag));
  }

  /** As `replace`, with all else that the ledger is to know of them. */
  adopt(accounts: readonly Account[]): void {
    this.rewrite(accounts, (account) => this.ledger.set(account));
  }

  private rewrite<Each extends Entry>(entries: readonly Each[], note: (entry: Each) => void): void {
    if (entries.length === 0) return;
    for (const sheet of this.sheets) sheet.replace(entries.filter((entry) => entry.sheet === sheet.name));
    refuseMistakes(this.sheets);
    const written = new Map(this.written().map((entry) => [subjectId(entry), entry.rows]));
    this.write(() => {
      for (const entry of entries) {
        const rows = written.get(subjectId(entry)) ?? [];
        if (rows.length !== entry.rows.length)
          throw new UserError(`It does not fit the columns of ${entry.sheet}.csv.`);
        note({ ...entry, rows: rows.map((row, index) => ({ ...row, about: entry.rows[index]?.about })) });
      }
    });
  }

  /** Gives each subject for which `to` has one that other subject, and writes that. `dropsBlank`: its unfilled rows go instead. */
  move(to: (subject: Subject) => Subject | undefined, dropsBlank: (subject: Subject) => boolean): void {
    for (const sheet of this.sheets) {
      sheet.rename((subject, isBlank) => {
        const moved = to(subject);
        return moved && isBlank && dropsBlank(moved) ? null : moved?.key.at(-1);
      });
    }
    this.write(() => this.ledger.move(to));
  }

  addBlanks(subjects: readonly Subject[]): void {
    this.overrides.addBlanks(subjects);
    this.overrides.save({ create: true });
  }

  /** The ledger goes first, so that a crash between the two shows as a decision to put back, and never as a new one. */
  private write(note: () => void): void {
    const undo = this.ledger.undoable(note);
    try {
      // The scores come first: whatever stops the rest, they are whole.
      for (const sheet of this.sheets) sheet.save();
    } catch (error) {
      undo();
      throw error;
    }
    this.stamp = sheetsStamp(this.folder);
  }
}
