import { stringify } from 'csv-stringify/sync';
import { visible } from '../text/visible.ts';
import { guarded } from './cells.ts';
import { lineEndOf, type Row } from './read.ts';

/** CSV that is safe to open in a spreadsheet. The BOM makes Excel read it as UTF-8. */
export function tableText(rows: readonly (string | number)[][]): string {
  return `\ufeff${rowsText(rows, ',', '\r\n')}`;
}

/** Rows to add to a table, as safe as those of `tableText`. */
export function rowsText(rows: readonly (string | number)[][], delimiter: string, lineEnd: string): string {
  const safe = rows.map((row) => row.map((value) => (typeof value === 'string' ? guarded(visible(value)) : value)));
  // A semicolon starts a new cell in some locales, unless it is quoted.
  return stringify(safe, { delimiter, record_delimiter: lineEnd, quoted_match: /[;']/ });
}

/** A row as it is written, but for these cells. Their values hold no quotes or line ends. */
export function withCells({ raw }: Row, edits: readonly [column: number, value: string][], delimiter: string): string {
  if (edits.length === 0) return raw;
  const lineEnd = lineEndOf(raw);
  const field = new RegExp(`(?:"(?:[^"]|"")*"(?=${delimiter})|[^${delimiter}]*)${delimiter}`, 'gy');
  const fields = ((raw.slice(0, raw.length - lineEnd.length) + delimiter).match(field) ?? []).map((each) =>
    each.slice(0, -1),
  );
  for (const [column, value] of edits) {
    const needsQuotes = value.includes(delimiter) || value.includes(';') || fields[column]?.startsWith('"');
    fields[column] = needsQuotes ? `"${value}"` : value;
  }
  return fields.join(delimiter) + lineEnd;
}
