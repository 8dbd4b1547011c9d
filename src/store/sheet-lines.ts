// What the lines of a file of decisions say, and what is wrong with them.

import { cleanCell } from '../base/csv/cells.ts';
import { displayPath } from '../base/disk/paths.ts';
import { groupBy } from '../base/group-by.ts';
import { quote, visible } from '../base/text/visible.ts';
import { plural } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import {
  EVERYONE,
  GONE,
  ITEMS,
  type Row,
  SHEETS,
  type SheetName,
  SOURCES,
  type Subject,
  savedCell,
  subjectId,
} from '../results/decisions/entries.ts';
import { amountOf, effectOf } from '../results/decisions/values.ts';
import type { Spelling } from './spelling.ts';

export interface Line {
  /** With its line end. */
  raw: string;
  all: string[];
  /** Undefined for the header, a copy of it, and what stands above it. */
  subject?: Subject & { id: string };
  /** Undefined for one that has yet to be filled in. */
  row?: Row | undefined;
  /** Its value as it is written. */
  value?: string;
  mistakes?: string[];
  /** Two lines that have the same contradict each other. */
  claim?: string | undefined;
}

interface Layout {
  name: SheetName;
  /** Column → where it stands, for those that the header has. */
  places: ReadonlyMap<string, number>;
  width: number;
  delimiter: string;
  spelling: Spelling;
}

const MAX_MISTAKES = 100;

export function readLine(all: readonly string[], layout: Layout): Omit<Line, 'raw' | 'all'> {
  const { name, places, spelling } = layout;
  const { key: keyColumns, cells, optional } = SHEETS[name];
  const written = (column: string) => savedCell(all[places.get(column) ?? -1] ?? '');
  const mistakes = new Map<string, string>();
  const read = (column: string, item = '') => {
    try {
      return spelling.read(column, written(column), item);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.set(column, visible(error.message));
      return written(column);
    }
  };
  const key = keyColumns.map((column) => read(column));
  const subject = { sheet: name, key, id: subjectId({ sheet: name, key }) };
  const overflow = overflowIn(all, written('source'), layout);
  if (!overflow && !cells.some(written)) {
    // It waits to be filled in, unless a missing comma has run its item and its value together.
    const slip = name === 'overrides' && key.some(Boolean) ? mistakes.get('item') : undefined;
    return { subject, mistakes: slip ? [slip] : [] };
  }

  // Comments and deductions that nobody can be given change no score, and are only pointed out.
  if (name !== 'overrides') mistakes.clear();
  const item = name === 'overrides' ? (key[1] ?? '') : '';
  const filled = [...cells, ...optional].filter(written).map((column) => [column, read(column, item)]);
  const row: Row = Object.fromEntries(filled);
  const mistake = mistakeIn(subject, row);
  const found = name !== 'overrides' && mistake ? [overflow ?? mistake] : [overflow, ...mistakes.values(), mistake];
  const claim = mistakes.size === 0 ? claimOf(subject, row) : undefined;
  return { subject, row, value: written('value'), mistakes: found.filter((each) => each !== undefined), claim };
}

/** Throws all the mistakes of the first file that has any. */
export function refuseMistakes(sheets: readonly { path: string; lines: readonly Line[] }[]): void {
  for (const { path, lines } of sheets) {
    const placeOf = (index: number) => `${displayPath(path)}:${index + 1}`;
    const claimed = new Map<string, number>();
    const mistakes = lines.flatMap(({ mistakes: own = [], claim }, index) => {
      const earlier = claim === undefined ? undefined : claimed.get(claim);
      if (claim !== undefined) claimed.set(claim, earlier ?? index);
      const twice =
        earlier === undefined
          ? []
          : `This student and item have a row already, at ${placeOf(earlier)}. Keep one of the two.`;
      return own.concat(twice).map((message) => ({ index, message }));
    });
    if (mistakes.length === 0) continue;
    // A slip in the name of a check may be in a row of every student.
    const told = [...groupBy(mistakes, ({ message }) => message)].map(([message, [first, ...more]]) => {
      const others = more.length > 0 ? ` The same goes for ${plural(more.length, 'more row')}.` : '';
      return `${placeOf(first?.index ?? 0)}: ${message}${others}`;
    });
    const title = `${displayPath(path)} has ${plural(mistakes.length, 'mistake')}:`;
    throw new UserError([title, ...told.slice(0, MAX_MISTAKES)].join('\n'));
  }
}

/** A delimiter has cut a cell in two. In a row that leaves out the last columns, the rest lands under `source`. */
function overflowIn(all: readonly string[], source: string, { width, delimiter }: Layout): string | undefined {
  const isStray =
    source !== '' && all.length < width && !Object.values(SOURCES).some((each) => source.startsWith(each));
  if (!isStray && !all.slice(width).some(cleanCell)) return undefined;
  const where = isStray ? `${quote(source)} under "source"` : 'more cells than the header';
  return `This row has ${where}. Put quotes around a value or comment that holds "${visible(delimiter)}".`;
}

/** Why a row would not do what it seems to. */
function mistakeIn({ sheet, key: [student, item] }: Subject, { value = '', credit = '' }: Row): string | undefined {
  if (sheet === 'deductions' && !/^(?:(?:-|plus )\d+(?:\.\d+)?%?)?$/.test(value)) {
    return `${quote(value)} is not a deduction. Write it with a minus, such as -2 or -10%.`;
  }
  if (sheet === 'mistakes' && !/^(?:100|\d\d?(?:\.\d+)?)%$/.test(credit)) {
    return `${quote(credit)} is not a credit. Write a percentage from 0% to 100%, with its sign.`;
  }
  const isForEveryone = sheet === 'overrides' && student === EVERYONE && item === ITEMS.file;
  return isForEveryone ? 'A file is chosen for one student at a time. Write an id in place of "*".' : undefined;
}

/** An excuse stands beside a mark, so that the mark is still there when it is taken back. */
function claimOf({ sheet, key: [, item = ''], id }: Subject & { id: string }, { value = '' }: Row): string | undefined {
  if (sheet !== 'overrides' || item.startsWith(GONE)) return undefined;
  if (item === ITEMS.file) return id + value;
  return value !== 'excused' && value !== 'lms' && effectOf(amountOf(value, item)) === 'sets' ? id : undefined;
}
