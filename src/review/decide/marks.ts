// Decisions about one student, and the reusable deductions.

import { linesOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { UserError } from '../../base/user-error.ts';
import { rubricOf } from '../../results/rubric.ts';
import type { LineComment, Result, Source } from '../../results/types.ts';
import {
  type Cells,
  EVERYONE,
  effectOfValue,
  holds,
  ITEMS,
  plainValue,
  quotedLine,
  savedCell,
} from '../../store/review/entries.ts';
import { type Change, type Decision, type Desk, editOf, resultOf, rowsAt, together } from './desk.ts';

export function changeRows(id: string, item: string, change: Change): Decision {
  return (desk) => editOf(desk, 'overrides', [id, item], change);
}

/** Takes any value of overrides.csv. One that sets the score means just that, so it lifts the reusable deductions. */
export function giveValue(id: string, item: string, written: string): Decision {
  return (desk) => {
    const value = plainValue(written.trim().replace(/^\+/, 'plus '), item);
    const effect = effectOfValue(value, item);
    const deductions = value === 'excused' ? [] : rowsAt(desk, 'deductions', item);
    return changeRows(id, item, (rows) => {
      if (effect === 'accepts' && rows.some(([each]) => each === value)) return rows;
      if (effect !== 'sets') return [...withBase(desk, id, item, rows, effect), [value, '']];
      const [, comment = ''] = rows.find((row) => isSetting(row, item)) ?? [];
      return [[value, comment], ...rows.filter((row) => !isSetting(row, item) && !holds(deductions, row))];
    })(desk);
  };
}

/** The second time takes it back. */
export function toggleExcused(id: string, item: string): Decision {
  return (desk) => {
    const isExcused = rowsAt(desk, 'overrides', id, item).some(([value]) => value === 'excused');
    const lifted = changeRows(id, item, (rows) => rows.map((row) => (row[0] === 'excused' ? ['', row[1] ?? ''] : row)));
    return (isExcused ? lifted : giveValue(id, item, 'excused'))(desk);
  };
}

/** Replaces the comment that the teacher had before them, which is the first row with no value. */
export function giveComment(id: string, item: string, comment: string): Decision {
  return changeRows(id, item, (rows) => {
    const at = rows.findIndex(([value]) => value === '');
    return at < 0 ? [...rows, ['', comment]] : rows.with(at, ['', comment]);
  });
}

export function removeRow(id: string, item: string, row: Cells): Decision {
  return changeRows(id, item, (rows) => without(rows, row));
}

export function toggleDeduction(id: string, item: string, deduction: Cells): Decision {
  return (desk) =>
    changeRows(id, item, (rows) =>
      holds(rows, deduction) ? without(rows, deduction) : [...withBase(desk, id, item, rows, 'adjusts'), deduction],
    )(desk);
}

/** Adds it to the list, and gives it to this student. */
export function addDeduction(id: string, item: string, points: string, reason: string): Decision {
  return (desk) => {
    const deduction = deductionOf(points, reason);
    const listed = editOf(desk, 'deductions', [item], (rows) => (holds(rows, deduction) ? rows : [...rows, deduction]));
    const isGiven = holds(rowsAt(desk, 'overrides', id, item), deduction);
    return [...listed, ...(isGiven ? [] : toggleDeduction(id, item, deduction)(desk))];
  };
}

/** Changes it in the list and for everyone who has it. With no `replacement`, removes it from both. */
export function reviseDeduction(item: string, old: Cells, replacement?: [points: string, reason: string]): Decision {
  return (desk) => {
    const fresh = replacement && deductionOf(...replacement);
    const change: Change = (rows) =>
      rows.flatMap((row) => {
        if (!holds([old], row) || (fresh && holds([old], fresh))) return [row];
        return fresh && !holds(rows, fresh) ? [fresh] : [];
      });
    const given = holdersOf(desk, item, old).flatMap((id) => changeRows(id, item, change)(desk));
    return [...editOf(desk, 'deductions', [item], change), ...given];
  };
}

export function holdersOf({ state }: Desk, item: string, deduction: Cells): string[] {
  return state.entries
    .filter(({ sheet, key, rows }) => sheet === 'overrides' && key[1] === item && holds(rows, deduction))
    .flatMap(({ key: [id] }) => (id === EVERYONE ? [] : (id ?? [])));
}

/** A choice that has been run was for another of the required files, and stays. */
export function chooseFile({ submission }: Result, file: string): Decision {
  const { id = '', chosen = [] } = submission ?? {};
  return changeRows(id, ITEMS.file, (rows) => [
    ...rows.filter(([each = '']) => each !== file && chosen.includes(each)),
    [file, ''],
  ]);
}

/** The estimate is right, so the check is not met: it loses its points, and its penalty comes off the total. */
export function upholdFlag(id: string, name: string): Decision {
  return (desk) => {
    const result = resultOf(desk, id);
    const score = result?.checks.find((check) => check.name === name)?.score ?? 0;
    const { penalty = 0, points = 0 } = rubricOf(desk.all).checks.find((check) => check.name === name) ?? {};
    const verdict = [score > 0 ? `-${score}` : 'ok', 'Confirmed: this is not met.'];
    const fine = score === points && penalty > 0 ? [[`-${penalty}`, `${name} is not met.`]] : [];
    return together([
      changeRows(id, name, (rows) => [...rows, verdict]),
      changeRows(id, ITEMS.total, (rows) => [...rows, ...fine]),
    ])(desk);
  };
}

/** `old` is the comment to replace. An empty text removes it. */
export function commentOnLine(id: string, source: Source, line: number, text: string, old?: LineComment): Decision {
  const row = [`${line}`, text, quotedLine(linesOf(source.text)[line - 1] ?? '')];
  return (desk) =>
    editOf(desk, 'comments', [id, source.file], (rows) => {
      const distances = rows.map(([was, said, code]) =>
        said === old?.text && code === old?.code ? Math.abs(Number(was) - line) || 0 : Infinity,
      );
      const at = old ? distances.findIndex((each) => each < Infinity && each === Math.min(...distances)) : -1;
      const fresh = savedCell(text) === '' ? [] : [row];
      return at < 0 ? [...rows, ...fresh] : rows.toSpliced(at, 1, ...fresh);
    });
}

function without(rows: readonly Cells[], row: Cells): readonly Cells[] {
  const at = rows.findIndex((each) => holds([each], row));
  return at < 0 ? rows : rows.toSpliced(at, 1);
}

function isSetting([value = '']: Cells, item: string): boolean {
  return effectOfValue(value, item) === 'sets';
}

/** A check that is marked by hand has no points to take from, until a row gives it all of them. */
function withBase(desk: Desk, id: string, item: string, rows: readonly Cells[], effect: string): readonly Cells[] {
  const part = resultOf(desk, id)?.checks.find(({ name }) => name === item);
  return effect === 'adjusts' && part?.score === null ? [['100%', ''], ...rows] : rows;
}

function deductionOf(points: string, reason: string): Cells {
  const [, amount] = /^[-−–]? ?((?:\d+[.,]?\d*|[.,]\d+) ?%?)$/.exec(points.trim()) ?? [];
  if (!amount) {
    throw new UserError(`${quote(points)} is not a deduction. Write points, such as 2, or a share, such as 10%.`);
  }
  if (savedCell(reason) === '') throw new UserError('A deduction needs a reason, which the student will read.');
  return [plainValue(`-${amount}`, ''), savedCell(reason)];
}
