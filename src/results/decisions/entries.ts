// Every decision is a few rows of a CSV file in the output folder. One form serves all four files, so that saving,
// undoing and noticing somebody else's change are each written once.

import { cleanCell, unguarded } from '../../base/csv/cells.ts';
import type { Change } from '../../notices/about-grades.ts';

/** The columns that say what rows are about, those that they hold, and those that a file gains when it needs them. */
export const SHEETS = {
  overrides: { key: ['student', 'item'], cells: ['value', 'comment'], optional: ['source', 'by', 'shown'] },
  deductions: { key: ['item'], cells: ['value', 'comment'], optional: ['by'] },
  comments: { key: ['student', 'file'], cells: ['line', 'comment', 'code'], optional: ['by'] },
  mistakes: { key: ['mistake'], cells: ['credit', 'comment', 'description'], optional: ['by'] },
} as const;

export type SheetName = keyof typeof SHEETS;
export const SHEET_NAMES = Object.keys(SHEETS) as SheetName[];

/** All that a row says, apart from who said it. */
export const COLUMNS = ['value', 'comment', 'source', 'shown', 'line', 'code', 'credit', 'description'] as const;

/** A student is their id, and an item is the name of a case or check, or one of these. */
export const ITEMS = { total: '(total)', file: '(file)', due: '(due)' } as const;
export const EVERYONE = '(*)';
/** Stands before the name of a case or check that the spec no longer has. */
export const GONE = 'gone: ';

/** Where a row came from, unless the teacher simply gave it. */
export const SOURCES = {
  deduction: 'deduction',
  /** Such an `ok` says only that a member of a team is marked apart. */
  member: 'member',
  /** Before the id of a symptom. */
  mistake: 'mistake: ',
  /** Before a code. Such an `ok` settles only the notices that have it. */
  notice: 'notice: ',
  /** Such an `ok` says only that the LMS takes no late penalty of its own. */
  latePolicy: 'notice: late-policy',
  /** Such an `ok` says that one of the marks in a clash was picked. */
  clash: 'notice: clash',
} as const;

/** What a decision was about. A fact that was not known when it was made is filled in once it is. */
export type About = { [Fact in Change]?: string | undefined } & {
  /** For `ok`: the questions that it answered. */
  settles?: string[] | undefined;
  /** Tells a merged row from one about the same older work, which an `ok` may have kept. */
  via?: string | undefined;
};

export type Row = { [Column in (typeof COLUMNS)[number] | 'by']?: string | undefined } & { about?: About | undefined };

export interface Subject {
  sheet: SheetName;
  key: readonly string[];
}

/** All the rows about one subject, in the order of the file. */
export interface Entry extends Subject {
  rows: readonly Row[];
}

/** It is refused unless the rows are still `before`. To undo it, swap the two. A row with no `about` is about what is there now. */
export interface Edit extends Subject {
  before: readonly Row[];
  after: readonly Row[];
}

export function subjectId({ sheet, key }: Subject): string {
  return JSON.stringify([sheet, ...key]);
}

/** Whose rows they are, in the files that have students. It may be `EVERYONE`. */
export function studentIn({ sheet, key }: Subject): string | undefined {
  return sheet === 'overrides' || sheet === 'comments' ? key[0] : undefined;
}

/** The item that they are about, in the files that have items. */
export function itemIn({ sheet, key }: Subject): string | undefined {
  return sheet === 'overrides' || sheet === 'deductions' ? key.at(-1) : undefined;
}

/** Undefined unless it has an item, and `renames` has that. */
export function renamed(subject: Subject, renames: ReadonlyMap<string, string>): Subject | undefined {
  const item = itemIn(subject);
  const name = item && renames.get(item);
  return name ? { sheet: subject.sheet, key: subject.key.with(-1, name) } : undefined;
}

/** By `subjectId`. */
export function rowsBySubject(entries: readonly Entry[]): Map<string, readonly Row[]> {
  return new Map(entries.map((entry) => [subjectId(entry), entry.rows]));
}

export function saysTheSame(a: Row, b: Row | undefined): boolean {
  return b !== undefined && COLUMNS.every((column) => (a[column] ?? '') === (b[column] ?? ''));
}

export function sameRows(a: readonly Row[], b: readonly Row[]): boolean {
  return a.length === b.length && a.every((row, index) => saysTheSame(row, b[index]));
}

/** The id of the symptom that a row gives credit for. */
export function mistakeOf({ source }: Pick<Row, 'source'>): string | undefined {
  return source?.startsWith(SOURCES.mistake) ? source.slice(SOURCES.mistake.length) : undefined;
}

/** An item as a person writes it. */
export function itemName(item: string): string {
  return Object.entries(ITEMS).find(([, each]) => each === item)?.[0] ?? item;
}

/** A cell as it reads once it has been saved. */
export function savedCell(cell: string): string {
  const read = unguarded(cleanCell(cell.replace(/\r\n?/g, '\n')));
  return read === cell ? cell : savedCell(read);
}
