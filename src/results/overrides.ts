// Lays the teacher's rows over a result. Pure, and it can be done again: what was graded is kept beside each override.
import { partsOf, rounded, totalOf } from './score.ts';
import type { Result, Scored } from './types.ts';

export interface OverrideRow {
  /** File and row, for messages. */
  place: string;
  id: string;
  target: { kind: 'total' | 'file' } | { kind: 'part'; name: string };
  value: string;
  amount: { points: number } | { share: number } | 'excused' | undefined;
  comment: string;
}

/** `rows` are this student's. */
export function applyOverrides(result: Result, rows: readonly OverrideRow[]): Result {
  const lay = <Part extends Scored>(part: Part) =>
    overridden(
      asGraded(part),
      rows.find(({ target }) => target.kind === 'part' && target.name === part.name),
      { score: 0, maxScore: 0 },
    );
  const cases = result.cases.map(lay);
  const checks = result.checks.map(lay);
  const summed = { ...asGraded(result), ...totalOf([...cases, ...checks]), cases, checks };
  return overridden(
    summed,
    rows.find(({ target }) => target.kind === 'total'),
    { score: null, maxScore: summed.maxScore },
  );
}

export function chosenFiles(rows: readonly OverrideRow[]): string[] {
  return rows.filter(({ target }) => target.kind === 'file').map(({ value }) => value);
}

/** Rows that give more than the most there is. That may be a bonus, or a slip. */
export function overMaximum(result: Result, rows: readonly OverrideRow[]): string[] {
  return rows.flatMap(({ place, target }) => {
    const part = target.kind === 'part' ? partsOf(result).find(({ name }) => name === target.name) : result;
    return target.kind !== 'file' && part?.override && (part.score ?? 0) > part.maxScore
      ? [`${place}: This gives ${part.score} of ${part.maxScore} points. If no bonus is meant, fix the row.`]
      : [];
  });
}

type Overridable = Omit<Scored, 'name'>;

export function asGraded<Part extends Overridable>(part: Part): Part {
  if (!part.override) return part;
  const graded = { ...part, ...part.override.graded };
  delete graded.override;
  return graded;
}

function overridden<Part extends Overridable>(
  part: Part,
  row: OverrideRow | undefined,
  whenExcused: Overridable,
): Part {
  if (!row) return part;
  const { amount, value, comment } = row;
  const { score, maxScore } = part;
  const override = { value, comment, excused: amount === 'excused', graded: { score, maxScore } };
  if (amount === 'excused') return { ...part, ...whenExcused, override };
  if (amount === undefined) return { ...part, override };
  return { ...part, score: 'points' in amount ? amount.points : rounded(amount.share * maxScore), override };
}
