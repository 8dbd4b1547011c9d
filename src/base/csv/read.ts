// CSV as spreadsheets save it: any of our encodings, with commas, semicolons or tabs, and perhaps rows above the header.

import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { attempt } from '../attempt.ts';
import { readBytes } from '../disk/files.ts';
import { displayPath } from '../disk/paths.ts';
import { encodeLike } from '../text/encode-like.ts';
import { encodingOf } from '../text/encoding.ts';
import { causeOf, UserError } from '../user-error.ts';
import { cleanCell } from './cells.ts';

export interface Table {
  /** The header is among them. */
  rows: Row[];
  header: Row;
  delimiter: string;
  /** For rows that are added. */
  lineEnd: string;
  /** Turns the rows, put together again, into a file like the one that they came from. */
  encode(text: string): Buffer;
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
export function readTable(path: string, isHeader: (cells: string[]) => boolean): Table | undefined {
  const bytes = readBytes(path, MAX_BYTES);
  if (['504b0304', 'd0cf11e0'].includes(bytes.toString('hex', 0, 4))) {
    throw new UserError(`${displayPath(path)} is a workbook, not CSV. Save it from the spreadsheet as "CSV UTF-8".`);
  }
  const { text, encode } = losslessText(bytes);
  const headerIn = (rows: Row[]) =>
    rows.slice(0, HEADER_WITHIN_ROWS).find(({ cells }) => isHeader(cells.map(cleanCell)));
  const widthWith = (delimiter: string) =>
    attempt(() => headerIn(rowsOf(text, delimiter, HEADER_WITHIN_ROWS)))?.cells.length ?? 0;
  const [delimiter = ','] = [',', ';', '\t'].sort((a, b) => widthWith(b) - widthWith(a));
  try {
    const rows = rowsOf(text, delimiter);
    const header = headerIn(rows);
    return header && { rows, header, delimiter, lineEnd: lineEndOf(header.raw) || '\r\n', encode };
  } catch (cause) {
    throw new UserError(
      `${displayPath(path)} is not valid CSV (${causeOf(cause)}). Close the quote, or save it again from the spreadsheet.`,
      { cause },
    );
  }
}

/** Empty for a last row that has none. */
export function lineEndOf(raw: string): string {
  return /\r?\n$|\r$/.exec(raw)?.[0] ?? '';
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

/** Ids and grades are ASCII, so a gradebook in a code page that we do not know can still be filled, byte for byte. */
function losslessText(bytes: Buffer): Pick<Table, 'encode'> & { text: string } {
  const text = iconv.decode(bytes, encodingOf(bytes));
  if (encodeLike(bytes, text).equals(bytes)) return { text, encode: (edited) => encodeLike(bytes, edited) };
  return { text: bytes.toString('latin1'), encode: (edited) => Buffer.from(edited, 'latin1') };
}
