// The header of a file of decisions. Its columns may stand in any order, among others of the teacher's own.

import { cleanCell } from '../base/csv/cells.ts';
import { readTable, type Table } from '../base/csv/read.ts';
import { displayPath } from '../base/disk/paths.ts';
import { visible } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';

const TITLES: Record<string, RegExp> = {
  student: /^(?:student|id)$/i,
  item: /^(?:item|case|check)$/i,
  value: /^(?:value|points|score)$/i,
  comment: /^comments?$/i,
};

export interface Columns {
  names: readonly string[];
  /** How many of the first ones a header must have. */
  needed: number;
}

export function readWithHeader(path: string, columns: Columns): Table {
  const table = readTable(path, (cells) => isHeader(cells, columns));
  if (table) return table;
  throw new UserError(`${displayPath(path)}:1: The header is missing. Make the first row: ${columns.names.join()}`);
}

/** `cells` are clean ones. */
export function isHeader(cells: readonly string[], { names, needed }: Columns): boolean {
  return names.slice(0, needed).every((name) => cells.some((cell) => isTitle(cell, name)));
}

/** Where each column stands, or -1. */
export function placesIn(header: readonly string[], { names }: Columns): number[] {
  return names.map((name) => header.findIndex((cell) => isTitle(cleanCell(cell), name)));
}

/** The mistake of a row in which a delimiter has cut a cell in two. */
export function overflowIn(cells: readonly string[], width: number, delimiter: string): string | undefined {
  if (!cells.slice(width).some(cleanCell)) return undefined;
  return `This row has more cells than the header. Put quotes around a value or comment that holds "${visible(delimiter)}".`;
}

function isTitle(cell: string, name: string): boolean {
  return TITLES[name]?.test(cell) ?? cell.toLowerCase() === name;
}
