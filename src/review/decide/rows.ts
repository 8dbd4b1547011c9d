// A change to some rows, made to others: to a teammate's, or backwards to the same ones after later decisions.

import { ITEMS, type Row, SOURCES, saysTheSame } from '../../results/decisions/entries.ts';
import { amountOf, effectOf } from '../../results/decisions/values.ts';

/** What deductions count down from, on an item that has no score. It goes with the last of them. */
export const BASE: Row = { value: '100%', source: SOURCES.deduction };

interface Patch {
  removed: readonly Row[];
  added: readonly Row[];
  /** Those that the change left alone. */
  stayed: readonly Row[];
}

/** Undefined where the change does not fit: a row that it removes is not there, or the score is set otherwise. */
export function patched(
  rows: readonly Row[],
  { removed, added, stayed }: Patch,
  item?: string,
): readonly Row[] | undefined {
  const plain = (some: readonly Row[]) => some.filter((row) => !isBase(row));
  if (less(plain(removed), rows).length > 0) return undefined;
  const kept = less(plain(rows), removed);
  // What is there already by another decision is not given twice.
  const result = [...kept, ...less(plain(added), less(kept, stayed))];
  if (item === undefined || item === ITEMS.file) return result;
  const marks = result.filter((row) => isSetting(row, item) && row.value !== 'excused' && row.value !== 'lms');
  const hasOwnBase = rows.some(isBase) && !removed.some(isBase);
  if (marks.length + Number(hasOwnBase) > 1) return undefined;
  const base = [...added, ...rows, ...stayed].find(isBase);
  return base && marks.length === 0 ? withoutIdleBase([base, ...result], item) : result;
}

export function withoutIdleBase(rows: readonly Row[], item: string): readonly Row[] {
  return rows.some((row) => isAdjusting(row, item)) ? rows : rows.filter((row) => !isBase(row));
}

export function isBase(row: Row): boolean {
  return saysTheSame(row, BASE);
}

export function isSetting({ value = '' }: Row, item: string): boolean {
  return effectOf(amountOf(value, item)) === 'sets';
}

export function isAdjusting({ value = '' }: Row, item: string): boolean {
  return effectOf(amountOf(value, item)) === 'adjusts';
}

export function without(rows: readonly Row[], isIt: (row: Row) => boolean): readonly Row[] {
  const at = rows.findIndex(isIt);
  return at < 0 ? rows : rows.toSpliced(at, 1);
}

/** Each of the `others` takes away one row like it. */
export function less(rows: readonly Row[], others: readonly Row[]): readonly Row[] {
  return others.reduce((left, other) => without(left, (row) => saysTheSame(row, other)), rows);
}
