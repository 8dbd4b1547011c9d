import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { idOf } from '../results/class.ts';
import { partNames } from '../results/score.ts';
import type { Results } from '../results/types.ts';
import {
  type Edit,
  effectOfValue,
  ITEMS,
  mistakeIn,
  plainValue,
  SHEETS,
  sameRows,
  subjectId,
} from '../store/review/entries.ts';

/** Throws for an edit that would leave a file which `nim grade` refuses, or which reads back as something else. */
export function checkEdits(edits: readonly Edit[], { results }: Results): void {
  const ids = new Set(results.map(idOf));
  const parts = partNames(results[0]);
  const items = new Set([...parts, ...Object.values(ITEMS)]);
  if (new Set(edits.map(subjectId)).size < edits.length) throw new UserError('It changes the same rows twice.');

  for (const { sheet, key, before, after } of edits) {
    const columns: Record<'key' | 'cells', readonly string[]> = SHEETS[sheet];
    if (key.length !== columns.key.length || after.some((row) => row.length !== columns.cells.length)) {
      throw new UserError(`It does not fit the columns of ${sheet}.csv.`);
    }
    if (sameRows(before, after)) continue;
    const mistake = after.map((row) => mistakeIn(sheet, row)).find(Boolean);
    if (mistake) throw new UserError(mistake);
    const [student, item] = ['student', 'item'].map((name) => key[columns.key.indexOf(name)]);
    if (student !== undefined && !ids.has(student)) throw new UserError(`There is no student ${quote(student)}.`);
    if (item === undefined) continue;
    if (!items.has(item)) throw new UserError(`There is no case or check ${quote(item)}.`);
    const effects = after.map(([value = '']) => effectOfValue(plainValue(value, item), item));
    const isTwice =
      item === ITEMS.file
        ? new Set(after.map(([file]) => file)).size < after.length
        : effects.filter((effect) => effect === 'sets').length > 1;
    if (isTwice) throw new UserError(`It sets ${quote(item)} twice.`);
  }
}
