// What sets the LMSs' gradebooks apart. One mechanism, in gradebook.ts, fills them all.
import type { LayoutName } from '../systems/index.ts';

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
  name: string;
  /** The downloads that come from this LMS. */
  layout: LayoutName;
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

const PARTICIPANT = /^\D+?\s*(\d+)$/;
const NUMBER = /^\d+(?:[.,]\d+)?$/;

const canvas: GradebookFormat = {
  name: 'Canvas',
  layout: 'canvas',
  recognises: ({ header }) => header.includes('ID') && header.includes('Section'),
  isStudent: (row, { header }) => /^\d/.test(row[header.indexOf('ID')] ?? ''),
  ownId: (row, { header }) => row[header.indexOf('ID')] ?? '',
  schoolIds: /^(?:SIS User ID|SIS Login ID|Integration ID)$/,
  nameParts: /^(?:Student|LastName|FirstName)$/,
  gradeColumns({ header, rows }) {
    const possible = rows
      .slice(0, 3)
      .find((row) => !row[header.indexOf('ID')] && row.some((cell) => NUMBER.test(cell)));
    return header.flatMap((cell, index) => {
      const isTotal =
        /(?:Current|Final) (?:Score|Points|Grade)$|^Override |^Notes$/.test(cell) ||
        possible?.[index] === '(read only)';
      return index <= header.indexOf('Section') || cell === '' || isTotal
        ? []
        : { index, title: cell.replace(/ \(\d+\)$/, ''), maximum: possible?.[index] };
    });
  },
  excused: 'EX',
};

/** Its headers are translated, so it is known by the shape of its first column. */
const moodle: GradebookFormat = {
  name: 'Moodle',
  layout: 'moodle',
  recognises: ({ header, rows }) =>
    header.includes('Identifier') ||
    (header.length >= 5 && rows.length > 0 && rows.every(([first = '']) => PARTICIPANT.test(first))),
  isStudent: (row, sheet) => moodle.ownId?.(row, sheet) !== '',
  ownId: (row, { header }) => PARTICIPANT.exec(row[Math.max(0, header.indexOf('Identifier'))] ?? '')?.[1] ?? '',
  schoolIds: /mail|^(?:ID number|Username)$/i,
  nameParts: /^Full name$/,
  gradeColumns({ header, rows }) {
    // In any language, the grade stands just before the maximum, which is the last column of one number throughout.
    const isConstant = (index: number) =>
      rows.every((row) => NUMBER.test(row[index] ?? '') && row[index] === rows[0]?.[index]);
    const named = header.findIndex((cell) => /^Maximum grade$/i.test(cell));
    const maximum = named >= 0 ? named : header.findLastIndex((_, index) => isConstant(index));
    const index = header.includes('Grade') ? header.indexOf('Grade') : maximum - 1;
    return index > 0 ? [{ index, title: header[index] ?? '', maximum: rows[0]?.[maximum] }] : [];
  },
};

const d2l: GradebookFormat = {
  name: 'D2L',
  layout: 'd2l',
  recognises: ({ header }) => header.includes('End-of-Line Indicator') || header.includes('OrgDefinedId'),
  isStudent: () => true,
  schoolIds: /^(?:OrgDefinedId|Username|Email)$/,
  nameParts: /^(?:Last|First) Name$/,
  gradeColumns: ({ header }) =>
    header.flatMap((cell, index) => {
      const [, title] = /^(.+) Points Grade\b/.exec(cell) ?? [];
      return title ? { index, title, maximum: /MaxPoints:([\d.,]+)/.exec(cell)?.[1] } : [];
    }),
};

const blackboard: GradebookFormat = {
  name: 'Blackboard',
  layout: 'blackboard',
  recognises: ({ header }) => header.includes('Username') && header.some((cell) => /\|\d+$/.test(cell)),
  isStudent: () => true,
  schoolIds: /^(?:Username|Student ID)$/,
  nameParts: /^(?:Last|First) Name$/,
  gradeColumns: ({ header }) =>
    header.flatMap((cell, index) => {
      const [, title, points = ''] = /^(.+?) *(\[[^[]*\])? *\|\d+$/.exec(cell) ?? [];
      // "up to" marks a column that Blackboard calculates.
      return title && !points.includes('up to') ? { index, title, maximum: /\d[\d.,]*/.exec(points)?.[0] } : [];
    }),
};

export const GRADEBOOK_FORMATS = [canvas, d2l, blackboard, moodle];
