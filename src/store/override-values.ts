// The `value` column of overrides.csv.
//   for a score: 3.5, 50%, excused, -2, -10%, plus 2, plus 10%, ok
//   for `due`:   2026-03-11T23:59, excused, ok
// Either may be empty beside a comment.

import { quote } from '../base/text/visible.ts';
import { parseTime } from '../base/time.ts';
import { UserError } from '../base/user-error.ts';
import type { Amount, OverrideRow } from '../results/overrides.ts';

// The apostrophe is how a spreadsheet is told that a cell is text. Word processors and phones change the dash.
const NUMBER = /^(?:'?([-−–]|minus)|(plus)|'?(\+))? ?(\d+(?:[.,]\d*)?|[.,]\d+) ?(%?)$/i;

export function readAmount(value: string, comment: string, item: OverrideRow['target']['kind']): Amount | undefined {
  if (value === '' && comment !== '') return undefined;
  if (/^(?:excused|ex)$/i.test(value)) return 'excused';
  if (/^ok$/i.test(value)) return 'ok';
  return item === 'due' ? readDeadline(value) : readNumber(value);
}

function readDeadline(value: string): Amount {
  const deadline = value.replace(/^'/, '');
  if (parseTime(deadline)) return { deadline };
  throw new UserError(
    `${quote(value)} is not a deadline. Write it as 2026-03-11T23:59 (the T keeps a spreadsheet from changing it), or write excused.`,
  );
}

function readNumber(value: string): Amount {
  const [, minus, plus, sign, digits = '', percent] = NUMBER.exec(value) ?? [];
  const number = Number(digits.replace(',', '.'));
  if (digits === '' || !Number.isFinite(number)) {
    throw new UserError(
      `${quote(value)} is not a value. Write the points to give (such as 3.5), a percentage (50%), a change (-2, -10% or plus 2), excused or ok.`,
    );
  }
  if (sign) {
    throw new UserError(
      `A spreadsheet would drop the "+" of ${quote(value)}, and that would set the score. Write "plus ${digits}${percent}".`,
    );
  }
  if (!minus && !plus) return percent ? { share: number / 100 } : { points: number };
  const change = minus ? 0 - number : number;
  return percent ? { plusShare: change / 100 } : { plus: change };
}
