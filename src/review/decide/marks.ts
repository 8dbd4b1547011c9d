// Decisions about one student.

import { groupBy } from '../../base/group-by.ts';
import { linesOf } from '../../base/text/transcript.ts';
import type { Code, Notice } from '../../notices/notice.ts';
import { quotedLine } from '../../results/decisions/comments.ts';
import { EVERYONE, ITEMS, mistakeOf, type Row, SOURCES, saysTheSame } from '../../results/decisions/entries.ts';
import { amountOf, effectOf, plainValue } from '../../results/decisions/values.ts';
import { fullPoints, partsOf } from '../../results/score.ts';
import { hasEffect } from '../../results/state.ts';
import type { LineComment, Result, Source } from '../../results/types.ts';
import { type Change, type Decision, type Desk, editOf, resultOf, rowsAt, scoredItem, together } from './desk.ts';
import { BASE, isAdjusting, isSetting, without, withoutIdleBase } from './rows.ts';
import { teamOf } from './teams.ts';

export function changeRows(id: string, item: string, change: Change): Decision {
  return (desk) => editOf(desk, 'overrides', [id, item], (rows) => withoutIdleBase(change(rows), item));
}

/** Takes any value of overrides.csv. One that sets the score means just that, so it lifts what was added or taken off. */
export function giveValue(id: string, item: string, written: string): Decision {
  return (desk) => {
    const value = plainValue(inPoints(desk, id, item, written.trim()).replace(/^\+/, 'plus '), item);
    const effect = effectOf(amountOf(value, item));
    return changeRows(id, item, (rows) => {
      if (['excused', 'lms', 'ok'].includes(value))
        return [...rows.filter((row) => row.value !== value || row.source || row.comment), { value }];
      if (effect === 'adjusts') return [...withBase(desk, id, item, rows), { value }];
      const kept = rows.filter((row) => !isSetting(row, item) && (!isAdjusting(row, item) || mistakeOf(row)));
      const { comment, shown } = rows.find((row) => isSetting(row, item) && row.value !== 'excused') ?? {};
      return [{ value, comment, shown }, ...kept];
    })(desk);
  };
}

/** Answers the questions with these codes that are open now: one student's, or with `EVERYONE`, the class's. */
export function answer(id: string, codes: readonly Code[], item: string = ITEMS.total): Decision {
  // With no question, as for a late penalty that is certain, it only records that the teacher has looked.
  const answers = (codes.length > 0 ? codes : ['none']).map((code) => ({ value: 'ok', source: SOURCES.notice + code }));
  return changeRows(id, item, (rows) => [...rows, ...answers]);
}

/** Says for the whole class whose late penalty applies. */
export function chooseLatePolicy(whose: 'spec' | 'lms'): Decision {
  return whose === 'lms'
    ? giveValue(EVERYONE, ITEMS.due, 'lms')
    : changeRows(EVERYONE, ITEMS.due, (rows) => [...rows, { value: 'ok', source: SOURCES.latePolicy }]);
}

/** The second time takes it back. The rows beside it count again then. */
export function toggleExcused(id: string, item: string): Decision {
  return changeRows(id, item, (rows) =>
    rows.some(({ value }) => value === 'excused')
      ? rows.map((row) => (row.value === 'excused' ? { comment: row.comment } : row))
      : [...rows, { value: 'excused' }],
  );
}

/** Replaces the comment that the teacher had before them, which is the first row with no value. */
export function giveComment(id: string, item: string, comment: string): Decision {
  return (desk) =>
    changeRows(id, item, (rows) => {
      const at = rows.findIndex(({ value }) => !value);
      const row = { comment, ...shownOn(desk, item) };
      return at < 0 ? [...rows, row] : rows.with(at, row);
    })(desk);
}

/** Whether the student reads this row's comment, on a hidden case. */
export function toggleShown(id: string, item: string, row: Row): Decision {
  const shown = row.shown === 'yes' ? undefined : 'yes';
  return changeRows(id, item, (rows) => rows.map((each) => (saysTheSame(each, row) ? { ...each, shown } : each)));
}

export function removeRow(id: string, item: string, row: Row): Decision {
  return changeRows(id, item, (rows) => without(rows, (each) => saysTheSame(each, row)));
}

/** A student's rows for an item, less those that are a question again. */
export function currentRows(desk: Desk, id: string, item: string): Row[] {
  const open = resultOf(desk, id)?.notices.filter((notice) => notice.state === 'holds' && notice.item === item) ?? [];
  const isOpen = (row: Row) => open.some((notice) => notice.code === 'changed' && isAbout(notice, row, item));
  return rowsAt(desk, 'overrides', id, item).filter((row) => !isOpen(row));
}

