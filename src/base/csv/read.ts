// CSV as spreadsheets save it: any of our encodings, with commas, semicolons or tabs, and perhaps rows above the header.

import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { decodeAs, detectEncoding, type Encoding, hasBom } from '../encoding.ts';
import { displayPath, readBytes } from '../files.ts';
import { causeOf, UserError } from '../user-error.ts';
import { visible } from '../visible.ts';

export interface Table {
  rows: Row[];
  delimiter: string;
  encoding: Encoding;
  hasBom: boolean;
}

export interface Row {
  cells: string[];
  /** Counted from 1, as a spreadsheet does. */
  number: number;
  /** The row as it is written, with its line end. */
  raw: string;
}

const MAX_BYTES = 32 * 2 ** 20;
const HEADER_WITHIN_ROWS = 20;

/** The delimiter is the one that gives the widest row for which `isHeader` holds. Undefined if none does. */
export function readTable(path: string, isHeader: (cells: string[]) => boolean): (Table & { header: Row }) | undefined {
  const bytes = readBytes(path, MAX_BYTES);
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4))) {
    throw new UserError(`${displayPath(path)} is a workbook, not CSV. Save it from the spreadsheet as "CSV UTF-8".`);
  }
  const encoding = detectEncoding(bytes);
  const text = decodeAs(bytes, encoding);
  const headerIn = (rows: Row[]) =>
    rows.slice(0, HEADER_WITHIN_ROWS).find(({ cells }) => isHeader(cells.map(cleanCell)));
  const widthWith = (delimiter: string) => {
    try {
      return headerIn(rowsOf(text, delimiter, HEADER_WITHIN_ROWS))?.cells.length ?? 0;
    } catch {
      return 0;
    }
  };
  const [delimiter = ','] = [',', ';', '\t'].sort((a, b) => widthWith(b) - widthWith(a));
  try {
    const rows = rowsOf(text, delimiter);
    const header = headerIn(rows);
    return (
      header && {
        rows,
        header,
        delimiter,
        encoding,
        hasBom: hasBom(bytes),
      }
    );
  } catch (cause) {
    throw new UserError(
      `${displayPath(path)} is not valid CSV (${causeOf(cause)}). Close the quote, or save it again from the spreadsheet.`,
      { cause },
    );
  }
}

/** A cell less what spreadsheets and pasting put round it. */
export function cleanCell(cell: string | undefined): string {
  return (cell ?? '')
    .normalize('NFC')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim()
    .replace(/^="(.*)"$/s, '$1')
    .replace(/^"(.*)"$/s, '$1');
}

/** Excel drops the zeros from the front of an id, and may add a fraction. */
export function looseId(id: string): string {
  return id
    .normalize('NFC')
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, '')
    .replace(/^(\d+)[.,]0+$/, '$1');
}

/** A row as it is written, but for one cell if `value` is given. */
export function withCell({ raw }: Row, column: number, value: string | undefined, delimiter: string): string {
  if (value === undefined) return raw;
  const [lineEnd = ''] = /\r?\n$|\r$/.exec(raw) ?? [];
  const field = new RegExp(`(?:"(?:[^"]|"")*"(?=${delimiter})|[^${delimiter}]*)${delimiter}`, 'gy');
  const fields = ((raw.slice(0, raw.length - lineEnd.length) + delimiter).match(field) ?? []).map((each) =>
    each.slice(0, -1),
  );
  fields[column] = value.includes(delimiter) || fields[column]?.startsWith('"') ? `"${value}"` : value;
  return fields.join(delimiter) + lineEnd;
}

/** CSV that is safe to open in a spreadsheet. The BOM makes Excel read it as UTF-8. */
export function tableText(rows: readonly (string | number)[][]): string {
  const safe = rows.map((row) => row.map((value) => (typeof value === 'string' ? asText(value) : value)));
  // A semicolon starts a new cell in some locales, unless it is quoted.
  return stringify(safe, { bom: true, record_delimiter: 'windows', quoted_match: /[;']/ });
}

/** A spreadsheet runs what begins like a formula, also after a semicolon where that is its delimiter. */
function asText(text: string): string {
  return visible(text).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}

function rowsOf(text: string, delimiter: string, limit?: number): Row[] {
  const bytes = Buffer.from(text);
  const rows: Row[] = [];
  let from = 0;
  parse(bytes, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    to: limit ?? null,
    on_record(cells: string[], { bytes: to }) {
      rows.push({ cells, number: rows.length + 1, raw: bytes.toString('utf8', from, to) });
      from = to;
      return cells;
    },
  });
  return rows;
}
