// Fills one column of the gradebook that a teacher downloaded, and its comments. Every other byte of the file stays as it was.

import { cleanCell } from '../../base/csv/cells.ts';
import { type Row, readTable, type Table } from '../../base/csv/read.ts';
import { withCells } from '../../base/csv/write.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { quote } from '../../base/text/visible.ts';
import { listOf, suggest } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import type { Student } from '../download/layout.ts';
import { SYSTEMS } from '../systems/index.ts';
import { moodle } from '../systems/moodle.ts';
import type { System } from '../systems/system.ts';
import { commentCell, isFreeForComment } from './comments.ts';
import { type GradebookFormat, type GradeColumn, nameIn, type Sheet } from './format.ts';
import { matchStudents } from './match-students.ts';

export interface Grade extends Student {
  /** Out of the assignment's maximum. Null while it awaits the teacher. */
  points: number | 'excused' | null;
  /** Lines of plain text, for the student. */
  comment?: readonly string[];
}

export interface FillOptions {
  assignment: string;
  maxScore: number;
  /** That of the download in which the students were found. */
  layout: string;
  hasLatePolicy?: boolean;
  column?: string | undefined;
  /** Needed only where the gradebook's maximum is not the assignment's. */
  scale?: boolean | undefined;
}

export interface Filled {
  bytes: Buffer;
  lms: string;
  column: string;
  filled: number;
  entered: Grade[];
  /** How many rows got a comment. */
  commented: number;
  /** Filled, but the row's comment is somebody's own, and was left. */
  keptComments: Grade[];
  warnings: string[];
  /** Filled, but on the strength of a name alone. */
  byName: Grade[];
  /** Filled for these members of a group. */
  groups: { grade: Grade; members: string[] }[];
  /** Filled for a student of another name, who may be the one member of a group that the download gives. */
  loneMembers: { grade: Grade; member: string }[];
  /** Filled, but over the column's maximum, to which the LMS may cut it. */
  capped: Grade[];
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
  const target: Target = { lms: system.title, format, sheet, column, factor, mark };
  const label = (row: string[]) => nameIn(row, format, sheet) || (row[0] ?? '');
  const lists: Lists = {
    entered: [],
    keptComments: [],
    byName: [],
    groups: [],
    loneMembers: [],
    capped: [],
    replaced: [],
    unplaced: [],
  };
  const comments = format.commentColumns?.(column, sheet);
  const cells = new Map<Row | undefined, [column: number, value: string][]>();
  const matches = matchStudents(grades, options.layout, format, sheet);

  for (const [index, grade] of grades.entries()) {
    const { rows = [], by, reason = 'not in the gradebook' } = matches[index] ?? {};
    if (rows.length === 0) {
      lists.unplaced.push({ grade, reason });
    }
    const entered: string[] = [];
    for (const row of rows) {
      const own = by === 'group' ? { ...grade, name: `${label(row)}, of ${grade.name}` } : grade;
      const entry = entryFor(grade, row, target);
      if ('reason' in entry) {
        lists.unplaced.push({ grade: own, reason: entry.reason });
        continue;
      }
      const edits: [number, string][] = [[column.index, entry.cell]];
      cells.set(rowOf.get(row), edits);
      if (comments && grade.comment) {
        if (isFreeForComment(row[comments.text] ?? '')) {
          edits.push([comments.text, commentCell(grade.comment)], ...comments.fixed);
        } else {
          lists.keptComments.push(own);
        }
      }
      entered.push(label(row));
      const before = row[column.index] ?? '';
      if (isOtherGrade(before, entry.cell)) {
        lists.replaced.push({ grade: own, before, after: entry.cell });
      }
      if (entry.isCapped) {
        lists.capped.push(own);
      }
    }
    const [member] = entered;
    if (member !== undefined) {
      lists.entered.push(grade);
    }
    if (member !== undefined && by === 'name') {
      lists.byName.push(grade);
    } else if (member !== undefined && by === 'group') {
      lists.groups.push({ grade, members: entered });
    } else if (member !== undefined && by === 'member') {
      lists.loneMembers.push({ grade, member });
    }
  }

  const text = table.rows.map((row) => withCells(row, cells.get(row) ?? [], table.delimiter)).join('');
  const matched = new Set(matches.flatMap(({ rows }) => rows));
  const unmatchedRows = sheet.rows.filter((row) => format.isStudent(row, sheet) && !matched.has(row)).map(label);
  return {
    ...lists,
    lms: system.title,
    column: column.title,
    bytes: table.encode(text),
    filled: cells.size,
    commented: [...cells.values()].filter((edits) => edits.length > 1).length,
    warnings: options.hasLatePolicy && format.lateWarning ? [format.lateWarning] : [],
    unmatchedRows,
  };
}

type Lists = Pick<
  Filled,
  'entered' | 'keptComments' | 'byName' | 'groups' | 'loneMembers' | 'capped' | 'replaced' | 'unplaced'
>;

/** The column to fill, and how its numbers are written. */
interface Target {
  lms: string;
  format: GradebookFormat;
  sheet: Sheet;
  column: GradeColumn;
  factor: number;
  mark: string;
}

/** What goes in a row's cell, or why nothing does. A grade that the LMS would skip must not pass for entered. */
function entryFor(
  { points }: Grade,
  row: string[],
  { lms, format, sheet, column, factor, mark }: Target,
): { cell: string; isCapped?: boolean } | { reason: string } {
  if (points === null) {
    return { reason: 'the total awaits you' };
  }
  const refusal = format.refusal?.(row, column, sheet);
  if (refusal) {
    return { reason: refusal };
  }
  if (points === 'excused') {
    return format.excused ? { cell: format.excused } : { reason: `excused, which must be set by hand in ${lms}` };
  }
  const value = Math.round(points * factor * 100) / 100;
  const maximum = numberIn(column.maximum || undefined);
  if (value > maximum && format.overMaximum === 'skips') {
    return { reason: `${value} is over the maximum of ${maximum}, so ${lms} would skip it` };
  }
  return { cell: String(value).replace('.', mark), isCapped: value > maximum && format.overMaximum === 'caps' };
}

function isOtherGrade(before: string, after: string): boolean {
  return /^[\d.,]+$|^EX$/.test(before) && before !== after && numberIn(before) !== numberIn(after);
}

function readGradebook(path: string) {
  const isKnownHeader = (header: string[]) =>
    BY_GRADEBOOK.some(({ gradebook }) => gradebook?.recognises({ header, rows: [] }));
  const table: Table | undefined =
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
