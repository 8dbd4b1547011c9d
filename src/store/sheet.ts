// One CSV file of decisions. Its columns may stand in any order, among others of the teacher's own. A row that an edit
// is not about keeps every byte, and the file keeps its encoding, delimiter and line ends.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { cleanCell, guarded } from '../base/csv/cells.ts';
import { lineEndOf, readTable, type Table } from '../base/csv/read.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { groupBy } from '../base/group-by.ts';
import { decodeText } from '../base/text/encoding.ts';
import { UserError } from '../base/user-error.ts';
import {
  type Entry,
  type Row,
  SHEETS,
  type SheetName,
  type Subject,
  saysTheSame,
  subjectId,
} from '../results/decisions/entries.ts';
import { type Line, readLine } from './sheet-lines.ts';
import type { Spelling } from './spelling.ts';

const TITLES: Record<string, RegExp> = {
  student: /^(?:student|id)$/i,
  item: /^(?:item|case|check)$/i,
  value: /^(?:value|points|score)$/i,
  comment: /^comments?$/i,
};

export function sheetPath(folder: string, name: SheetName): string {
  return join(folder, `${name}.csv`);
}

/** Its changes stay in memory until it is saved. */
export class Sheet {
  readonly path: string;
  lines: Line[];
  private readonly columns: readonly string[];
  private readonly table: Omit<Table, 'rows' | 'header'>;
  private readonly header: Line;
  private places: Map<string, number>;
  private isChanged = false;

  constructor(
    folder: string,
    readonly name: SheetName,
    private readonly spelling: Spelling,
  ) {
    const { key, cells, optional } = SHEETS[name];
    this.path = sheetPath(folder, name);
    this.columns = [...key, ...cells, ...optional];
    const table = this.read([...key, ...cells]);
    this.table = table;
    this.header = { raw: table.header.raw, all: table.header.cells };
    this.places = this.placesIn(table.header.cells);
    this.lines = table.rows.map(({ raw, cells: all, number }) => {
      if (number === table.header.number) return this.header;
      return number > table.header.number && !this.isHeader(all) ? this.lineOf(raw, all) : { raw, all };
    });
  }

  entries(): Entry[] {
    const filled = this.lines.flatMap(({ subject, row }) => (subject && row ? { subject, row } : []));
    return [...groupBy(filled, ({ subject }) => subject.id).values()].map((same) => ({
      sheet: this.name,
      key: same[0]?.subject.key ?? [],
      rows: same.map(({ row }) => row),
    }));
  }

  /** A subject's new rows take the places of its old ones. */
  replace(entries: readonly Entry[]): void {
    const slotsOf = groupBy(this.lines, ({ subject }) => subject?.id);
    const replaced = new Map<Line, Line[]>();
    const added: Line[] = [];
    for (const entry of entries) {
      const slots = slotsOf.get(subjectId(entry)) ?? [];
      const lines = this.linesFor(entry, slots);
      for (const [index, slot] of slots.entries()) {
        replaced.set(slot, index < slots.length - 1 ? lines.slice(index, index + 1) : lines.slice(index));
      }
      if (slots.length === 0) added.push(...lines);
    }
    this.change([...this.lines.flatMap((line) => replaced.get(line) ?? line), ...added]);
  }

  /** Writes another item in each line for which `itemFor` gives one. With null, the line goes. */
  rename(itemFor: (subject: Subject, isBlank: boolean) => string | null | undefined): void {
    const renamed = (line: Line) => {
      const item = line.subject && itemFor(line.subject, !line.row);
      if (item === undefined) return line;
      return item === null ? [] : this.written({ item }, line);
    };
    this.change(this.lines.flatMap(renamed));
  }

  /** Adds a row to be filled in for each of these subjects that has none. */
  addBlanks(subjects: readonly Subject[]): void {
    const there = new Set(this.lines.map(({ subject }) => subject?.id));
    const blanks = subjects
      .filter((each) => !there.has(subjectId(each)))
      .map(({ key }) => this.written(this.named(key)));
    this.change([...this.lines, ...blanks]);
  }

  /** `create` writes a file that is not there even if it has only its header. */
  save({ create = false } = {}): void {
    if (!this.isChanged && !(create && !existsSync(this.path))) return;
    const text = this.lines.map(({ raw }) => (lineEndOf(raw) ? raw : raw + this.table.lineEnd)).join('');
    const bytes = this.table.encode(text);
    // A code page cannot hold every letter.
    const isWhole = decodeText(bytes) === text.replace(/\r\n?/g, '\n');
    writeAtomically(this.path, isWhole ? bytes : `\ufeff${text}`);
    this.isChanged = false;
  }

