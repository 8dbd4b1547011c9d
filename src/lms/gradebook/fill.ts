// Fills columns of the gradebook that a teacher downloaded, and their comments. Every other byte of the file stays as it was.

import { attempt } from '../../base/attempt.ts';
import type { Row } from '../../base/csv/read.ts';
import { withCells } from '../../base/csv/write.ts';
import { quote } from '../../base/text/visible.ts';
import { UserError } from '../../base/user-error.ts';
import type { Student } from '../download/layout.ts';
import { type ColumnOptions, chooseColumn, decimalMark, isNumber, numberIn, scaleFactor } from './column.ts';
import { commentCell, isFreeForComment } from './comments.ts';
import { type Found, nameIn, type Sheet } from './format.ts';
import { matchStudents } from './match-students.ts';
import { readGradebook } from './read.ts';

export interface Grade extends Student {
  /** Out of the assignment's maximum, or why there is no total. */
  points: number | 'excused' | { reason: string };
  /** The spec's late policy applies, and the teacher has not said that the LMS's own is off. */
  isPenaltyUnconfirmed?: boolean;
  /** The LMS marks it late, and the teacher has let that go. */
  isLetOff?: boolean;
  /** Lines of plain text, for the student. */
  comment?: readonly string[];
}

/** Something to tell the teacher about a grade that was entered. */
export interface Remark {
  /**
   * `capped`: it is over the column's maximum. `replaced`: the cell held another, which may have been set by hand.
   * `doubtful`: the LMS may skip it. `stale`: it does, if the last export was uploaded.
   */
  kind: Exclude<Found['by'], 'id'> | 'doubtful' | 'stale' | 'let-off' | 'capped' | 'replaced' | 'kept-comment';
  grade: Grade;
  detail?: string;
}

type Entry = { cell: string; isCapped?: boolean } | { reason: string };

export type Filled = Omit<ReturnType<typeof fillColumn>, 'cells' | 'index'>;

type Gradebook = ReturnType<typeof readGradebook> & { path: string; out: string | undefined };

/** `out` is where it will be written, and so where the last export is. `fill` takes one assignment at a time. */
export function openToFill(path: string, out?: string) {
  const gradebook = { ...readGradebook(path), path, out };
  const { table, system, format } = gradebook;
  const filled: (ReturnType<typeof fillColumn> & { assignment: string })[] = [];
  return {
    lms: system.title,
    isOfOneAssignment: format.idsVary === true && format.gradeColumns(gradebook.sheet).length > 0,
    fill(grades: readonly Grade[], options: ColumnOptions): Filled {
      const own = fillColumn(gradebook, grades, options);
      const rival = filled.find(({ index }) => index === own.index);
      if (rival) {
        throw new UserError(
          `The column ${quote(own.column)} is filled for ${quote(rival.assignment)} already. Give each spec the "name" of its own column.`,
        );
      }
      filled.push({ ...own, assignment: options.assignment });
      return own;
    },
    bytes() {
      const editsOf = (row: Row) => filled.flatMap(({ cells }) => cells.get(row) ?? []);
      return table.encode(table.rows.map((row) => withCells(row, editsOf(row), table.delimiter)).join(''));
    },
  };
}

