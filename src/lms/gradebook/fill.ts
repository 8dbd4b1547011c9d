// Fills one column of the gradebook that a teacher downloaded. Every other byte of the file stays as it was.

import { cleanCell } from '../../base/csv/cells.ts';
import { type Row, readTable, type Table } from '../../base/csv/read.ts';
import { withCell } from '../../base/csv/write.ts';
import { displayPath } from '../../base/paths.ts';
import { UserError } from '../../base/user-error.ts';
import { quote } from '../../base/visible.ts';
import { listOf, suggest } from '../../base/words.ts';
import type { Student } from '../download/layout.ts';
import { SYSTEMS } from '../systems/index.ts';
import { moodle } from '../systems/moodle.ts';
import type { System } from '../systems/system.ts';
import type { GradeColumn, Sheet } from './format.ts';
import { matchStudents } from './match-students.ts';

export interface Grade extends Student {
  /** Out of the assignment's maximum. Null while it awaits the teacher. */
  points: number | 'excused' | null;
}

export interface FillOptions {
  assignment: string;
  maxScore: number;
  /** That of the download in which the students were found. */
  layout: string;
  column?: string | undefined;
  /** Needed only where the gradebook's maximum is not the assignment's. */
  scale?: boolean | undefined;
}

export interface Filled {
  bytes: Buffer;
  lms: string;
  column: string;
  filled: number;
  /** Filled, but on the strength of a name alone. */
  byName: Grade[];
  /** The cell held another grade, which may have been set by hand in the LMS. */
  replaced: { grade: Grade; before: string; after: string }[];
  unplaced: { grade: Grade; reason: string }[];
  /** The names or ids of the rows that are no graded student's. */
  unmatchedRows: string[];
}

// Moodle's is known by its shape alone, so it comes last.
const BY_GRADEBOOK: System[] = Object.values(SYSTEMS).toSorted((a, b) => Number(a === moodle) - Number(b === moodle));

export function fillGradebook(path: string, grades: readonly Grade[], options: FillOptions): Filled {
  const { table, sheet, system, format, rowOf } = readGradebook(path);
  const column = chooseColumn(format.gradeColumns(sheet), sheet, options, path);
  const factor = scaleFactor(column, options, path);
  const mark = decimalMark(table.delimiter, [column.maximum ?? '', ...sheet.rows.flat()]);
  const result: Pick<Filled, 'byName' | 'replaced' | 'unplaced'> = { byName: [], replaced: [], unplaced: [] };
  const cells = new Map<Row | undefined, string>();
  const matched = new Set<string[]>();
  const matches = matchStudents(grades, options.layout, system, format, sheet);
  for (const [index, grade] of grades.entries()) {
    const match = matches[index] ?? 'none';
    const { points } = grade;
    if (typeof match === 'string') {
      result.unplaced.push({
        grade,
        reason: match === 'none' ? 'not in the gradebook' : 'could be more than one student: enter the grade by hand',
      });
      continue;
    }
    matched.add(match.row);
    const cell =
      typeof points === 'number'
        ? String(Math.round(points * factor * 100) / 100).replace('.', mark)
        : points && format.excused;
    if (cell) cells.set(rowOf.get(match.row), cell);
    else {
      result.unplaced.push({
        grade,
        reason: points ? `excused, which must be set by hand in ${system.title}` : 'the total awaits you',
      });
    }
    if (cell && match.byName) result.byName.push(grade);
    const before = match.row[column.index] ?? '';
    if (cell && /^[\d.,]+$|^EX$/.test(before) && cell !== before && numberIn(cell) !== numberIn(before)) {
      result.replaced.push({ grade, before, after: cell });
    }
  }
  const text = table.rows.map((row) => withCell(row, column.index, cells.get(row), table.delimiter)).join('');
  const label = (row: string[]) =>
    row.filter((_, index) => format.nameParts.test(sheet.header[index] ?? '')).join(' ') || (row[0] ?? '');
  const unmatchedRows = sheet.rows.filter((row) => format.isStudent(row, sheet) && !matched.has(row)).map(label);
  return {
    ...result,
    lms: system.title,
    column: column.title,
    bytes: table.encode(text),
    filled: cells.size,
    unmatchedRows,
  };
}

