// Who is in a class: from any gradebook that we can fill, or from a list with the columns id, name, section and aliases.

import { attempt } from '../../base/attempt.ts';
import { cleanCell, looseId, unguarded } from '../../base/csv/cells.ts';
import { readTable } from '../../base/csv/read.ts';
import { displayPath } from '../../base/disk/paths.ts';
import type { Person } from '../../base/person.ts';
import { quote } from '../../base/text/visible.ts';
import { nearest } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { type GradebookFormat, Sheet, schoolIdsIn } from '../gradebook/format.ts';
import { isGradebookHeader, readGradebook } from '../gradebook/read.ts';

export interface Member extends Person {
  /** Logins, addresses and numbers, which hold in any system of the school. */
  schoolIds: string[];
  /** What the teacher says that a download may call them. */
  aliases: string[];
  row: string[];
}

export interface Roster {
  path: string;
  members: Member[];
  /** Where it is a gradebook, which knows its own LMS's downloads best. */
  gradebook?: { format: GradebookFormat; sheet: Sheet };
}

// A list may also be as GitHub Classroom or Classroom 50 wrote it.
const ID = /^(?:id|student[ _]?id|identifier)$/i;
const LOGINS = /^(?:(?:github[ _])?user ?name|login|e-?mail(?: address)?)$/i;
const NAME = /^(?:(?:full |student )?name|student)$/i;
const FIRST_NAME = /^first[ _]?name$/i;
const LAST_NAME = /^last[ _]?name$/i;
const SECTION = /^(?:sections?|group)$/i;
const ALIASES = /^alias(?:es)?$/i;
const MAX_MEMBERS = 50_000;

export function readRoster(path: string): Roster {
  const isList = (cells: string[]) => cells.some((cell) => ID.test(cell) || LOGINS.test(cell));
  const table = readTable(path, (cells) => isList(cells) || isGradebookHeader(cells));
  const header = table?.header.cells.map(cleanCell) ?? [];
  // A list with an id and a section has all that Canvas's gradebook is known by, and Classroom's has Moodle's "Identifier".
  const isOurs = header.some((title) => /^(?:name|github_username)$/i.test(title)) || !isGradebookHeader(header);
  const gradebook = table && isOurs ? attempt(() => translatedGradebook(path, header)) : gradebookAt(path, !table);
  const members = gradebook ? fromGradebook(gradebook.format, gradebook.sheet) : fromList(path, header, table);
  if (members.length === 0 || members.length > MAX_MEMBERS) {
    const count = members.length === 0 ? 'nobody' : `more than ${MAX_MEMBERS} people`;
    throw new UserError(`${displayPath(path)} lists ${count}. A roster has a row for each student of the class.`);
  }
  return { path, members, ...(gradebook && { gradebook }) };
}

function gradebookAt(path: string, isUnknown: boolean) {
  const gradebook = isUnknown ? attempt(() => readGradebook(path)) : readGradebook(path);
  if (gradebook) return gradebook;
  throw new UserError(
    `${displayPath(path)} has no header that a roster has. Give a gradebook as your LMS exports it, or a CSV file whose first row is: id,name,section,aliases`,
  );
}

/** Moodle's worksheet in another language may have one title that a list has too. */
function translatedGradebook(path: string, header: string[]) {
  return header.some((title) => [NAME, FIRST_NAME].some((pattern) => pattern.test(title)))
    ? undefined
    : readGradebook(path);
}

function fromGradebook(format: GradebookFormat, sheet: Sheet): Member[] {
  const names = [FIRST_NAME, LAST_NAME].map((title) => sheet.column(title));
  const nameColumns = names.includes(-1) ? format.nameColumns(sheet) : names;
  const rows = sheet.rows.filter((row) => format.isStudent(row, sheet) && !format.isStandIn?.(row, sheet));
  return rows.map((row) => {
    const schoolIds = schoolIdsIn(row, format, sheet);
    const own = format.ownId?.(row, sheet);
    const id = (format.idsVary ? (schoolIds[0] ?? own) : (own ?? schoolIds[0])) ?? '';
    return memberIn(row, sheet, { id, schoolIds, nameColumns });
  });
}

function fromList(path: string, header: string[], table: ReturnType<typeof readTable>): Member[] {
  const sheet = new Sheet(header);
  const refuse = (line: number | undefined, message: string) =>
    new UserError(`${displayPath(path)}:${line}: ${message}`);
  // A column that is passed over for a slip in its title would leave everyone unmatched, or in no section.
  for (const title of header.filter(
    (each) => ![ID, LOGINS, NAME, SECTION, ALIASES].some((known) => known.test(each)),
  )) {
    const meant = title.length > 4 ? nearest(title, ['section', 'aliases']) : undefined;
    if (meant) throw refuse(table?.header.number, `There is no column ${quote(title)}. Did you mean "${meant}"?`);
  }
  const idColumns = [...sheet.columns(ID), ...sheet.columns(LOGINS)];
  const whole = sheet.columns(NAME);
  const nameColumns =
    whole.length > 0 ? whole.slice(0, 1) : [FIRST_NAME, LAST_NAME].flatMap((each) => sheet.columns(each));
  const lines = new Map<string, number>();
  return (table?.rows.slice(table.header.number) ?? []).flatMap(({ cells, number }) => {
    const row = cells.map((cell) => unguarded(cleanCell(cell)));
    if (row.every((cell) => cell === '' || cell.startsWith('```'))) return [];
    if (row.slice(header.length).some(Boolean)) {
      throw refuse(
        number,
        'This row has more cells than the header. Put a name that has a comma in quotes, and spaces between aliases.',
      );
    }
    const schoolIds = cellsAt(row, idColumns);
    const [id] = schoolIds;
    if (id === undefined) throw refuse(number, 'This row has no id. Fill it in, or remove the row.');
    if (/^\d(?:[.,]\d+)?e\+\d+$/i.test(id)) {
      throw refuse(
        number,
        `A spreadsheet has shortened this id to ${id}. Format the column as text, and enter the ids again.`,
      );
    }
    const twin = lines.get(looseId(id));
    if (twin) throw refuse(number, `The id ${quote(id)} is on row ${twin} too. Keep one row for each student.`);
    lines.set(looseId(id), number);
    return memberIn(row, sheet, { id, schoolIds, nameColumns });
  });
}

function memberIn(
  row: string[],
  sheet: Sheet,
  { nameColumns, ...ids }: Pick<Member, 'id' | 'schoolIds'> & { nameColumns: number[] },
): Member {
  const aliases = cellsAt(row, sheet.columns(ALIASES));
  return {
    ...ids,
    name: cellsAt(row, nameColumns).join(' ') || ids.id,
    section: cellsAt(row, sheet.columns(SECTION))[0],
    aliases: aliases.flatMap(aliasesIn).filter(Boolean),
    row,
  };
}

/** Spaces may be all that parts two logins, and they may be within one name. */
function aliasesIn(cell: string): string[] {
  const isName = /^\p{Lu}\S*(?: \S+)* \p{Lu}\p{L}*$/u.test(cell);
  return /[;,|]/.test(cell) || isName ? cell.split(/\s*[;,|]\s*/) : [cell, ...cell.split(/\s+/)];
}

function cellsAt(row: string[], columns: number[]): string[] {
  return columns.flatMap((column) => row[column] || []);
}
