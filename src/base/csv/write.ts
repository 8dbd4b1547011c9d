import { stringify } from 'csv-stringify/sync';
import { visible } from '../visible.ts';
import type { Row } from './read.ts';

/** CSV that is safe to open in a spreadsheet. The BOM makes Excel read it as UTF-8. */
export function tableText(rows: readonly (string | number)[][]): string {
  const safe = rows.map((row) => row.map((value) => (typeof value === 'string' ? asText(value) : value)));
  // A semicolon starts a new cell in some locales, unless it is quoted.
  return stringify(safe, { bom: true, record_delimiter: 'windows', quoted_match: /[;']/ });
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

/** A spreadsheet runs what begins like a formula, also after a semicolon where that is its delimiter. */
function asText(text: string): string {
  return visible(text).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}
