// What Moodle's worksheet says of the work itself. Its status is a list, such as
//   Submitted for grading - 2 days 3 hours late - Graded - Extension granted until: Friday, 13 March 2026, 11:59 PM

import { once } from '../../base/once.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../base/time.ts';
import { isoTime } from '../../base/typed-time.ts';
import type { GradeColumn, SaidOfWork, Sheet } from '../gradebook/format.ts';

const DRAFT =
  /^(?:Draft|Entwurf|Brouillon|Borrador|Esborrany|Rascunho|Bozza|Kladwerk|Utkast|Kladde|Luonnos|Taslak|Черновик|مسودة|草稿|下書き) ?[(（]/i;
const STATUS = /^(?:Submitted for grading|Draft \(|Reopened|No submission)/i;
const UNITS_MS = { year: 365 * DAY_MS, day: DAY_MS, hour: HOUR_MS, min: MINUTE_MS, sec: SECOND_MS };

export function statusIn(row: string[], { index }: GradeColumn, sheet: Sheet): SaidOfWork {
  const status = row[sheet.column(/^Status$/i)] ?? '';
  if (!STATUS.test(status)) {
    return { status: { isDraft: row.slice(0, index).some((cell) => DRAFT.test(cell)) } };
  }
  const isExtended = /Extension granted/i.test(status) || dueIn(row, sheet) !== earliestDue(sheet);
  return {
    status: { isDraft: DRAFT.test(status), lateMs: lateMsIn(status), isExtended },
    submittedAt: isoTime(row[sheet.column(/^Last modified \(submission\)$/i)] ?? ''),
  };
}

/** The column is there only if some user or group has a deadline of their own. */
function dueIn(row: string[], sheet: Sheet): string | undefined {
  return isoTime(row[sheet.column(/^Due date$/i)] ?? '');
}

const earliestDue = once((sheet: Sheet) => sheet.rows.map((row) => dueIn(row, sheet)).sort()[0]);

/** Moodle gives the largest unit and the next, and drops the rest. */
function lateMsIn(status: string): [number, number] | undefined {
  const [, amount] = /- ([^-]*) late\b/i.exec(status) ?? [];
  if (amount === undefined) return /\blate\b/i.test(status) ? undefined : [0, 0];
  const sizes = Object.values(UNITS_MS);
  const counts = Object.keys(UNITS_MS).map((unit) => Number(new RegExp(`(\\d+) ${unit}`, 'i').exec(amount)?.[1] ?? 0));
  const largest = counts.findIndex((count) => count > 0);
  const least = counts.reduce((sum, count, at) => sum + count * (sizes[at] ?? 0), 0);
  return largest < 0 ? undefined : [least, least + (sizes[largest + 1] ?? SECOND_MS) - SECOND_MS];
}