function fillColumn(gradebook: Gradebook, grades: readonly Grade[], options: ColumnOptions) {
  const { table, sheet, system, format, rowOf, path, out } = gradebook;
  const lms = system.title;
  const column = chooseColumn(format.gradeColumns(sheet), sheet, options, path);
  const factor = scaleFactor(column, options, path);
  const mark = decimalMark(table.delimiter, [column.maximum ?? '', ...sheet.rows.flat()]);
  const label = (row: string[]) => nameIn(row, format, sheet) || (row[0] ?? '');
  const comments = format.commentColumns?.(column, sheet);
  const matches = matchStudents(grades, format, sheet);
  const versionOf = (row: string[], of: Sheet) => [format.ownId?.(row, of), format.gradedAt?.(row, column, of)].join();
  const last = format.gradedAt && attempt(() => readGradebook(out ?? '').sheet);
  const exported = new Map(last?.rows.map((row) => [versionOf(row, last), row[column.index]]));
  const cells = new Map<Row | undefined, [column: number, value: string][]>();
  const remarks: Remark[] = [];
  const unplaced: { grade: Grade; reason: string }[] = [];

  for (const grade of grades) {
    const { rows = [], by, reason = 'not in the gradebook' } = matches.get(grade) ?? {};
    if (rows.length === 0) unplaced.push({ grade, reason });
    const entered: string[] = [];
    for (const row of rows) {
      const own = by === 'group' ? { ...grade, name: `${label(row)}, of ${grade.name}` } : grade;
      const entry = entryFor(grade, row);
      if ('reason' in entry) {
        unplaced.push({ grade: own, reason: entry.reason });
        continue;
      }
      const edits: [number, string][] = [[column.index, entry.cell]];
      cells.set(rowOf.get(row), edits);
      if (comments && grade.comment) {
        if (isFreeForComment(row[comments.text] ?? '')) {
          edits.push([comments.text, commentCell(grade.comment)], ...comments.fixed);
        } else {
          remarks.push({ kind: 'kept-comment', grade: own });
        }
      }
      entered.push(label(row));
      const before = row[column.index] ?? '';
      if (isNumber(before) && numberIn(before) !== numberIn(entry.cell)) {
        remarks.push({ kind: 'replaced', grade: own, detail: `${before} becomes ${entry.cell}` });
      }
      const doubt = format.doubt?.(row, numberIn(entry.cell), column, sheet);
      if (doubt) remarks.push({ kind: 'doubtful', grade: own, detail: doubt });
      const earlier = exported.get(versionOf(row, sheet)) ?? before;
      if (earlier !== before && earlier !== entry.cell) {
        remarks.push({ kind: 'stale', grade: own, detail: `${earlier} becomes ${entry.cell}` });
      }
      if (grade.isLetOff && format.takesLatePenalty) remarks.push({ kind: 'let-off', grade: own });
      if (entry.isCapped) remarks.push({ kind: 'capped', grade: own });
    }
    if (entered.length === 0) continue;
    if (by === 'name') remarks.push({ kind: by, grade });
    if (by === 'group') remarks.push({ kind: by, grade, detail: entered.join('; ') });
    if (by === 'member') remarks.push({ kind: by, grade, detail: `entered for ${entered[0]}` });
  }

  const matched = new Set([...matches.values()].flatMap(({ rows }) => rows));
  return {
    lms,
    steps: format.steps ?? [],
    column: column.title,
    index: column.index,
    cells,
    /** The next export compares its grades with this one's. */
    isReadAgain: format.gradedAt !== undefined,
    filled: cells.size,
    commented: [...cells.values()].filter((edits) => edits.length > 1).length,
    remarks,
    unplaced,
    /** The names or ids of the rows that are no graded student's. */
    unmatchedRows: sheet.rows.filter((row) => format.isStudent(row, sheet) && !matched.has(row)).map(label),
  };

  /** What goes in a row's cell, or why nothing does. A grade that the LMS would skip must not pass for entered. */
  function entryFor({ points, isPenaltyUnconfirmed }: Grade, row: string[]): Entry {
    if (typeof points === 'object') return points;
    const refusal = format.refusal?.(row, column, sheet);
    if (refusal) return { reason: refusal };
    const before = row[column.index] ?? '';
    const isAsExcused = points === 'excused' && before.toUpperCase() === format.excused;
    if (before !== '' && !isNumber(before) && !isAsExcused && !format.ungraded?.test(before)) {
      return {
        reason: `the cell has ${quote(before)}, which was kept. To replace it, empty the cell and export again`,
      };
    }
    if (isPenaltyUnconfirmed && format.takesLatePenalty) {
      return {
        reason: `${lms} may take its own late penalty on top of the spec's. Say once which applies: in \`nim review\`, or in overrides.csv with \`*,due,ok\` for the spec's (turn ${lms}'s off) or \`*,due,lms\` for ${lms}'s`,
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
}
