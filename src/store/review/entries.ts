// Every decision is a change to a few rows of a CSV file in the output folder. One form serves all four files, so that
// saving, undoing and noticing somebody else's change are each written once. The page shares this module.
import { cleanCell, unguarded } from '../../base/csv/cells.ts';
import { quote, visible } from '../../base/text/visible.ts';
import { type Amount, effectOf, type OverrideRow } from '../../results/overrides.ts';
import { rounded } from '../../results/score.ts';
import type { AppliedRow } from '../../results/types.ts';
import { readAmount } from '../override-values.ts';

/** The columns that say what rows are about, and the columns that they hold. */
export const SHEETS = {
  overrides: { key: ['student', 'item'], cells: ['value', 'comment'] },
  deductions: { key: ['item'], cells: ['value', 'comment'] },
  comments: { key: ['student', 'file'], cells: ['line', 'comment', 'code'] },
  mistakes: { key: ['mistake'], cells: ['credit', 'comment', 'description'] },
} as const;

export type SheetName = keyof typeof SHEETS;
export const SHEET_NAMES = Object.keys(SHEETS) as SheetName[];

/** A student is their id, and an item is the name of a case or check, or one of these. */
export const ITEMS = { total: '(total)', file: '(file)', due: '(due)' } as const;
export const EVERYONE = '(*)';

export type Cells = readonly string[];

export interface Subject {
  sheet: SheetName;
  key: Cells;
}

/** All the rows about one subject, in the order of the file. */
export interface Entry extends Subject {
  rows: readonly Cells[];
}

/** It is refused unless the rows are still `before`. To undo it, swap the two. */
export interface Edit extends Subject {
  before: readonly Cells[];
  after: readonly Cells[];
}

export function subjectId({ sheet, key }: Subject): string {
  return JSON.stringify([sheet, ...key]);
}

/** By `subjectId`. */
export function rowsBySubject(entries: readonly Entry[]): Map<string, readonly Cells[]> {
  return new Map(entries.map((entry) => [subjectId(entry), entry.rows]));
}

export function itemOf(target: OverrideRow['target']): string {
  return target.kind === 'part' ? target.name : ITEMS[target.kind];
}

export function sameRows(a: readonly Cells[], b: readonly Cells[]): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function holds(rows: readonly Cells[], row: Cells): boolean {
  return rows.some((each) => row.every((cell, index) => cell === each[index]));
}

/** A cell as it reads once it has been saved. */
export function savedCell(cell: string): string {
  const read = unguarded(cleanCell(cell.replace(/\r\n?/g, '\n')));
  return read === cell ? cell : savedCell(read);
}

/** One spelling for each value, so that a spreadsheet's way of writing it is no change. Throws if it is not a value. */
export function plainValue(value: string, item: string): string {
  const amount = amountOf(value, item);
  if (typeof amount !== 'object') return amount ?? value;
  if ('deadline' in amount) return amount.deadline;
  if ('points' in amount) return `${rounded(amount.points)}`;
  if ('share' in amount) return `${rounded(100 * amount.share)}%`;
  const [change, unit] = 'plus' in amount ? [amount.plus, ''] : [100 * amount.plusShare, '%'];
  return `${/^plus/i.test(value) ? 'plus ' : '-'}${rounded(Math.abs(change))}${unit}`;
}

/** Why a row of deductions.csv or mistakes.csv would not do what it seems to. Its value is a plain one, if it is any. */
export function mistakeIn(sheet: SheetName, [value = '']: Cells): string | undefined {
  if (sheet === 'deductions' && !/^(?:(?:-|plus )\d+(?:\.\d+)?%?)?$/.test(value)) {
    return `${quote(value)} is not a deduction. Write it with a minus, such as -2 or -10%.`;
  }
  if (sheet === 'mistakes' && !/^(?:100|\d\d?(?:\.\d+)?)%$/.test(value)) {
    return `${quote(value)} is not a credit. Write a percentage from 0% to 100%, with its sign.`;
  }
  return undefined;
}

/** What a comment remembers of its line, to find it again in a later version. */
export function quotedLine(line: string): string {
  return savedCell(visible(line.trim().replace(/\s+/g, ' ').slice(0, 120)));
}

/** `value` is a plain one. */
export function effectOfValue(value: string, item: string): AppliedRow['effect'] {
  return effectOf(amountOf(value, item));
}

function amountOf(value: string, item: string): Amount | undefined {
  if (value === '' || item === ITEMS.file) return undefined;
  return readAmount(value, '', item === ITEMS.due ? 'due' : 'part');
}
