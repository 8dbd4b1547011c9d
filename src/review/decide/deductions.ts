// The deductions that are listed for an item, and given to any number of students.

import { quote } from '../../base/text/visible.ts';
import { UserError } from '../../base/user-error.ts';
import { EVERYONE, type Row, SOURCES, savedCell } from '../../results/decisions/entries.ts';
import { plainValue } from '../../results/decisions/values.ts';
import { type Change, type Decision, type Desk, editOf, entriesIn, rowsAt } from './desk.ts';
import { changeRows, currentRows, shownOn, withBase } from './marks.ts';
import { isAdjusting, isBase, without } from './rows.ts';

/** One that was given for earlier work is given anew. */
export function toggleDeduction(id: string, item: string, deduction: Row): Decision {
  return (desk) =>
    changeRows(id, item, (rows) => {
      const others = without(rows, (row) => isDeduction(row, deduction));
      if (hasDeduction(desk, id, item, deduction)) return others;
      const { value, comment } = deduction;
      return [
        ...withBase(desk, id, item, others),
        { value, comment, source: SOURCES.deduction, ...shownOn(desk, item) },
      ];
    })(desk);
}

export function hasDeduction(desk: Desk, id: string, item: string, deduction: Row): boolean {
  return currentRows(desk, id, item).some((row) => isDeduction(row, deduction));
}

/** Adds it to the list, and gives it to this student. */
export function addDeduction(id: string, item: string, points: string, reason: string): Decision {
  return (desk) => {
    const deduction = deductionOf(points, reason);
    const listed = editOf(desk, 'deductions', [item], (rows) =>
      isListed(desk, item, deduction) ? rows : [...rows, deduction],
    );
    return [...listed, ...(hasDeduction(desk, id, item, deduction) ? [] : toggleDeduction(id, item, deduction)(desk))];
  };
}

/** Changes it in the list and for everyone who has it. With no `replacement`, removes it from both. */
export function reviseDeduction(item: string, old: Row, replacement?: [points: string, reason: string]): Decision {
  return (desk) => {
    const fresh = replacement && deductionOf(...replacement);
    const change: Change = (rows) =>
      rows.flatMap((row) => {
        if (!isDeduction(row, old) || (fresh && isDeduction(old, fresh))) return [row];
        // Nobody's work has been looked at again, so each row stays about what it was about.
        return fresh && !rows.some((each) => isDeduction(each, fresh)) ? [{ ...row, ...fresh, by: undefined }] : [];
      });
    // Those who lose their only deduction have been marked all the same.
    const stillMarked: Change = (rows) => {
      const left = change(rows);
      const isLast = !left.some((row) => isAdjusting(row, item));
      return left.map((row) => (isLast && isBase(row) ? { ...row, source: undefined } : row));
    };
    const rescored = holdersOf(desk, item, old).flatMap((id) => changeRows(id, item, stillMarked)(desk));
    return [...editOf(desk, 'deductions', [item], change), ...rescored];
  };
}

export function holdersOf(desk: Desk, item: string, deduction: Row): string[] {
  return entriesIn(desk, 'overrides')
    .filter(({ key, rows }) => key[1] === item && rows.some((row) => isDeduction(row, deduction)))
    .flatMap(({ key: [id] }) => (id === EVERYONE ? [] : (id ?? [])));
}

export function isListed(desk: Desk, item: string, row: Row): boolean {
  return rowsAt(desk, 'deductions', item).some((each) => isDeduction(row, each));
}

/** A row that was written by hand is a deduction too, if it says the same. */
function isDeduction(row: Row, { value, comment }: Row): boolean {
  return row.value === value && row.comment === comment;
}

function deductionOf(points: string, reason: string): Row {
  const [, amount] = /^[-−–]? ?((?:\d+[.,]?\d*|[.,]\d+) ?%?)$/.exec(points.trim()) ?? [];
  if (!amount) {
    throw new UserError(`${quote(points)} is not a deduction. Write points, such as 2, or a share, such as 10%.`);
  }
  if (savedCell(reason) === '') throw new UserError('A deduction needs a reason, which the student will read.');
  return { value: plainValue(`-${amount}`), comment: savedCell(reason) };
}
