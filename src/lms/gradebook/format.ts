// What sets one LMS's gradebook apart. One mechanism, in fill.ts, fills them all.

import type { LmsStatus } from '../../base/lms-status.ts';
import type { Student } from '../download/layout.ts';

export interface GradebookFormat {
  recognises(sheet: Sheet): boolean;
  /** A translated one has no header to go by, so this format is tried after the others. */
  isKnownByShape?: true;
  isStudent(row: string[], sheet: Sheet): boolean;
  /** The row of the student whom the LMS makes up for a teacher to try things as. */
  isStandIn?(row: string[], sheet: Sheet): boolean;
  /** The number that the LMS also puts in its downloads. It means nothing anywhere else. */
  ownId?(row: string[], sheet: Sheet): string;
  /** That number is another in each assignment. */
  idsVary?: true;
  /** The rows of the students in this LMS's own download, in order, where it takes more than the id to find them. */
  findOwn?(students: readonly Student[], sheet: Sheet): Found[];
  /** Columns of ids that the school gave, and that hold in any system. */
  schoolIdColumns(sheet: Sheet): number[];
  /** What the LMS puts before those ids. */
  idPrefix?: RegExp;
  /** Columns that together make the name. */
  nameColumns(sheet: Sheet): number[];
  gradeColumns(sheet: Sheet): GradeColumn[];
  /** Why the LMS would pass over a grade in this row. */
  refusal?(row: string[], column: GradeColumn, sheet: Sheet): string | undefined;
  /** Why it may pass over this grade, though nothing better can be written. */
  doubt?(row: string[], value: number, column: GradeColumn, sheet: Sheet): string | undefined;
  /** When it last changed this row's grade, where it skips a row that it has changed since. */
  gradedAt?(row: string[], column: GradeColumn, sheet: Sheet): string;
  /** What to know when uploading it. */
  steps?: string[];
  statusIn?(row: string[], column: GradeColumn, sheet: Sheet): SaidOfWork;
  /** What the LMS does with a grade over the column's maximum, unless it keeps it. */
  overMaximum?: 'skips' | 'caps';
  excused?: string;
  /** What the LMS itself writes for work that awaits a grade. Any other text is a person's decision. */
  ungraded?: RegExp;
  /** Where the comment on a grade goes, and the cells that must then say how it is written. */
  commentColumns?(column: GradeColumn, sheet: Sheet): { text: number; fixed: [number, string][] } | undefined;
  /** The LMS may apply a late policy of its own to a grade that is uploaded. */
  takesLatePenalty?: true;
}

/** Cleaned cells: the header, and the rows below it. */
export class Sheet {
  constructor(
    readonly header: string[],
    readonly rows: string[][] = [],
  ) {}

  /** The first column with such a title, or -1. */
  column(title: RegExp): number {
    return this.header.findIndex((cell) => title.test(cell));
  }

  columns(title: RegExp): number[] {
    return this.header.flatMap((cell, index) => (title.test(cell) ? index : []));
  }
}

export interface GradeColumn {
  index: number;
  title: string;
  /** As written, where the gradebook gives it. */
  maximum: string | undefined;
}

export interface SaidOfWork {
  status: LmsStatus;
  submittedAt?: string | undefined;
}

export interface Found {
  rows: string[][];
  /** `name`: by a name alone. `group`: the rows are a group's members. `member`: the row may be one member of a group. */
  by: 'id' | 'name' | 'group' | 'member';
  /** Why there are no rows, if there is more to say than that. */
  reason?: string;
}

export const NUMBER_CELL = /^\d+(?:[.,]\d+)?$/;

export function ambiguous(by: Found['by'], what: 'student' | 'group'): Found {
  return { rows: [], by, reason: `could be more than one ${what}: enter the grade by hand` };
}

export function nameIn(row: string[], format: GradebookFormat, sheet: Sheet): string {
  const parts = format.nameColumns(sheet).map((index) => row[index] ?? '');
  return parts.join(' ').trim();
}

export function schoolIdsIn(row: string[], format: GradebookFormat, sheet: Sheet): string[] {
  return format.schoolIdColumns(sheet).flatMap((index) => row[index]?.replace(format.idPrefix ?? '', '') || []);
}
