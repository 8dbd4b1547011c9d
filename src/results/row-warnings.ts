// Rows that apply as they are written, but are likely not what the teacher means.
import { quote } from '../base/text/visible.ts';
import { applyOverrides, effectOf, type OverrideRow, rowsFor, settingRow } from './overrides.ts';
import { fullPoints, partsOf } from './score.ts';
import { checkState, isLate } from './state.ts';
import type { Result, Rubric } from './types.ts';

interface RowWarning {
  kind: 'over-maximum' | 'hidden-change' | 'raises-late-work' | 'no-effect';
  place: string;
  message: string;
}

/** `rows` are this student's and everyone's. */
export function rowWarnings(result: Result, rows: readonly OverrideRow[], rubric: Rubric): RowWarning[] {
  if (rows.length === 0) return [];
  return [
    ...overMaximum(result, rows),
    ...aboutTotal(result, rows),
    ...withNothingToAdjust(result, rows),
    ...(rubric.late ? [] : withNoPolicy(rows)),
  ];
}

/** Notes what a total was set over, once that has changed. `earlier` is the result that the teacher last had before them. */
export function withHiddenChange(result: Result, earlier: Result | undefined, rows: readonly OverrideRow[]): Result {
  const { override } = result;
  const row = override && settingRow(rowsFor(rows, undefined));
  if (!row || !earlier || override.excused) return result;
  const before = earlier.override;
  const setBefore = before?.rows?.[0] ?? before;
  const isSameRow = setBefore?.value === row.value && setBefore.comment === row.comment;
  // Rows that were written along with a new total are part of what it was set over.
  const setOver = isSameRow ? (before?.setOver ?? before?.graded) : applyOverrides(earlier, rows).override?.graded;
  return !setOver || setOver.score === override.graded.score
    ? result
    : { ...result, override: { ...override, setOver } };
}

/** The parts, and the total with no name, that the teacher has raised above full marks. That may be a bonus, or a slip. */
export function raisedOverMaximum(result: Result) {
  const score = result.lateness?.before ?? result.score;
  const total = { name: undefined, score, maxScore: result.maxScore, override: result.override };
  return [...partsOf(result), total].filter(
    (part) => part.override && (part.score ?? 0) > Math.max(fullPoints(part), part.override.graded.score ?? 0),
  );
}

function overMaximum(result: Result, rows: readonly OverrideRow[]): RowWarning[] {
  return raisedOverMaximum(result).flatMap((part): RowWarning[] => {
    const { name, score, override } = part;
    const maxScore = fullPoints(part);
    const own = rowsFor(rows, name);
    const setting = settingRow(own);
    const isSetOver = setting && (override?.rows?.[0]?.score ?? 0) > maxScore;
    const row = isSetOver ? setting : own.findLast(({ value }) => /^plus/i.test(value));
    const message = `This gives ${score} of ${maxScore} points. If no bonus is meant, fix the row.`;
    return row ? [{ kind: 'over-maximum', place: row.place, message }] : [];
  });
}

function aboutTotal(result: Result, rows: readonly OverrideRow[]): RowWarning[] {
  const { override, submission } = result;
  const row = override && settingRow(rowsFor(rows, undefined));
  const earned = override?.graded.score ?? null;
  if (!override || !row || earned === null || typeof row.amount !== 'object') return [];
  const who = quote(submission?.id ?? '');
  const given = override.rows?.[0]?.score ?? 0;
  const warnings: RowWarning[] = [];
  if (override.setOver && given !== earned) {
    warnings.push({
      kind: 'hidden-change',
      place: row.place,
      message: `This total hides a score that has since changed: ${who} had ${override.setOver.score ?? 'none'}, and now earns ${earned}. It still applies: remove it, make it relative (such as -2), or edit it to confirm it.`,
    });
  }
  if ('share' in row.amount && given > earned && isLate(result)) {
    warnings.push({
      kind: 'raises-late-work',
      place: row.place,
      message: `${row.value} is a share of the maximum, so it raises the late work of ${who} from ${earned} to ${given}. To take off a share of what was earned, write a minus before it.`,
    });
  }
  return warnings;
}

function withNothingToAdjust(result: Result, rows: readonly OverrideRow[]): RowWarning[] {
  return result.checks
    .filter((check) => check.override && checkState(check, result) === 'unmarked')
    .flatMap(({ name }) => rowsFor(rows, name))
    .filter(({ id, amount }) => id !== null && effectOf(amount) === 'adjusts')
    .map(({ place }) => ({
      kind: 'no-effect',
      place,
      message: 'This check has no points yet, so there is nothing to change. Add a row that gives some, such as 100%.',
    }));
}

function withNoPolicy(rows: readonly OverrideRow[]): RowWarning[] {
  return rows
    .filter(({ target }) => target.kind === 'due')
    .map(({ place }) => ({
      kind: 'no-effect',
      place,
      message: 'This row changes nothing, because the spec has no "late".',
    }));
}
