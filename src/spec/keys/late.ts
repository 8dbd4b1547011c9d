// `late`, at the top of a spec. It changes scores and no run.
import * as z from 'zod';
import { DAY_MS, HOUR_MS, MINUTE_MS, parseTime } from '../../base/time.ts';
import { rounded } from '../../results/score.ts';
import type { LatePolicy } from '../../results/types.ts';
import type { Written } from './key.ts';
import { measure, parsed } from './values.ts';

const due = parsed({}, 'Write a date and time with its zone, such as 2026-03-09T23:59:00-05:00.', (value) =>
  parseTime(value) === undefined ? undefined : value,
);

const penalty = parsed(
  { type: ['string', 'number'] },
  'Write the points to take off, such as 2, or a share of up to 100%, such as 10%.',
  (value): LatePolicy['penalty'] | undefined => {
    const [, number, percent] = /^(\d+\.?\d*|\.\d+) ?(%?)$/.exec(value) ?? [];
    if (percent) return Number(number) > 100 ? undefined : { share: Number(number) / 100 };
    return number ? { points: Number(number) } : undefined;
  },
);

const GRACE_UNITS = { s: 1000, m: MINUTE_MS, min: MINUTE_MS, h: HOUR_MS, d: DAY_MS };
const grace = measure(GRACE_UNITS, 0, 365 * DAY_MS, 'Write a time with its unit, such as 10m, 2h or 1d.');

export const lateSchema = z
  .strictObject({
    due: due.describe(
      'The deadline, with its time zone, such as `2026-03-09T23:59:00-05:00`. Without it, a student is late if the download marks them so.',
    ),
    penalty: penalty.describe(
      'The points to take off, or a share of what was earned, such as `10%`. It is required, and never takes a total below 0.',
    ),
    per: z
      .enum(['day', 'hour'])
      .describe(
        'Takes the penalty for each `day` or `hour` begun, so three days at `10%` cost 30%. By default, it is taken once.',
      ),
    grace: grace.describe(
      'How long after the deadline work still counts as on time, such as `10m`, `2h` or `1d`. Days and hours are counted from its end.',
    ),
  })
  .partial({ due: true, per: true, grace: true })
  .describe('The deadline, and what late work costs.')
  .transform(({ due, penalty, per, grace = 0 }): LatePolicy => ({ due, penalty, per, graceMs: grace }));

export function writeLate({ due, penalty, per, graceMs }: LatePolicy): Written {
  return {
    due,
    penalty: 'points' in penalty ? penalty.points : `${rounded(100 * penalty.share)}%`,
    per,
    grace: graceMs > 0 ? `${graceMs / 1000}s` : undefined,
  };
}
