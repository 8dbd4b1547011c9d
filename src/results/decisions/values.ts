// The `value` column of overrides.csv.
//   for a score: 3.5, 50%, 4/5, excused, -2, -10%, plus 2, plus 10%, back 50%, ok
//   for `due`:   2026-03-11T23:59, 2 days late, excused, lms, ok
// Either may be empty beside a comment.

import { quote } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { isoTime, timeAdvice } from '../../base/typed-time.ts';
import { UserError } from '../../base/user-error.ts';
import { rounded } from '../score.ts';
import type { AppliedRow } from '../types.ts';
import { ITEMS } from './entries.ts';

/** `share` is of the maximum, `plusShare` of what was earned, and `back` of what was lost. A deduction is a negative `plus`. */
export type Amount =
  | { points: number }
  | { share: number }
  | { plus: number }
  | { plusShare: number }
  | { back: number }
  | { deadline: string }
  /** For a download that does not say. */
  | { daysLate: number }
  | 'excused'
  /** The late penalty is left to the LMS. */
  | 'lms'
  | 'ok';

// The apostrophe is how a spreadsheet is told that a cell is text. Word processors and phones change the dash.
const NUMBER = /^(?:'?([-−–]|minus)|(plus)|(back)|'?(\+))? ?(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)$/i;

const FRACTION = /^'?(\d+(?:[.,]\d+)?) ?(?:\/|(?:out )?of) ?(\d+(?:[.,]\d+)?)$/i;

/** Undefined for no value, and for a file. Throws if it is not a value. */
export function amountOf(value: string, item = ''): Amount | undefined {
  if (value === '' || item === ITEMS.file) return undefined;
  if (/^(?:excused|ex)$/i.test(value)) return 'excused';
  if (/^ok$/i.test(value)) return 'ok';
  return item === ITEMS.due ? readDeadline(value) : readNumber(value);
}

export function effectOf(amount: Amount | undefined): AppliedRow['effect'] {
  if (amount === undefined) return 'comments';
  if (amount === 'ok') return 'accepts';
  return typeof amount === 'object' && ('plus' in amount || 'plusShare' in amount || 'back' in amount)
    ? 'adjusts'
    : 'sets';
}

/** One spelling for each value, so that a spreadsheet's way of writing it is no change. Throws if it is not a value. */
export function plainValue(value: string, item = ''): string {
  const amount = amountOf(value, item);
  if (typeof amount !== 'object') return amount ?? value;
  if ('deadline' in amount) return amount.deadline;
  if ('daysLate' in amount) return daysLateValue(amount.daysLate);
  if ('points' in amount) return `${rounded(amount.points)}`;
  if ('share' in amount) return `${rounded(100 * amount.share)}%`;
  if ('back' in amount) return backValue(100 * amount.back);
  const [change, unit] = 'plus' in amount ? [amount.plus, ''] : [100 * amount.plusShare, '%'];
  return `${/^plus/i.test(value) ? 'plus ' : '-'}${rounded(Math.abs(change))}${unit}`;
}

export function backValue(percent: number): string {
  return `back ${rounded(percent)}%`;
}

export function daysLateValue(days: number): string {
  return `${plural(days, 'day')} late`;
}

function readDeadline(value: string): Amount {
  const [, days] = /^(\d{1,3}) ?days? late$/i.exec(value) ?? [];
  if (days) return { daysLate: Number(days) };
  if (/^lms$/i.test(value)) return 'lms';
  const written = value.replace(/^'/, '');
  const deadline = isoTime(written);
  if (deadline) return { deadline };
  throw new UserError(
    `${quote(value)} is not a deadline. ${timeAdvice(written)} Or write how late it was, as in "2 days late", or excused to waive the penalty.`,
  );
}

function readNumber(value: string): Amount {
  const [part = 0, whole = 0] =
    FRACTION.exec(value)
      ?.slice(1)
      .map((each) => Number(each.replace(',', '.'))) ?? [];
  if (whole > 0 && Number.isFinite(part / whole)) return { share: part / whole };
  const [, minus, plus, back, sign, digits = '', percent] = NUMBER.exec(value) ?? [];
  const number = Number(digits.replace(',', '.'));
  if (digits === '' || !Number.isFinite(number) || (back && !(percent && number <= 100))) {
    throw new UserError(
      `${quote(value)} is not a value. Write the points to give (such as 3.5), a percentage (50%), a change (-2, -10%, plus 2 or back 50%), excused or ok.`,
    );
  }
  if (sign) {
    throw new UserError(
      `A spreadsheet would drop the "+" of ${quote(value)}, and that would set the score. Write "plus ${digits}${percent}".`,
    );
  }
  if (back) return { back: number / 100 };
  if (!minus && !plus) return percent ? { share: number / 100 } : { points: number };
  const change = minus ? 0 - number : number;
  return percent ? { plusShare: change / 100 } : { plus: change };
}
