// Moodle's grading worksheet. Its headers are translated, so a column with no English title is known by its place and content.
// The order is: id, [name, other ids], status, [dates], [group], [marker], grade, maximum or scale, [workflow], can be changed.

import { groupBy } from '../../base/group-by.ts';
import { isoTime } from '../../base/typed-time.ts';
import type { Student } from '../download/layout.ts';
import { isNumber, numberIn } from '../gradebook/column.ts';
import {
  ambiguous,
  type Found,
  type GradebookFormat,
  type GradeColumn,
  NUMBER_CELL,
  nameIn,
  type Sheet,
} from '../gradebook/format.ts';
import { holdsName, lettersOf } from '../names.ts';
import { statusIn } from './moodle-status.ts';

const IDENTIFIER = /^Identifier$/i;
const PARTICIPANT = /^(\D+?)\s*(\d+)$/;
// Where comments are turned off, the last column is a time that the import needs, so its place alone is not enough.
const COMMENTS = /feedback|[ck]omm?ent|opmerking|palaute|коммент|отзыв|评语|評語|反馈|コメント|피드백/i;
const NO =
  /^(?:no|non|n[ãa]o|nein|nee|nej|nei|nie|ne|nē|nem|nu|ei|ez|hayır|нет|ні|не|όχι|否|不|いいえ|아니[오요]|לא|لا|خیر|không|tidak|ไม่(?:ใช่)?)$/iu;

const TICK_BOX = '"Allow updating records that have been modified more recently in Moodle than in the spreadsheet"';

export const worksheet: GradebookFormat = {
  recognises: (sheet) =>
    isEnglish(sheet) ||
    (sheet.header.length >= 5 && sheet.rows.length > 0 && sheet.rows.every(([first = '']) => PARTICIPANT.test(first))),
  isKnownByShape: true,
  isStudent: (row, sheet) => participantIn(row, sheet).number !== '',
  ownId: (row, sheet) => participantIn(row, sheet).number,
  idsVary: true,
  findOwn,
  schoolIdColumns: (sheet) => sheet.columns(/mail|corre[ou]|courriel|^(?:ID number|Username)$/i),
  nameColumns: (sheet) => (isEnglish(sheet) ? sheet.columns(/^Full name$/i) : [1]),
  gradeColumns(sheet) {
    const range = rangeColumn(sheet);
    const named = sheet.column(/^Grade$/i);
    const index = named >= 0 ? named : range.index - 1;
    const maximum = range.isScale ? undefined : sheet.rows[0]?.[range.index];
    return named >= 0 || index > 0 ? [{ index, title: sheet.header[index] ?? '', maximum }] : [];
  },
  refusal(row, { index, maximum }, sheet) {
    if (maximum === undefined && rangeColumn(sheet).isScale) {
      return 'the assignment is graded on a scale, so Moodle would skip a number';
    }
    const named = sheet.column(/^Grade can be changed$/i);
    const canChange = named >= 0 ? [row[named]] : row.slice(index + 2, index + 4);
    return canChange.some((cell = '') => NO.test(cell)) ? 'the grade is locked or overridden in Moodle' : undefined;
  },
  commentColumns({ index }, sheet) {
    const named = sheet.column(/^Feedback comments$/i);
    const last = sheet.header.length - 1;
    const isTranslated = !isEnglish(sheet) && last > index && COMMENTS.test(sheet.header[last] ?? '');
    return named >= 0 || isTranslated ? { text: named >= 0 ? named : last, fixed: [] } : undefined;
  },
  overMaximum: 'skips',
  doubt(row, value, column, sheet) {
    const before = row[column.index] ?? '';
    if (before !== '' && numberIn(before) === value) return undefined;
    if (value === 0) return 'recent releases skip a grade of 0. If it has not arrived, enter it by hand';
    const time = gradedAt(row, column, sheet);
    // Moodle reads its own date back as English, and takes one that it cannot read for older than any grade.
    return /\d{4}/.test(time) && /\p{L}{3}|[^\0-~]/u.test(time) && !isoTime(time)
      ? `it cannot read back its own date for the grade. Tick ${TICK_BOX}`
      : undefined;
  },
  gradedAt,
  steps: [
    'Moodle skips a row that it has changed since this worksheet was downloaded, as by an upload of grades or feedback.',
    'If it may have, download the worksheet anew and export again.',
  ],
  statusIn,
};

function gradedAt(row: string[], column: GradeColumn, sheet: Sheet): string {
  const beforeComments = (worksheet.commentColumns?.(column, sheet)?.text ?? sheet.header.length) - 1;
  return row[isEnglish(sheet) ? sheet.column(/^Last modified \(grade\)$/i) : beforeComments] ?? '';
}

