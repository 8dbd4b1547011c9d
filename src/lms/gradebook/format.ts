// What sets one LMS's gradebook apart. One mechanism, in fill.ts, fills them all.

/** Cleaned cells: the header, and the rows below it. */
export interface Sheet {
  header: string[];
  rows: string[][];
}

export interface GradeColumn {
  index: number;
  title: string;
  /** As written, where the gradebook gives it. */
  maximum: string | undefined;
}

export interface GradebookFormat {
  recognises(sheet: Sheet): boolean;
  isStudent(row: string[], sheet: Sheet): boolean;
  /** The number that the LMS also puts in its downloads. It means nothing anywhere else. */
  ownId?(row: string[], sheet: Sheet): string;
  /** Columns of ids that the school gave, and that hold in any system. */
  schoolIds: RegExp;
  /** Columns that together make the name. */
  nameParts: RegExp;
  gradeColumns(sheet: Sheet): GradeColumn[];
  excused?: string;
}

export const NUMBER_CELL = /^\d+(?:[.,]\d+)?$/;
