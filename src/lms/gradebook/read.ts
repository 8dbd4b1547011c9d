import { cleanCell } from '../../base/csv/cells.ts';
import { readTable } from '../../base/csv/read.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { UserError } from '../../base/user-error.ts';
import { SYSTEMS } from '../systems/index.ts';
import { Sheet } from './format.ts';

const BY_GRADEBOOK = Object.values(SYSTEMS).toSorted(
  (a, b) => Number(!!a.gradebook?.isKnownByShape) - Number(!!b.gradebook?.isKnownByShape),
);

export function isGradebookHeader(header: string[]): boolean {
  return BY_GRADEBOOK.some(({ gradebook }) => gradebook?.recognises(new Sheet(header)));
}

/** Finds whose gradebook it is. `rowOf` leads from a row of the sheet back to the file's own. */
export function readGradebook(path: string) {
  const table = readTable(path, isGradebookHeader) ?? readTable(path, (cells) => cells.filter(Boolean).length >= 5);
  const filledRows =
    table?.rows.slice(table.header.number).filter(({ cells }) => cells.some((cell) => cleanCell(cell) !== '')) ?? [];
  const rowOf = new Map(filledRows.map((row) => [row.cells.map(cleanCell), row]));
  const sheet = new Sheet(table?.header.cells.map(cleanCell) ?? [], [...rowOf.keys()]);
  const system = BY_GRADEBOOK.find(({ gradebook }) => gradebook?.recognises(sheet));
  const format = system?.gradebook;
  if (!table || !format) {
    throw new UserError(
      `${displayPath(path)} has no header that a Canvas, Moodle, D2L or Blackboard gradebook has. Download the gradebook (in Moodle, the grading worksheet) as CSV, and leave its header as it is.`,
    );
  }
  const ragged = filledRows.find(({ cells }) =>
    cells.slice(sheet.header.length).some((cell) => cleanCell(cell) !== ''),
  );
  if (ragged) {
    throw new UserError(
      `${displayPath(path)}:${ragged.number}: This row has more cells than the header, so its columns cannot be told. Download the gradebook again.`,
    );
  }
  return { table, sheet, system, format, rowOf };
}
