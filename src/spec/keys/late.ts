// `late`, at the top of a spec. It changes scores and no run.
import * as z from 'zod';
import { DAY_MS, HOUR_MS, MINUTE_MS, parseTime } from '../../base/time.ts';
import { rounded } from '../../results/score.ts';
import type { LatePolicy } from '../../results/types.ts';
import type { Written } from './key.ts';
import { measure } from './values.ts';

const PENALTY = /^(\d+\.?\d*|\.\d+) ?(%?)$/;

const due = z
  .string()
  .refine(
    (value) => parseTime(value) !== undefined,
    'Write a date and time with its zone, such as 2026-03-09T23:59:00-05:00.',
  );

const penalty = z
  .string()
  .refine(
    (value) => PENALTY.test(value) && !(value.endsWith('%') && Number.parseFloat(value) > 100),
    'Write the points to take off, such as 2, or a share of up to 100%, such as 10%.',
  )
  .meta({ type: ['string', 'number'] })
  .transform((value): LatePolicy['penalty'] => {
    const number = Number.parseFloat(value);
    return value.endsWith('%') ? { share: number / 100 } : { points: number };
  });

const grace = measure(
  { s: 1000, m: MINUTE_MS, min: MINUTE_MS, h: HOUR_MS, d: DAY_MS },
  'Write a time with its unit, such as 10m, 2h or 1d.',
  { least: 0, most: 365 * DAY_MS },
);

export const lateSchema = z
  .strictObject({
    due: due
      .optional()
      .describe(
        'The deadline, with its time zone, such as `2026-03-09T23:59:00-05:00`. Without it, a student is late if the download marks them so.',
      ),
    penalty: penalty.describe(
      'The points to take off, or a share of what was earned, such as `10%`. It is required, and never takes a total below 0.',
    ),
    per: z
      .enum(['day', 'hour'])
      .optional()
      .describe(
        'Takes the penalty for each `day` or `hour` begun, so three days at `10%` cost 30%. By default, it is taken once.',
      ),
    grace: grace
      .optional()
      .describe(
        'How long after the deadline work still counts as on time, such as `10m`, `2h` or `1d`. Days and hours are counted from its end.',
      ),
  })
  .describe('The deadline, and what late work costs.');

export function readLate({ due, penalty, per, grace = 0 }: z.output<typeof lateSchema>): LatePolicy {
  return { due, penalty, per, graceMs: grace };
}

export function writeLate({ due, penalty, per, graceMs }: LatePolicy): Written {
  return {
    due,
    penalty: 'points' in penalty ? penalty.points : `${rounded(100 * penalty.share)}%`,
    per,
    grace: graceMs > 0 ? `${graceMs / 1000}s` : undefined,
  };
}