/** Removes the rows that these notices ask about, be they the student's own, their team's or everyone's. */
export function removeAsked(id: string, notices: readonly Notice[]): Decision {
  return together(
    [...groupBy(notices, ({ item = '' }) => item)].flatMap(([item, asked]) =>
      [id, EVERYONE].map((student) => {
        const own = asked.filter(
          ({ facts }) => 'student' in facts && (facts.student === EVERYONE) === (student === EVERYONE),
        );
        return changeRows(student, item, (rows) =>
          rows.filter((row) => !own.some((notice) => isAbout(notice, row, item))),
        );
      }),
    ),
  );
}

/** A choice that has been run was for another of the required files, and stays. */
export function chooseFile({ submission }: Result, file: string): Decision {
  const { id = '', chosen = [] } = submission ?? {};
  return changeRows(id, ITEMS.file, (rows) => [
    ...rows.filter(({ value = '' }) => value !== file && chosen.includes(value)),
    { value: file },
  ]);
}

/** The estimate is right, so the check is not met: it loses its points, and its penalty comes off the total. */
export function upholdFlag(id: string, name: string): Decision {
  return (desk) => {
    const score = resultOf(desk, id)?.checks.find((check) => check.name === name)?.score ?? 0;
    const { penalty = 0, points = 0 } = desk.all.specs[0]?.rubric.checks.find((check) => check.name === name) ?? {};
    const source = `${SOURCES.notice}estimate`;
    const verdict = { value: score > 0 ? `-${score}` : 'ok', comment: 'Confirmed: this is not met.', source };
    const fine =
      score === points && penalty > 0 ? [{ value: `-${penalty}`, comment: `${name} is not met.`, source }] : [];
    return together([
      changeRows(id, name, (rows) => [...rows, verdict]),
      changeRows(id, ITEMS.total, (rows) => [...rows, ...fine]),
    ])(desk);
  };
}

/** `old` is the comment to replace. An empty text removes it. */
export function commentOnLine(id: string, source: Source, line: number, text: string, old?: LineComment): Decision {
  const row = { line: `${line}`, comment: text, code: quotedLine(linesOf(source.text)[line - 1] ?? '') };
  // A team reads all its members' comments, so an old one may be with any of them.
  return (desk) => {
    const changes = teamOf(desk, id).flatMap((member) =>
      editOf(desk, 'comments', [member, source.file], (rows) => {
        const distances = rows.map(({ line: was, comment = '', code = '' }) =>
          comment === old?.text && code === old?.code ? Math.abs(Number(was) - line) || 0 : Infinity,
        );
        const at = distances.findIndex((each) => each < Infinity && each === Math.min(...distances));
        return at < 0 ? rows : rows.with(at, row);
      }),
    );
    return changes.length > 0 ? changes : editOf(desk, 'comments', [id, source.file], (rows) => [...rows, row]);
  };
}

/** `4/5` of an item that is out of 5. Any other fraction is a share. */
function inPoints(desk: Desk, id: string, item: string, written: string): string {
  const [, points, most] = /^([\d.,]+) ?\/ ?([\d.]+)$/.exec(written) ?? [];
  const result = resultOf(desk, id);
  return points && result && Number(most) === fullPoints(scoredItem(result, item)) ? points : written;
}

function isAbout({ facts }: Notice, row: Row, item: string): boolean {
  return (
    'comment' in facts && plainValue(facts.value, item) === (row.value ?? '') && facts.comment === (row.comment ?? '')
  );
}

/** A check that is marked by hand has no points to take from, until a row gives it all of them. Nor has an error. */
export function withBase(desk: Desk, id: string, item: string, rows: readonly Row[]): readonly Row[] {
  const result = resultOf(desk, id);
  const part = result && partsOf(result).find(({ name }) => name === item);
  const isMarked = !part || hasEffect(part, 'sets');
  const needsBase = !isMarked && (part.score === null || ('state' in part && part.state === 'manual'));
  return needsBase ? [BASE, ...rows.filter((row) => !isSetting(row, item))] : rows;
}

/** What is written here about a hidden case is meant for the student, who otherwise reads nothing of it. */
export function shownOn(desk: Desk, item: string): Pick<Row, 'shown'> {
  return desk.all.specs[0]?.cases.some(({ name, hidden }) => hidden && name === item) ? { shown: 'yes' } : {};
}