/** A group's number looks like a participant's, and may equal one. So a number counts only where the names bear it out. */
function findOwn(students: readonly Student[], sheet: Sheet): Found[] {
  const column = groupColumn(students, sheet);
  const byGroup = groupBy(sheet.rows, (row) => groupKey(row[column] ?? ''));
  const byNumber = groupBy(sheet.rows, (row) => participantIn(row, sheet).number);
  const readings = students.map(({ id, name }) => {
    const numbered = byNumber.get(id) ?? [];
    const members = column >= 0 ? (byGroup.get(groupKey(name)) ?? []) : [];
    return { numbered, members, isNamed: numbered.some((row) => isNameOf(row, name, sheet)) };
  });
  // Once the download is known to be of people, one whose name has changed is still found.
  const known = readings.filter(({ numbered }) => numbered.length > 0);
  const isMostlyNamed = 2 * known.filter(({ isNamed }) => isNamed).length > known.length;
  const isAnonymous = students.length > 1 && students.every(({ name }) => name === students[0]?.name);
  const hasNoNames = column < 0 && worksheet.nameColumns(sheet).length === 0;
  const hasGroups = readings.some(({ members }) => members.length > 0);
  const isOfPeople = !hasGroups && (isMostlyNamed || isAnonymous || hasNoNames);

  return readings.map(({ numbered, members, isNamed }): Found => {
    if (new Set(members.map((row) => row[column])).size > 1) {
      return ambiguous('group', 'group');
    }
    if (members.length > 0) {
      return { rows: members, by: 'group' };
    }
    if (isNamed || isOfPeople) {
      return { rows: numbered, by: 'id' };
    }
    if (column < 0 && numbered.length === 0) {
      return { rows: [], by: 'id' };
    }
    return { rows: [], by: 'id', reason: 'no group or participant in the worksheet has this name' };
  });
}

/** Older releases put the group before a member's name. Anonymous marking has the word for a participant in its place. */
function isNameOf(row: string[], name: string, sheet: Sheet): boolean {
  const words = ['participant', lettersOf(participantIn(row, sheet).word)];
  const isAnonymous = words.some((word) => word !== '' && lettersOf(name).endsWith(word));
  return isAnonymous || holdsName(name, nameIn(row, worksheet, sheet));
}

/** In another language, it is the column before the grade that has most of the download's names. -1 if there is none. */
function groupColumn(students: readonly Student[], sheet: Sheet): number {
  const named = sheet.column(/^(?:Group|Gruppe|Groupe|Grupo)$/i);
  if (named >= 0) {
    return named;
  }
  const grade = worksheet.gradeColumns(sheet)[0]?.index ?? 0;
  const counts = sheet.header.slice(0, grade).map((_, index) => {
    const keys = new Set(sheet.rows.map((row) => groupKey(row[index] ?? '')));
    return students.filter(({ name }) => keys.has(groupKey(name))).length;
  });
  const most = Math.max(...counts);
  const best = counts.lastIndexOf(most);
  return 2 * most >= students.length && !worksheet.nameColumns(sheet).includes(best) ? best : -1;
}

/** A group's name as a folder has it: escaped for HTML, less what Moodle bars from file names, with spaces for `_`. */
function groupKey(name: string): string {
  return name
    .replace(/&?(?:amp|lt|gt|quot);|[&<>"`|':\\/]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim();
}

/** The column of the maximum, or of a scale's steps. It is the same in every row, and follows the grades. */
function rangeColumn(sheet: Sheet): { index: number; isScale: boolean } {
  const named = sheet.column(/^(?:Maximum grade|Scale)$/i);
  if (named >= 0) {
    return { index: named, isScale: /^Scale$/i.test(sheet.header[named] ?? '') };
  }
  const lastWith = (fits: (range: string, grade: string) => boolean) =>
    sheet.header.findLastIndex((_, index) =>
      sheet.rows.every((row) => row[index] === sheet.rows[0]?.[index] && fits(row[index] ?? '', row[index - 1] ?? '')),
    );
  const afterNumbers = lastWith((range, grade) => NUMBER_CELL.test(range) && (grade === '' || isNumber(grade)));
  // A teacher may have typed something else among the grades.
  const maximum = afterNumbers >= 0 ? afterNumbers : lastWith((range) => NUMBER_CELL.test(range));
  const scale = lastWith((range, grade) => {
    const steps = NUMBER_CELL.test(range) ? [] : range.split(/\s*[\n,]\s*/);
    return steps.length > 1 && (grade === '' || steps.includes(grade));
  });
  return { index: Math.max(maximum, scale), isScale: scale > maximum };
}

function participantIn(row: string[], sheet: Sheet): { word: string; number: string } {
  const [, word = '', number = ''] = PARTICIPANT.exec(row[Math.max(0, sheet.column(IDENTIFIER))] ?? '') ?? [];
  return { word, number };
}

function isEnglish(sheet: Sheet): boolean {
  return sheet.column(IDENTIFIER) >= 0;
}
