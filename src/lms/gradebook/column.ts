// Which column of a gradebook is the assignment's, and how its numbers are written.

import { displayPath } from '../../base/disk/paths.ts';
import { quote } from '../../base/text/visible.ts';
import { listOf, suggest } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import type { GradeColumn, Sheet } from './format.ts';

export interface ColumnOptions extends ColumnChoice {
  assignment: string;
  maxScore: number;
}

export interface ColumnChoice {
  column?: string | undefined;
  /** Needed only where the gradebook's maximum is not the assignment's. */
  scale?: boolean | undefined;
  /** It is one of a course's, so only its name can choose its column. */
  isOneOfMany?: boolean;
}

/** The message gives the flag to pass. A page shows the `problem` instead, with a button for each choice. */
export class ChoiceNeeded extends UserError {
  constructor(
    readonly problem: string,
    fix: string,
    readonly choices: readonly [label: string, ColumnChoice][],
  ) {
    super(`${problem} ${fix}`);
  }
}

export function chooseColumn(
  columns: GradeColumn[],
  { header }: Sheet,
  { column, assignment, isOneOfMany }: ColumnOptions,
  path: string,
): GradeColumn {
  const spacedOut = (text: string, word: RegExp) => text.toLowerCase().match(word)?.join(' ');
  const words = (text: string) => ` ${spacedOut(text, /[\p{L}\p{N}]+/gu)} `;
  const wanted = words(column ?? assignment);
  const exact = columns.filter(({ title, index }) => words(title) === wanted || words(header[index] ?? '') === wanted);
  const partial = columns.filter(({ index }) => words(header[index] ?? '').includes(wanted));
  // A spec that is named after its file says "lab1" for "Lab 1".
  const spaced = (text: string) => spacedOut(text, /\p{L}+|\p{N}+/gu);
  const respaced = columns.filter(({ title }) => spaced(title) === spaced(wanted));
  const [chosen, rival] =
    [
      exact,
      ...(isOneOfMany ? [respaced, partial] : [partial, respaced]),
      column === undefined && !isOneOfMany ? columns : [],
    ].find((each) => each.length > 0) ?? [];
  if (chosen && !rival) return chosen;
  const titles = columns.map(({ index }) => header[index] ?? '');
  if (titles.length === 0) {
    throw new UserError(
      `${displayPath(path)} has no column for grades. Create the assignment in the LMS, and download the gradebook again.`,
    );
  }
  if (isOneOfMany) {
    const cause = chosen ? 'several columns that could be' : 'no column';
    throw new UserError(
      `${displayPath(path)} has ${cause} for ${quote(assignment)}. Give its spec the column's title as its "name", and grade again. ${suggest(
        assignment,
        columns.map(({ title }) => title),
      )}`,
    );
  }
  if (!chosen) {
    throw new UserError(`${displayPath(path)} has no column ${quote(column ?? '')}. ${suggest(column ?? '', titles)}`);
  }
  throw new ChoiceNeeded(
    `${displayPath(path)} has several columns that could be for ${quote(column ?? assignment)}.`,
    `Name one with --column: ${listOf(titles.map(quote), 'or')}.`,
    titles.map((title) => [title, { column: title }]),
  );
}

export function scaleFactor({ title, maximum }: GradeColumn, { maxScore, scale }: ColumnOptions, path: string): number {
  const most = numberIn(maximum);
  if (!(most > 0) || Math.abs(most - maxScore) < 0.005 || scale === false) return 1;
  if (scale && maxScore > 0) return most / maxScore;
  throw new ChoiceNeeded(
    `In ${displayPath(path)}, ${quote(title)} is out of ${most}, but the results are out of ${maxScore}.`,
    'Pass --scale to convert them, or --no-scale to enter them as they are.',
    [
      [`Convert them to ${most}`, { scale: true }],
      ['Enter them as they are', { scale: false }],
    ],
  );
}

export function isNumber(cell: string): boolean {
  return /^-?[\d.,]*\d[.,]?$/.test(cell);
}

/** With a decimal point or comma, and perhaps marks between the thousands. */
export function numberIn(cell: string | undefined): number {
  return Number(cell?.replace(/[.,](?=.*[.,])/g, '').replace(',', '.'));
}

/** As the file's other numbers have it. With none to go by, semicolons mean a locale with decimal commas. */
export function decimalMark(delimiter: string, cells: string[]): string {
  return /[.,]/.exec(cells.find((cell) => /^\d+[.,]\d+$/.test(cell)) ?? '')?.[0] ?? (delimiter === ';' ? ',' : '.');
}