function readGradebook(path: string) {
  const isKnownHeader = (header: string[]) =>
    BY_GRADEBOOK.some(({ gradebook }) => gradebook?.recognises({ header, rows: [] }));
  const table: (Table & { header: Row }) | undefined =
    readTable(path, isKnownHeader) ?? readTable(path, (cells) => cells.filter(Boolean).length >= 5);
  const filledRows =
    table?.rows.slice(table.header.number).filter(({ cells }) => cells.some((cell) => cleanCell(cell) !== '')) ?? [];
  const rowOf = new Map(filledRows.map((row) => [row.cells.map(cleanCell), row]));
  const sheet: Sheet = { header: table?.header.cells.map(cleanCell) ?? [], rows: [...rowOf.keys()] };
  const system = BY_GRADEBOOK.find(({ gradebook }) => gradebook?.recognises(sheet));
  const format = system?.gradebook;
  if (!table || !format) {
    throw new UserError(
      `${displayPath(path)} has no header that a Canvas, Moodle, D2L or Blackboard gradebook has. Download the gradebook (in Moodle, the grading worksheet) as CSV, and leave its header as it is.`,
    );
  }
  const ragged = filledRows.find(({ cells }) =>
    cells.slice(sheet.header.length).some((cell) => cleanCell(cell) !== ''),
  );
  if (ragged) {
    throw new UserError(
      `${displayPath(path)}:${ragged.number}: This row has more cells than the header, so its columns cannot be told. Download the gradebook again.`,
    );
  }
  return { table, sheet, system, format, rowOf };
}

function chooseColumn(
  columns: GradeColumn[],
  { header }: Sheet,
  { column, assignment }: FillOptions,
  path: string,
): GradeColumn {
  const words = (text: string) =>
    ` ${text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(' ')} `;
  const wanted = words(column ?? assignment);
  const exact = columns.filter(({ title, index }) => words(title) === wanted || words(header[index] ?? '') === wanted);
  const partial = columns.filter(({ index }) => words(header[index] ?? '').includes(wanted));
  const [chosen, rival] = [exact, partial, column === undefined ? columns : []].find((each) => each.length > 0) ?? [];
  if (chosen && !rival) return chosen;
  const titles = columns.map(({ index }) => header[index] ?? '');
  if (titles.length === 0) {
    throw new UserError(
      `${displayPath(path)} has no column for grades. Create the assignment in the LMS, and download the gradebook again.`,
    );
  }
  if (!chosen) {
    throw new UserError(`${displayPath(path)} has no column ${quote(column ?? '')}. ${suggest(column ?? '', titles)}`);
  }
  throw new UserError(
    `${displayPath(path)} has several columns that could be for ${quote(column ?? assignment)}. Name one with --column: ${listOf(titles.map(quote), 'or')}.`,
  );
}

function scaleFactor({ title, maximum }: GradeColumn, { maxScore, scale }: FillOptions, path: string): number {
  const most = numberIn(maximum);
  if (!(most > 0) || Math.abs(most - maxScore) < 0.005 || scale === false) return 1;
  if (scale && maxScore > 0) return most / maxScore;
  throw new UserError(
    `In ${displayPath(path)}, ${quote(title)} is out of ${most}, but the results are out of ${maxScore}. Pass --scale to convert them, or --no-scale to enter them as they are.`,
  );
}

/** With a decimal point or comma, and perhaps marks between the thousands. */
function numberIn(cell: string | undefined): number {
  return Number(cell?.replace(/[.,](?=.*[.,])/g, '').replace(',', '.'));
}

/** As the file's other numbers have it. With none to go by, semicolons mean a locale with decimal commas. */
function decimalMark(delimiter: string, cells: string[]): string {
  return /[.,]/.exec(cells.find((cell) => /^\d+[.,]\d+$/.test(cell)) ?? '')?.[0] ?? (delimiter === ';' ? ',' : '.');
}
