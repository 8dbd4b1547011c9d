// The rows of overrides.csv that wait for the points of manual checks.
import { appendFileSync, existsSync } from 'node:fs';
import { attempt } from '../base/attempt.ts';
import { lineEndOf } from '../base/csv/read.ts';
import { rowsText, tableText } from '../base/csv/write.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { decodeText } from '../base/text/encoding.ts';
import { causeOf } from '../base/user-error.ts';
import { studentsOf } from '../results/class.ts';
import { awaitsTeacher } from '../results/state.ts';
import type { Result } from '../results/types.ts';
import { placesIn, readWithHeader } from './columns.ts';
import { studentFinder } from './find-student.ts';
import { OVERRIDE_COLUMNS, writtenRowsIn } from './overrides-file.ts';

type Item = { id: string; check: string };

/**
 * Makes the file if there is none. Otherwise adds to its end the rows for students and checks that `earlier` lacks, so
 * that a row which the teacher has removed stays away. Gives a warning if that fails.
 */
export function addManualRows(
  path: string,
  results: readonly Result[],
  earlier: readonly Result[],
  manualChecks: readonly string[],
): string[] {
  const itemsOf = (some: readonly Result[], isWanted: (result: Result, check: string) => boolean) =>
    manualChecks.flatMap((check) =>
      some.flatMap((result) =>
        result.submission && isWanted(result, check) ? { id: result.submission.id, check } : [],
      ),
    );
  if (!existsSync(path)) {
    const rows = itemsOf(results, () => true).map(({ id, check }) => [id, check, '', '']);
    writeAtomically(path, tableText([[...OVERRIDE_COLUMNS.names], ...rows]));
    return [];
  }
  const checkIn = ({ checks }: Result, check: string) => checks.find(({ name }) => name === check);
  const known = new Set(itemsOf(earlier, (result, check) => checkIn(result, check) !== undefined).map(keyOf));
  const open = itemsOf(results, (result, check) => awaitsTeacher(result) && checkIn(result, check)?.score === null);
  const fresh = open.filter((item) => !known.has(keyOf(item)));
  try {
    if (fresh.length > 0) append(path, fresh, results);
    return [];
  } catch (cause) {
    return [
      `The rows for new manual points could not be added to ${displayPath(path)}: ${causeOf(cause)}. Add them by hand.`,
    ];
  }
}

/** In the file's own encoding, delimiter, line ends and order of columns. */
function append(path: string, items: readonly Item[], results: readonly Result[]): void {
  const table = readWithHeader(path, OVERRIDE_COLUMNS);
  const places = placesIn(table.header.cells, OVERRIDE_COLUMNS);
  const findId = studentFinder(studentsOf(results));
  const there = new Set(
    writtenRowsIn(path, table).map(({ student, item }) =>
      keyOf({ id: attempt(() => findId(student)) ?? '', check: item }),
    ),
  );
  const text = table.rows.map(({ raw }) => raw).join('');

  const lineOf = ({ id, check }: Item) => {
    const cells = table.header.cells.map((_, column) => [id, check][places.indexOf(column)] ?? '');
    return rowsText([cells], table.delimiter, table.lineEnd);
  };
  // A code page cannot hold every name, and a row that is spelled wrong would stop the next run.
  const fits = (line: string) => decodeText(table.encode(line)).trimEnd() === line.trimEnd();
  const lines = items
    .filter((item) => !there.has(keyOf(item)))
    .map(lineOf)
    .filter(fits);
  if (lines.length === 0) return;
  const added = (lineEndOf(text) ? '' : table.lineEnd) + lines.join('');
  appendFileSync(path, table.encode(text + added).subarray(table.encode(text).length));
}

function keyOf({ id, check }: Item): string {
  return JSON.stringify([id, check]);
}
