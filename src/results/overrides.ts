// Lays the teacher's rows over a result. Pure, and it can be done again: what was graded is kept beside each override.
import { rounded, totalOf } from './score.ts';
import type { AppliedRow, Result, Scored } from './types.ts';

export interface OverrideRow {
  /** File and row, for messages. */
  place: string;
  /** Null for everyone. */
  id: string | null;
  target: { kind: 'total' | 'file' | 'due' } | { kind: 'part'; name: string };
  value: string;
  /** Undefined for a comment alone, and for a file. */
  amount: Amount | undefined;
  comment: string;
}

/** `share` is of the maximum, and `plusShare` of what was earned. A deduction is a negative `plus`. */
export type Amount =
  | { points: number }
  | { share: number }
  | { plus: number }
  | { plusShare: number }
  | { deadline: string }
  | 'excused'
  | 'ok';

/** `rows` are this student's and everyone's, in the order of the file. The late policy comes after this. */
export function applyOverrides({ lateness, ...result }: Result, rows: readonly OverrideRow[]): Result {
  const lay = <Part extends Scored>(part: Part) =>
    overridden(asGraded(part), rowsFor(rows, part.name), { score: 0, maxScore: 0 });
  const cases = result.cases.map(lay);
  const checks = result.checks.map(lay);
  const onFiles = rows.filter(({ target, comment }) => target.kind === 'file' && comment).map(({ comment }) => comment);
  const fileComment = onFiles.join('\n') || undefined;
  const summed = { ...asGraded(result), ...totalOf([...cases, ...checks]), cases, checks, fileComment };
  return overridden(summed, rowsFor(rows, undefined), { score: null, maxScore: summed.maxScore });
}

/** Gives each student's rows and everyone's, in the order of the file, without a search through all of them. */
export function rowsByStudent(rows: readonly OverrideRow[]): (id: string | undefined) => OverrideRow[] {
  const forEveryone: OverrideRow[] = [];
  const byId = new Map<string | undefined, OverrideRow[]>();
  for (const row of rows) {
    if (row.id === null) {
      for (const list of [forEveryone, ...byId.values()]) list.push(row);
    } else {
      const list = byId.get(row.id) ?? [...forEveryone];
      list.push(row);
      byId.set(row.id, list);
    }
  }
  return (id) => byId.get(id) ?? forEveryone;
}

/** Those for the case or check of this name, or with none, for the total. */
export function rowsFor(rows: readonly OverrideRow[], name: string | undefined): OverrideRow[] {
  return rows.filter(({ target }) =>
    target.kind === 'part' ? target.name === name : target.kind === 'total' && name === undefined,
  );
}

/** Of the rows for one item, the one that sets it. A student's own comes before everyone's. */
export function settingRow(rows: readonly OverrideRow[]): OverrideRow | undefined {
  const setting = rows.filter(({ amount }) => effectOf(amount) === 'sets');
  return setting.find(({ id }) => id !== null) ?? setting[0];
}

export function effectOf(amount: Amount | undefined): AppliedRow['effect'] {
  if (amount === undefined) return 'comments';
  if (amount === 'ok') return 'accepts';
  return amount !== 'excused' && ('plus' in amount || 'plusShare' in amount) ? 'adjusts' : 'sets';
}

/** Gives the files that the teacher has picked for each student. */
export function chosenFiles(rows: readonly OverrideRow[]): (id: string) => string[] {
  const choices = rows.filter(({ target }) => target.kind === 'file');
  return (id) => choices.filter((row) => row.id === id).map(({ value }) => value);
}

type Overridable = Omit<Scored, 'name'>;

export function asGraded<Part extends Overridable>(part: Part): Part {
  if (!part.override) return part;
  const { override, ...rest } = part;
  return { ...rest, ...override.graded } as Part;
}

function overridden<Part extends Overridable>(
  part: Part,
  rows: readonly OverrideRow[],
  whenExcused: Overridable,
): Part {
  if (rows.length === 0) return part;
  const setting = settingRow(rows);
  const others = rows.filter(({ amount }) => effectOf(amount) !== 'sets');
  const excused = setting?.amount === 'excused';
  const graded = { score: part.score, maxScore: part.maxScore };

  let { score, maxScore } = excused ? whenExcused : graded;
  const applied: AppliedRow[] = [];
  for (const { id, value, amount, comment } of setting ? [setting, ...others] : others) {
    score = excused ? score : scoreAfter(amount, score, part.extraCredit ?? maxScore);
    applied.push({ effect: effectOf(amount), value, comment, score, ...(id === null && { everyone: true }) });
  }
  const joined = (field: 'value' | 'comment', separator: string) =>
    applied
      .map((row) => row[field])
      .filter(Boolean)
      .join(separator);
  const override = { value: joined('value', ', '), comment: joined('comment', '\n'), excused, graded, rows: applied };
  return { ...part, score, maxScore, override };
}

function scoreAfter(amount: Amount | undefined, score: number | null, maxScore: number): number | null {
  if (typeof amount !== 'object' || 'deadline' in amount) return score;
  if ('points' in amount) return amount.points;
  if ('share' in amount) return rounded(amount.share * maxScore);
  // There is nothing yet to add to or take from.
  if (score === null) return null;
  const change = 'plus' in amount ? amount.plus : amount.plusShare * Math.max(0, score);
  // Only a check's own penalty is below 0, and a deduction must not lift it.
  return Math.max(Math.min(0, score), rounded(score + change));
}
