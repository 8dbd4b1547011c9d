// overrides.csv, where the teacher has the last word. Its columns are student, item, value and comment.
//   student: an id, a name, or `*` for everyone
//   item:    the name of a case or check, `total`, `due`, or `file` (which of several files to grade)
//   value:   see override-values.ts; for `file`, its name
// A row for a case or check with neither value nor comment has yet to be filled in, and is passed over.

import { existsSync } from 'node:fs';
import { cleanCell, unguarded } from '../base/csv/cells.ts';
import type { Table } from '../base/csv/read.ts';
import { displayPath } from '../base/disk/paths.ts';
import { quote, visible } from '../base/text/visible.ts';
import { plural, suggest } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { Student } from '../lms/download/layout.ts';
import { effectOf, type OverrideRow } from '../results/overrides.ts';
import { type Columns, isHeader, overflowIn, placesIn, readWithHeader } from './columns.ts';
import { studentFinder } from './find-student.ts';
import { readAmount } from './override-values.ts';

export const OVERRIDES_FILE = 'overrides.csv';

export const OVERRIDE_COLUMNS: Columns = { names: ['student', 'item', 'value', 'comment'], needed: 3 };

const WORDS = ['total', 'file', 'due'] as const;

interface WrittenRow {
  place: string;
  student: string;
  item: string;
  value: string;
  comment: string;
  overflow: string | undefined;
}

interface Mistake {
  place: string;
  message: string;
}

/** Throws all the file's mistakes at once. `parts` are the names of the cases and checks, and `table` the file, if it has been read. */
export function readOverrides(
  path: string,
  students: readonly Student[],
  parts: readonly string[],
  table?: Table,
): OverrideRow[] {
  const rows: OverrideRow[] = [];
  const placeOfOnly = new Map<string, string>();
  const findId = studentFinder(students);
  const isEveryone = (cell: string) => cell === '(*)' || (cell === '*' && !students.some(({ id }) => id === '*'));
  const mistakes: Mistake[] = [];
  for (const written of table ? writtenRowsIn(path, table) : writtenRows(path)) {
    const { place, student, item, value, comment, overflow } = written;
    if (!isFilled(written) && (student + item === '' || parts.includes(item))) continue;
    const orMistake = <Value>(read: () => Value): Value | undefined => {
      try {
        return read();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        mistakes.push({ place, message: visible(error.message) });
        return undefined;
      }
    };
    if (overflow) mistakes.push({ place, message: overflow });
    const id = isEveryone(student) ? null : orMistake(() => findId(student));
    const target = orMistake(() => findTarget(item, parts));
    const amount =
      target && target.kind !== 'file' ? orMistake(() => readAmount(value, comment, target.kind)) : undefined;
    if (id === undefined || !target) continue;
    if (id === null && target.kind === 'file') {
      mistakes.push({ place, message: 'A file is chosen for one student at a time. Write an id in place of "*".' });
    }
    rows.push({ place, id, target, value, amount, comment });

    if (target.kind !== 'file' && effectOf(amount) !== 'sets') continue;
    const key = JSON.stringify([id, target, target.kind === 'file' && value]);
    const earlier = placeOfOnly.get(key);
    if (earlier) {
      mistakes.push({
        place,
        message: `This student and item have a row already, at ${earlier}. Keep one of the two.`,
      });
    }
    placeOfOnly.set(key, earlier ?? place);
  }
  if (mistakes.length === 0) return rows;
  throw new UserError(
    [`${displayPath(path)} has ${plural(mistakes.length, 'mistake')}:`, ...toldOnce(mistakes).slice(0, 100)].join('\n'),
  );
}

/** Renaming a check in the spec puts the same mistake in a row of every student. */
function toldOnce(mistakes: readonly Mistake[]): string[] {
  const firsts = new Map<string, { place: string; more: number }>();
  for (const { place, message } of mistakes) {
    const first = firsts.get(message);
    if (first) first.more++;
    else firsts.set(message, { place, more: 0 });
  }
  return [...firsts].map(([message, { place, more }]) => {
    const others = more > 0 ? ` The same goes for ${plural(more, 'more row')}.` : '';
    return `${place}: ${message}${others}`;
  });
}

export function hasDecisions(path: string): boolean {
  return writtenRows(path).some(isFilled);
}

function isFilled({ value, comment, overflow }: WrittenRow): boolean {
  return value !== '' || comment !== '' || overflow !== undefined;
}

function writtenRows(path: string): WrittenRow[] {
  return existsSync(path) ? writtenRowsIn(path, readWithHeader(path, OVERRIDE_COLUMNS)) : [];
}

export function writtenRowsIn(path: string, { header, rows, delimiter }: Table): WrittenRow[] {
  const places = placesIn(header.cells, OVERRIDE_COLUMNS);
  const shownPath = displayPath(path);
  return rows.slice(header.number).flatMap((row) => {
    const cells = row.cells.map((cell) => unguarded(cleanCell(cell)));
    if (isHeader(cells, OVERRIDE_COLUMNS)) return [];
    const [student = '', item = '', value = '', comment = ''] = places.map((place) => cells[place]);
    const overflow = overflowIn(cells, header.cells.length, delimiter);
    return { place: `${shownPath}:${row.number}`, student, item, value, comment, overflow };
  });
}

export function findTarget(item: string, parts: readonly string[]): OverrideRow['target'] {
  const [, marked] = /^(?:case|check): *(.+)$/i.exec(item) ?? [];
  const wanted = parts.includes(item) ? item : (marked ?? item);
  const name =
    parts.find((part) => part === wanted) ?? parts.find((part) => part.toLowerCase() === wanted.toLowerCase());
  const [, bracket, word] = /^(\(?)(total|file|due)\)?$/i.exec(item) ?? [];
  const kind = WORDS.find((each) => each === word?.toLowerCase());
  // A case could be called "due" before the word meant a deadline.
  if (name && kind === 'due' && !bracket) return { kind: 'part', name };
  if (word && name && !bracket) {
    throw new UserError(
      `${quote(item)} is also the name of a case or check. Write "case: ${name}" for that, or "(${word})".`,
    );
  }
  if (kind) return { kind };
  if (name) return { kind: 'part', name };
  throw new UserError(`There is no case or check ${quote(item)}. ${suggest(item, [...WORDS, ...parts])}`);
}
