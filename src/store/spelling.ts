// Between a cell as people write it and as a decision has it.
//   student: an id, a name, or `*` for everyone
//   item:    the name of a case or check, `total`, `due`, or `file` (which of several files to grade)
//   value:   see results/decisions/values.ts; for `file`, its name

import { quote } from '../base/text/visible.ts';
import { suggest } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { EVERYONE, GONE, ITEMS, itemName } from '../results/decisions/entries.ts';
import { plainValue } from '../results/decisions/values.ts';
import { type Known, studentFinder } from './find-student.ts';

export interface Spelling {
  /** Throws if the cell makes no sense. `item` is that of its row. */
  read(column: string, cell: string, item: string): string;
  write(column: string, cell: string): string;
}

const WORDS = Object.keys(ITEMS) as (keyof typeof ITEMS)[];

/** `parts` are the names of the cases and checks. */
export function spellingFor(students: readonly Known[], parts: readonly string[]): Spelling {
  const findId = studentFinder(students);
  const star = students.some(({ id }) => id === '*') ? EVERYONE : '*';
  return {
    read(column, cell, item) {
      if (column === 'student') return cell === star || cell === EVERYONE ? EVERYONE : findId(cell);
      if (column === 'item') return findItem(cell, parts);
      if (column === 'shown') return yesOrNo(cell);
      return column === 'value' || column === 'credit' ? plainValue(cell, item) : cell;
    },
    write(column, cell) {
      if (column === 'student') return cell === EVERYONE ? star : cell;
      if (column !== 'item') return cell;
      const word = itemName(cell);
      if (word !== cell) return parts.some((name) => name.toLowerCase() === word) ? cell : word;
      return /^(?:total|file)$/i.test(cell) ? `case: ${cell}` : cell;
    },
  };
}

function yesOrNo(cell: string): string {
  if (/^(?:yes|no)$/i.test(cell)) return cell.toLowerCase();
  throw new UserError(
    `${quote(cell)} under "shown" is neither yes nor no. Write yes to have the student read the comment.`,
  );
}

function findItem(item: string, parts: readonly string[]): string {
  const [, marked] = /^(?:case|check): *(.+)$/i.exec(item) ?? [];
  const wanted = parts.includes(item) ? item : (marked ?? item);
  const name =
    parts.find((part) => part === wanted) ?? parts.find((part) => part.toLowerCase() === wanted.toLowerCase());
  const [, bracket, written] = /^(\(?)(total|file|due)\)?$/i.exec(item) ?? [];
  const word = WORDS.find((each) => each === written?.toLowerCase());
  if (name && word && !bracket && word !== 'due') {
    throw new UserError(
      `${quote(item)} is also the name of a case or check. Write "case: ${name}" for that, or "(${written})".`,
    );
  }
  if (name && !bracket) return name;
  if (word) return ITEMS[word];
  if (item.startsWith(GONE)) return item;
  throw new UserError(`There is no case or check ${quote(item)}. ${suggest(item, [...WORDS, ...parts])}`);
}
