// Lays the teacher's rows over a score. What was graded is kept beside each override.
import { fullPoints, rounded } from '../score.ts';
import type { AppliedRow, Scored } from '../types.ts';
import { EVERYONE, ITEMS, itemName, mistakeOf, type Row } from './entries.ts';
import { type Amount, effectOf } from './values.ts';

/** A row of overrides.csv. */
export interface OverrideRow extends Row {
  /** An id, or `EVERYONE`. */
  student: string;
  item: string;
  /** As it is written. */
  value: string;
  amount: Amount | undefined;
  comment: string;
}

/** Gives each student's rows and everyone's, in the order of the file, without a search through all of them. */
export function rowsByStudent(rows: readonly OverrideRow[]): (id: string) => OverrideRow[] {
  const forEveryone: OverrideRow[] = [];
  const byId = new Map<string, OverrideRow[]>();
  for (const row of rows) {
    if (row.student === EVERYONE) {
      for (const list of [forEveryone, ...byId.values()]) list.push(row);
    } else {
      const list = byId.get(row.student) ?? [...forEveryone];
      list.push(row);
      byId.set(row.student, list);
    }
  }
  return (id) => byId.get(id) ?? forEveryone;
}

/** The facts by which a notice names a row. */
export function asWritten({ student, item, value, comment }: OverrideRow) {
  return { student, name: itemName(item), value, comment };
}

export function rowsFor(rows: readonly OverrideRow[], item: string): OverrideRow[] {
  return rows.filter((row) => row.item === item);
}

/** Of the rows for one item, the one that sets it. A student's own comes before everyone's, and an excuse before a mark. */
export function settingRow(rows: readonly OverrideRow[]): OverrideRow | undefined {
  const rank = ({ student, amount }: OverrideRow) =>
    amount === 'lms' ? 4 : 2 * Number(student === EVERYONE) + Number(amount !== 'excused');
  return rows.filter(({ amount }) => effectOf(amount) === 'sets').sort((a, b) => rank(a) - rank(b))[0];
}

/** A score, or a change for this student alone, shows that the teacher has seen what it is given for. */
export function isLookedAt({ effect, everyone }: AppliedRow): boolean {
  return effect === 'sets' || (effect === 'adjusts' && !everyone);
}

/** The files that the teacher has picked, among one student's rows. */
export function chosenFiles(rows: readonly OverrideRow[]): string[] {
  return rowsFor(rows, ITEMS.file).flatMap(({ value }) => value || []);
}

type Overridable = Omit<Scored, 'name'>;

/** `rows` are those for this item, in the order of the file. */
export function overridden<Part extends Overridable>(
  part: Part,
  rows: readonly OverrideRow[],
  whenExcused: Overridable,
): Part {
  if (rows.length === 0) return part;
  const setting = settingRow(rows);
  const others = rows.filter(({ amount }) => effectOf(amount) !== 'sets');
  // Credits come last, where they can stop at full marks. A score that is set has nothing to give back.
  const credits = setting ? [] : others.filter(mistakeOf);
  const inOrder = [...(setting ? [setting] : []), ...others.filter((row) => !mistakeOf(row)), ...credits];
  const excused = setting?.amount === 'excused';
  const graded = { score: part.score, maxScore: part.maxScore };

  let { score, maxScore } = excused ? whenExcused : graded;
  const applied: AppliedRow[] = [];
  for (const { student, value, amount, comment, source, shown, by } of inOrder) {
    score = excused ? score : scoreAfter(amount, score, part);
    const everyone = student === EVERYONE || undefined;
    applied.push({
      effect: effectOf(amount),
      value,
      comment,
      score,
      everyone,
      source,
      shown: shown === 'yes' || undefined,
      by,
    });
  }
  const joined = (field: 'value' | 'comment', separator: string) =>
    applied
      .map((row) => row[field])
      .filter(Boolean)
      .join(separator);
  const override = { value: joined('value', ', '), comment: joined('comment', '\n'), excused, graded, rows: applied };
  return { ...part, score, maxScore, override };
}

export function pointsBack(share: number, graded: Overridable): number {
  return share * Math.max(0, fullPoints(graded) - (graded.score ?? Infinity));
}

function scoreAfter(amount: Amount | undefined, score: number | null, graded: Overridable): number | null {
  if (typeof amount !== 'object' || 'deadline' in amount || 'daysLate' in amount) return score;
  const full = fullPoints(graded);
  if ('points' in amount) return amount.points;
  if ('share' in amount) return rounded(amount.share * full);
  // There is nothing yet to add to or take from.
  if (score === null) return null;
  if ('back' in amount) {
    const raised = rounded(score + pointsBack(amount.back, graded));
    // Three thirds that were each rounded still make the whole.
    return raised > score && raised > full - 0.001 ? Math.max(score, full) : raised;
  }
  const change = 'plus' in amount ? amount.plus : amount.plusShare * Math.max(0, score);
  // Only a check's own penalty is below 0, and a deduction must not lift it.
  return Math.max(Math.min(0, score), rounded(score + change));
}
