// overrides.csv, where the teacher has the last word. Its columns are student, item, value and comment.
//   student: an id, a name, or `*` for everyone
//   item:    the name of a case or check, `total`, `due`, or `file` (which of several files to grade)
//   value:   see override-values.ts; for `file`, its name
// A row for a case or check with neither value nor comment has yet to be filled in, and is passed over.

import { existsSync } from 'node:fs';
import { cleanCell, unguarded } from '../base/csv/cells.ts';
import { readTable, type Table } from '../base/csv/read.ts';
import { displayPath } from '../base/disk/paths.ts';
import { quote, visible } from '../base/text/visible.ts';
import { plural, suggest } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { Student } from '../lms/download/layout.ts';
import { effectOf, type OverrideRow } from '../results/overrides.ts';
import { studentFinder } from './find-student.ts';
import { readAmount } from './override-values.ts';

export const OVERRIDES_FILE = 'overrides.csv';

export const OVERRIDE_COLUMNS = {
  student: /^(?:student|id)$/i,
  item: /^(?:item|case|check)$/i,
  value: /^(?:value|points|score)$/i,
  comment: /^comments?$/i,
};

export const HEADER = Object.keys(OVERRIDE_COLUMNS);

const WORDS = ['total', 'file', 'due'] as const;

interface WrittenRow {
  place: string;
  student: string;
  item: string;
  value: string;
  comment: string;
  /** The delimiter, if the row has more cells than the header. */
  overflowsAt: string | undefined;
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
  const idOf = studentFinder(students);
  const isEveryone = (cell: string) => cell === '(*)' || (cell === '*' && !students.some(({ id }) => id === '*'));
  const mistakes: string[] = [];
  for (const written of table ? readOverridesTable(path, table).rows : writtenRows(path)) {
    const { place, student, item, value, comment, overflowsAt } = written;
    if (!isFilled(written) && (student + item === '' || parts.includes(item))) continue;
    const orMistake = <Value>(read: () => Value): Value | undefined => {
      try {
        return read();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        mistakes.push(`${place}: ${visible(error.message)}`);
        return undefined;
      }
    };
    if (overflowsAt) {
      mistakes.push(
        `${place}: This row has more cells than the header. Put quotes round a value or comment that holds "${visible(overflowsAt)}".`,
      );
    }
    const id = isEveryone(student) ? null : orMistake(() => idOf(student));
    const target = orMistake(() => findTarget(item, parts));
    const amount =
      target && target.kind !== 'file' ? orMistake(() => readAmount(value, comment, target.kind)) : undefined;
    if (id === undefined || !target) continue;
    if (id === null && target.kind === 'file') {
      mistakes.push(`${place}: A file is chosen for one student at a time. Write an id in place of "*".`);
    }
    rows.push({ place, id, target, value, amount, comment });

    if (target.kind !== 'file' && effectOf(amount) !== 'sets') continue;
    const key = JSON.stringify([id, target, target.kind === 'file' && value]);
    const earlier = placeOfOnly.get(key);
    if (earlier) {
      mistakes.push(`${place}: This student and item have a row already, at ${earlier}. Keep one of the two.`);
    }
    placeOfOnly.set(key, earlier ?? place);
  }
  if (mistakes.length === 0) return rows;
  throw new UserError(
    [`${displayPath(path)} has ${plural(mistakes.length, 'mistake')}:`, ...mistakes.slice(0, 100)].join('\n'),
  );
}

export function hasDecisions(path: string): boolean {
  return writtenRows(path).some(isFilled);
}

function isFilled({ value, comment, overflowsAt }: WrittenRow): boolean {
  return value !== '' || comment !== '' || overflowsAt !== undefined;
}

function writtenRows(path: string): WrittenRow[] {
  return existsSync(path) ? readOverridesTable(path).rows : [];
}

/** `columns` says where each of `HEADER` is. */
export function readOverridesTable(
  path: string,
  known?: Table,
): {
  table: Table;
  columns: number[];
  rows: WrittenRow[];
} {
  const isHeader = (cells: string[]) =>
    [OVERRIDE_COLUMNS.student, OVERRIDE_COLUMNS.item, OVERRIDE_COLUMNS.value].every((name) =>
      cells.some((cell) => name.test(cell)),
    );
  const table = known ?? readTable(path, isHeader);
  if (!table) {
    throw new UserError(
      `${displayPath(path)}:1: The header is missing. Make the first row: student,item,value,comment`,
    );
  }
  const header = table.header.cells.map(cleanCell);
  const columns = Object.values(OVERRIDE_COLUMNS).map((name) => header.findIndex((cell) => name.test(cell)));
  const shownPath = displayPath(path);
  const rows = table.rows.slice(table.header.number).flatMap((row) => {
    const cells = row.cells.map((cell) => unguarded(cleanCell(cell)));
    const [student = '', item = '', value = '', comment = ''] = columns.map((column) => cells[column]);
    const overflowsAt = cells.slice(header.length).join('') === '' ? undefined : table.delimiter;
    return isHeader(cells) ? [] : { place: `${shownPath}:${row.number}`, student, item, value, comment, overflowsAt };
  });
  return { table, columns, rows };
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
