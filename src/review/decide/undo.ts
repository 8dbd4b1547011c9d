import { UserError } from '../../base/user-error.ts';
import { sameRows } from '../../results/decisions/entries.ts';
import { editsOf, type HistoryRecord, undoneIn } from '../../results/decisions/history.ts';
import { holdersOf } from './deductions.ts';
import { type Decision, type Desk, rowsAt } from './desk.ts';
import { less, patched } from './rows.ts';

/** Takes back just that decision, and leaves the later ones. A row that comes back is still about the work that it was. */
export function undo(record: HistoryRecord): Decision {
  return (desk) => {
    if (undoneIn(desk.history).has(record.id)) throw new UserError('It has been undone already.');
    const edits = editsOf(record, desk.state.parts);
    return edits.flatMap(({ sheet, key, before, after }) => {
      const rows = rowsAt(desk, sheet, ...key);
      const [removed, added] = [less(after, before), less(before, after)];
      const [item = ''] = key;
      const isOther = (id: string) => !edits.some((each) => each.sheet === 'overrides' && each.key[0] === id);
      const isInUse = sheet === 'deductions' && removed.some((row) => holdersOf(desk, item, row).some(isOther));
      // A new deduction that others have been given since stays in the list.
      if (isInUse && added.length === 0) return [];
      const patch = { removed, added, stayed: less(after, removed) };
      const restored = sameRows(rows, after)
        ? before
        : patched(rows, patch, sheet === 'overrides' ? key[1] : undefined);
      if (!restored || isInUse)
        throw new UserError('A later decision builds on it, or has replaced it. Undo that one first.');
      return { sheet, key, before: rows, after: restored };
    });
  };
}

/** This marker's latest decision that still stands, less those that are `passed` over. */
export function lastDecision({ history, state }: Desk, passed: ReadonlySet<string>): HistoryRecord | undefined {
  const undone = undoneIn(history);
  return history.findLast(({ id, by, undoes }) => by === state.author && !undoes && !undone.has(id) && !passed.has(id));
}
