// overrides.csv, where the teacher has the last word. Its columns are student, item, value and comment.
//   item:  the name of a case or check, `total`, or `file` (which of several files to grade)
//   value: points, a percentage, `excused`, or nothing for a comment alone; for `file`, its name
// A row for a case or check with neither value nor comment has yet to be filled in, and is passed over.

import { existsSync } from 'node:fs';
import { cleanCell, looseId } from '../base/csv/cells.ts';
import { readTable } from '../base/csv/read.ts';
import { tableText } from '../base/csv/write.ts';
import { writeAtomically } from '../base/files.ts';
import { displayPath } from '../base/paths.ts';
import { UserError } from '../base/user-error.ts';
import { quote, visible } from '../base/visible.ts';
import { nearest, plural, suggest } from '../base/words.ts';
import type { Student } from '../lms/download/layout.ts';
import type { OverrideRow } from '../results/overrides.ts';

export const OVERRIDES_FILE = 'overrides.csv';

const COLUMNS = {
  student: /^(?:student|id)$/i,
  item: /^(?:item|case|check)$/i,
  value: /^(?:value|points|score)$/i,
  comment: /^comments?$/i,
};

interface WrittenRow {
  place: string;
  student: string;
  item: string;
  value: string;
  comment: string;
  /** The delimiter, if the row has more cells than the header. */
  overflowsAt: string | undefined;
}

/** Throws all the file's mistakes at once. `parts` are the names of the cases and checks. */
export function readOverrides(path: string, students: readonly Student[], parts: readonly string[]): OverrideRow[] {
  const rows = new Map<string, OverrideRow>();
  const mistakes: string[] = [];
  for (const written of writtenRows(path)) {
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
    const id = orMistake(() => findStudent(student, students));
    const target = orMistake(() => findTarget(item, parts));
    const amount = target?.kind === 'file' ? undefined : orMistake(() => readAmount(value, comment));
    if (id === undefined || !target) continue;
    const key = JSON.stringify([id, target, target.kind === 'file' && value]);
    const earlier = rows.get(key);
    if (earlier) {
      mistakes.push(`${place}: This student and item have a row already, at ${earlier.place}. Keep one of the two.`);
    } else {
      rows.set(key, { place, id, target, value, amount, comment });
    }
  }
  if (mistakes.length === 0) return [...rows.values()];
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
  if (!existsSync(path)) return [];
  const isHeader = (cells: string[]) =>
    [COLUMNS.student, COLUMNS.item, COLUMNS.value].every((name) => cells.some((cell) => name.test(cell)));
  const table = readTable(path, isHeader);
  if (!table) {
    throw new UserError(
      `${displayPath(path)}:1: The header is missing. Make the first row: student,item,value,comment`,
    );
  }
  const header = table.header.cells.map(cleanCell);
  const columns = Object.values(COLUMNS).map((name) => header.findIndex((cell) => name.test(cell)));
  return table.rows.slice(table.header.number).flatMap((row) => {
    const cells = row.cells.map(cleanCell);
    const [student = '', item = '', value = '', comment = ''] = columns.map((column) => cells[column]);
    const overflowsAt = cells.slice(header.length).join('') === '' ? undefined : table.delimiter;
    return isHeader(cells)
      ? []
      : { place: `${displayPath(path)}:${row.number}`, student, item, value, comment, overflowsAt };
  });
}

/** Makes the file if there is none, with a row to fill in for each student's manual checks. */
export function startOverrides(path: string, students: readonly Student[], manualChecks: readonly string[]): void {
  const rows = manualChecks.flatMap((name) => students.map(({ id }) => [id, name, '', '']));
  if (!existsSync(path)) writeAtomically(path, tableText([Object.keys(COLUMNS), ...rows]));
}

/** By id or, failing that, by a name or alias that only one student has. */
export function findStudent(written: string, students: readonly Student[]): string {
  // grades.csv guards an id against spreadsheets with an apostrophe, which may be copied along.
  const forms = [written, written.replace(/^'/, '')];
  const exact = students.find(({ id }) => forms.includes(id));
  if (exact) return exact.id;
  const [found, other] = students.filter(({ id, name, aliases = [] }) =>
    [id, name, ...aliases].some((each) => forms.map(looseId).includes(looseId(each))),
  );
  if (other) {
    throw new UserError(`${quote(written)} could be the student with id ${found?.id} or ${other.id}. Write the id.`);
  }
  if (found) return found.id;
  const near = /^\d+$/.test(written)
    ? undefined
    : nearest(
        written,
        students.flatMap(({ id, name }) => [id, name]),
      );
  throw new UserError(
    `There is no student ${quote(written)}. ${near ? `Did you mean ${quote(near)}?` : 'Use an id from grades.csv.'}`,
  );
}

function findTarget(item: string, parts: readonly string[]): OverrideRow['target'] {
  const [, marked] = /^(?:case|check): *(.+)$/i.exec(item) ?? [];
  const wanted = parts.includes(item) ? item : (marked ?? item);
  const name =
    parts.find((part) => part === wanted) ?? parts.find((part) => part.toLowerCase() === wanted.toLowerCase());
  const [, bracket, word] = /^(\(?)(total|file)\)?$/i.exec(item) ?? [];
  if (word && name && !bracket) {
    throw new UserError(
      `${quote(item)} is also the name of a case or check. Write "case: ${name}" for that, or "(${word})".`,
    );
  }
  if (word) return { kind: word.toLowerCase() === 'file' ? 'file' : 'total' };
  if (name) return { kind: 'part', name };
  throw new UserError(`There is no case or check ${quote(item)}. ${suggest(item, ['total', 'file', ...parts])}`);
}

function readAmount(value: string, comment: string): OverrideRow['amount'] {
  if (value === '' && comment !== '') return undefined;
  if (/^(?:excused|ex)$/i.test(value)) return 'excused';
  const [, number, percent] = /^(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)$/.exec(value) ?? [];
  if (!number) {
    throw new UserError(
      `${quote(value)} is not a value. Write the points to give (such as 3.5), a percentage (50%) or excused.`,
    );
  }
  const amount = Number(number.replace(',', '.'));
  return percent ? { share: amount / 100 } : { points: amount };
}
