// Fills one column of the gradebook that a teacher downloaded, and its comments. Every other byte of the file stays as it was.

import type { Row } from '../../base/csv/read.ts';
import { withCells } from '../../base/csv/write.ts';
import type { Student } from '../download/layout.ts';
import { type ColumnOptions, chooseColumn, decimalMark, numberIn, scaleFactor } from './column.ts';
import { commentCell, isFreeForComment } from './comments.ts';
import { type GradebookFormat, type GradeColumn, nameIn, type Sheet } from './format.ts';
import { matchStudents } from './match-students.ts';
import { readGradebook } from './read.ts';

export interface Grade extends Student {
  /** That of the download in which the student was found. */
  layout: string;
  /** Out of the assignment's maximum, or why there is no total. */
  points: number | 'excused' | { reason: string };
  /** The spec's late policy applies, and the teacher has not said that the LMS's own is off. */
  isPenaltyUnconfirmed?: boolean;
  /** Lines of plain text, for the student. */
  comment?: readonly string[];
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

export function fillGradebook(path: string, grades: readonly Grade[], options: ColumnOptions): Filled {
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
  const matches = matchStudents(grades, format, sheet);

  for (const grade of grades) {
    const { rows = [], by, reason = 'not in the gradebook' } = matches.get(grade) ?? {};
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
      if (isOtherGrade(before, entry.cell, format)) {
        lists.replaced.push({ grade: own, before, after: entry.cell });
      }
      if (entry.isCapped) {
        lists.capped.push(own);
      }
    }
    const [member] = entered;
    if (member === undefined) continue;
    lists.entered.push(grade);
    if (by === 'name') lists.byName.push(grade);
    if (by === 'group') lists.groups.push({ grade, members: entered });
    if (by === 'member') lists.loneMembers.push({ grade, member });
  }

  const text = table.rows.map((row) => withCells(row, cells.get(row) ?? [], table.delimiter)).join('');
  const matched = new Set([...matches.values()].flatMap(({ rows }) => rows));
  const unmatchedRows = sheet.rows.filter((row) => format.isStudent(row, sheet) && !matched.has(row)).map(label);
  return {
    ...lists,
    lms: system.title,
    column: column.title,
    bytes: table.encode(text),
    filled: cells.size,
    commented: [...cells.values()].filter((edits) => edits.length > 1).length,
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
  { points, isPenaltyUnconfirmed }: Grade,
  row: string[],
  { lms, format, sheet, column, factor, mark }: Target,
): { cell: string; isCapped?: boolean } | { reason: string } {
  if (typeof points === 'object') return points;
  const refusal = format.refusal?.(row, column, sheet);
  if (refusal) return { reason: refusal };
  if (isPenaltyUnconfirmed && format.takesLatePenalty) {
    return {
      reason: `${lms} may take its own late penalty on top of the spec's. Once ${lms}'s is off, add the row \`*,due,ok\` to overrides.csv. Or remove "late" from the spec`,
    };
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

function isOtherGrade(before: string, after: string, { excused }: GradebookFormat): boolean {
  return (/^[\d.,]+$/.test(before) || before === excused) && before !== after && numberIn(before) !== numberIn(after);
}
