// One CSV file of decisions, edited in place. A row that an edit is not about keeps every byte, and the file keeps its
// encoding, delimiter, line ends, order of columns and any columns of the teacher's own.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { cleanCell, guarded } from '../../base/csv/cells.ts';
import { lineEndOf, type Table } from '../../base/csv/read.ts';
import { writeAtomically } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { groupBy } from '../../base/group-by.ts';
import { decodeText } from '../../base/text/encoding.ts';
import type { Results } from '../../results/types.ts';
import { type Columns, isHeader, overflowIn, placesIn, readWithHeader } from '../columns.ts';
import {
  type Cells,
  type Edit,
  type Entry,
  mistakeIn,
  SHEETS,
  type SheetName,
  type Subject,
  sameRows,
  savedCell,
  subjectId,
} from './entries.ts';
import { type Spelling, spellingFor } from './spelling.ts';

interface Line {
  /** With its line end. */
  raw: string;
  all: string[];
  /** Undefined for the header, a copy of it, and what stands above it. */
  subject?: Subject & { id: string };
  /** Undefined for a row that has yet to be filled in. */
  cells?: Cells | undefined;
}

export function readSheets(folder: string, names: readonly SheetName[], results: Pick<Results, 'results'>): Sheet[] {
  const spelling = spellingFor(results);
  return names.map((name) => new Sheet(folder, name, spelling));
}

export class Sheet {
  readonly path: string;
  readonly name: SheetName;
  private readonly spelling: Spelling;
  private readonly columns: Columns;
  private readonly table: Omit<Table, 'rows' | 'header'>;
  private readonly header: Line;
  private places: number[];
  private lines: Line[];

  constructor(folder: string, name: SheetName, spelling: Spelling) {
    this.path = join(folder, `${name}.csv`);
    this.name = name;
    this.spelling = spelling;
    const { key, cells } = SHEETS[name];
    this.columns = { names: [...key, ...cells], needed: key.length + 1 };
    const table = this.read();
    this.table = table;
    this.header = { raw: table.header.raw, all: table.header.cells };
    this.places = placesIn(table.header.cells, this.columns);
    this.lines = table.rows.map(({ raw, cells, number }) => {
      if (number === table.header.number) return this.header;
      const isData = number > table.header.number && !isHeader(cells.map(cleanCell), this.columns);
      return isData ? this.lineOf(raw, cells) : { raw, all: cells };
    });
  }

  entries(): Entry[] {
    const filled = this.lines.flatMap(({ subject, cells }) => (subject && cells ? { subject, cells } : []));
    return [...groupBy(filled, ({ subject }) => subject.id).values()].map((same) => ({
      sheet: this.name,
      key: same[0]?.subject.key ?? [],
      rows: same.map(({ cells }) => cells),
    }));
  }

  /** With their places. Those of overrides.csv are for `readOverrides` to tell. */
  mistakes(): string[] {
    if (this.name === 'overrides') return [];
    return this.lines.flatMap(({ all, cells }, index) => {
      const mistake =
        cells && (overflowIn(all, this.header.all.length, this.table.delimiter) ?? mistakeIn(this.name, cells));
      return mistake ? `${displayPath(this.path)}:${index + 1}: ${mistake}` : [];
    });
  }

  /** What reading the file again would give. */
  asTable(): Table {
    const rowOf = ({ all, raw }: Line, index: number) => ({ cells: all, number: index + 1, raw });
    return { ...this.table, rows: this.lines.map(rowOf), header: rowOf(this.header, this.lines.indexOf(this.header)) };
  }

  /** Makes the edits and writes the file. A subject's new rows take the places of its old ones. */
  save(edits: readonly Edit[]): void {
    this.addMissingColumns();
    const slotsOf = groupBy(this.lines, ({ subject }) => subject?.id);
    const replaced = new Map<Line, Line[]>();
    const added: Line[] = [];
    for (const edit of edits) {
      const slots = slotsOf.get(subjectId(edit)) ?? [];
      const lines = this.linesFor(edit, slots);
      for (const [index, slot] of slots.entries()) {
        replaced.set(slot, index < slots.length - 1 ? lines.slice(index, index + 1) : lines.slice(index));
      }
      if (slots.length === 0) added.push(...lines);
    }
    const lines = [...this.lines.flatMap((line) => replaced.get(line) ?? line), ...added];
    const text = lines.map(({ raw }) => (lineEndOf(raw) ? raw : raw + this.table.lineEnd)).join('');
    const bytes = this.table.encode(text);
    // A code page cannot hold every letter.
    const isWhole = decodeText(bytes) === text.replace(/\r\n?/g, '\n');
    writeAtomically(this.path, isWhole ? bytes : `\ufeff${text}`);
    this.lines = lines;
  }

  private linesFor({ key, after }: Edit, slots: readonly Line[]): Line[] {
    const free = new Set(slots);
    const take = (isFit: (line: Line) => boolean) => {
      const line = [...free].find(isFit);
      if (line) free.delete(line);
      return line;
    };
    const unchanged = after.map((cells) => take((line) => sameRows([line.cells ?? []], [cells])));
    const lines = after.map(
      (cells, index) =>
        unchanged[index] ??
        this.written(
          key,
          cells,
          take(() => true),
        ),
    );
    // A row that the teacher has left to fill in is none of our business.
    return [...lines, ...[...free].filter(({ cells }) => !cells)];
  }

  /** With all that `model` has in other columns. */
  private written(key: Cells, cells: Cells, model: Line | undefined): Line {
    const { delimiter, lineEnd } = this.table;
    const all = this.header.all.map((_, place) => model?.all[place] ?? '');
    for (const [index, cell] of [...key, ...cells].entries()) {
      if (model && index < key.length) continue;
      const spelled = this.spelling.write(this.columns.names[index] ?? '', cell);
      const isNumber = index === key.length && /^(?:-|plus )?[\d.]+%?$/.test(cell);
      // Where semicolons part the cells, a spreadsheet takes 1.5 for a date.
      all[this.places[index] ?? 0] = isNumber ? cell.replace('.', delimiter === ';' ? ',' : '.') : guarded(spelled);
    }
    return this.lineOf(stringify([all], { delimiter, record_delimiter: lineEnd, quoted_match: /[;'\r\n]/ }), all);
  }

  private lineOf(raw: string, all: string[]): Line {
    const written = this.places.map((place) => savedCell(all[place] ?? ''));
    const item = this.spelling.read('item', written[this.columns.names.indexOf('item')] ?? '', '');
    const read = written.map((cell, index) => this.spelling.read(this.columns.names[index] ?? '', cell, item));
    const subject = { sheet: this.name, key: read.slice(0, SHEETS[this.name].key.length) };
    const cells = read.slice(subject.key.length);
    return {
      raw,
      all,
      subject: { ...subject, id: subjectId(subject) },
      cells: cells.some(Boolean) ? cells : undefined,
    };
  }

  private read(): Table {
    if (existsSync(this.path)) return readWithHeader(this.path, this.columns);
    const header = { cells: [...this.columns.names], number: 1, raw: `${this.columns.names.join()}\r\n` };
    return { rows: [header], header, delimiter: ',', lineEnd: '\r\n', encode: (text) => Buffer.from(`\ufeff${text}`) };
  }

  private addMissingColumns(): void {
    const missing = this.columns.names.filter((_, index) => this.places[index] === -1);
    if (missing.length === 0) return;
    this.header.all = [...this.header.all, ...missing];
    this.header.raw = [this.header.raw.replace(/[\r\n]+$/, ''), ...missing].join(this.table.delimiter);
    this.places = placesIn(this.header.all, this.columns);
  }
}