  private change(lines: Line[]): void {
    this.isChanged ||= lines.length !== this.lines.length || lines.some((line, index) => line !== this.lines[index]);
    this.lines = lines;
  }

  private linesFor({ key, rows }: Entry, slots: readonly Line[]): Line[] {
    const free = new Set(slots);
    const take = (isFit: (line: Line) => boolean) => {
      const line = [...free].find(isFit);
      if (line) free.delete(line);
      return line;
    };
    const unchanged = rows.map((row) => take((line) => saysTheSame(row, line.row) && row.by === line.row?.by));
    const lines = rows.map((row, index) => {
      const model = unchanged[index] ? undefined : take(() => true);
      const cells = this.columns.slice(key.length).map((column) => [column, row[column as keyof Row] ?? '']);
      return unchanged[index] ?? this.written({ ...(!model && this.named(key)), ...Object.fromEntries(cells) }, model);
    });
    // A row that the teacher has left to fill in is none of our business.
    return [...lines, ...[...free].filter(({ row }) => !row)];
  }

  private named(key: readonly string[]): Record<string, string> {
    return Object.fromEntries(key.map((cell, index) => [this.columns[index], cell]));
  }

  /** With all that `model` has in other columns. */
  private written(cells: Record<string, string>, model?: Line): Line {
    const { delimiter, lineEnd } = this.table;
    if (Object.entries(cells).some(([column, cell]) => cell !== '' && !this.places.has(column))) this.addColumns(cells);
    const all = this.header.all.map((_, place) => model?.all[place] ?? '');
    for (const [column, cell] of Object.entries(cells)) {
      const isNumber = (column === 'value' || column === 'credit') && /^(?:-|plus |back )?[\d.]+%?$/.test(cell);
      const place = this.places.get(column);
      // Where semicolons part the cells, a spreadsheet takes 1.5 for a date.
      const spelled = isNumber
        ? cell.replace('.', delimiter === ';' ? ',' : '.')
        : guarded(this.spelling.write(column, cell));
      if (place !== undefined) all[place] = spelled;
    }
    return this.lineOf(stringify([all], { delimiter, record_delimiter: lineEnd, quoted_match: /[;'\r\n]/ }), all);
  }

  private addColumns(cells: Record<string, string>): void {
    // Few files ever need `shown`.
    const missing = this.columns.filter((column) => !this.places.has(column) && (column !== 'shown' || cells.shown));
    this.header.all = [...this.header.all, ...missing];
    this.header.raw = [this.header.raw.replace(/[\r\n]+$/, ''), ...missing].join(this.table.delimiter);
    this.places = this.placesIn(this.header.all);
  }

  private lineOf(raw: string, all: string[]): Line {
    const { name, places, spelling, table } = this;
    return {
      raw,
      all,
      ...readLine(all, { name, places, spelling, width: this.header.all.length, delimiter: table.delimiter }),
    };
  }

  private read(columns: string[]): Table {
    const header = { cells: columns, number: 1, raw: `${columns.join()}\r\n` };
    const table = existsSync(this.path)
      ? readTable(this.path, (cells) => this.isHeader(cells))
      : {
          rows: [header],
          header,
          delimiter: ',',
          lineEnd: '\r\n',
          encode: (text: string) => Buffer.from(`\ufeff${text}`),
        };
    if (table) return table;
    throw new UserError(`${displayPath(this.path)}:1: The header is missing. Make the first row: ${columns.join()}`);
  }

  private isHeader(cells: readonly string[]): boolean {
    const needed = this.columns.slice(0, SHEETS[this.name].key.length + 1);
    return needed.every((column) => cells.some((cell) => isTitle(cell, column)));
  }

  private placesIn(header: readonly string[]): Map<string, number> {
    const places = this.columns.map((column) => [column, header.findIndex((cell) => isTitle(cell, column))] as const);
    return new Map(places.filter(([, place]) => place >= 0));
  }
}

function isTitle(cell: string, column: string): boolean {
  const title = cleanCell(cell);
  return TITLES[column]?.test(title) ?? title.toLowerCase() === column;
}
