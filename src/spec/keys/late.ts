// `late` and `attempt`, at the top of a spec or a course. They change scores and no run.
import * as z from 'zod';
import { nearest } from '../../base/text/words.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../base/time.ts';
import { isoTime, timeAdvice } from '../../base/typed-time.ts';
import { isZoneName, zoneNames } from '../../base/zone.ts';
import { rounded } from '../../results/score.ts';
import type { LateCost, LatePolicy } from '../../results/types.ts';
import type { Written } from './key.ts';
import { measure, parsed } from './values.ts';

export const due = parsed({}, timeAdvice, isoTime);
const zone = parsed({}, zoneAdvice, (name) => (isZoneName(name) ? name : undefined));

const cost = parsed(
  { type: ['string', 'number'] },
  'Write the points to take off, such as 2, or a share of up to 100%, such as 10%.',
  (value): LateCost | undefined => {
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
      'The deadline, such as `2026-03-09T23:59`. With no seconds it takes in its whole minute, and a date alone its whole day. Without it, a student is late if the LMS marks them so.',
    ),
    zone: zone.describe(
      'The time zone that your LMS shows, such as `America/New_York`. Days are counted in it, and times with no offset are read in it.',
    ),
    penalty: cost.describe(
      'The points to take off, or a share of what was earned, such as `10%`. It is required, and never takes a total below 0.',
    ),
    per: z
      .preprocess((word) => (typeof word === 'string' ? word.toLowerCase() : word), z.enum(['day', 'hour']))
      .describe(
        'Takes the penalty for each `day` or `hour` begun, so three days at `10%` cost 30%. By default, it is taken once.',
      ),
    max: cost.describe('The most that lateness costs, in points or as a share of what was earned, such as `40%`.'),
    grace: grace.describe(
      'How long after the deadline work still counts as on time, such as `10m`, `2h` or `1d`. Days and hours are counted from its end.',
    ),
  })
  .partial({ due: true, zone: true, per: true, max: true, grace: true })
  .describe('The deadline, and what late work costs.')
  .transform(
    ({ due, zone, penalty, per, max, grace = 0 }): LatePolicy => ({ due, zone, penalty, per, max, graceMs: grace }),
  );

export const attemptSchema = z
  .enum(['latest', 'best'])
  .describe("Which of a student's attempts counts: the `latest` (the default), or the `best` after its late penalty.");

export function writeLate({ due, zone, penalty, per, max, graceMs }: LatePolicy): Written {
  return {
    due,
    zone,
    penalty: writeCost(penalty),
    per,
    max: max && writeCost(max),
    grace: graceMs > 0 ? `${graceMs / 1000}s` : undefined,
  };
}

function writeCost(each: LateCost): number | string {
  return 'points' in each ? each.points : `${rounded(100 * each.share)}%`;
}

function zoneAdvice(name: string): string {
  const cityOf = (each: string) => each.replace(/.*\//, '');
  // An abbreviation is a slip or two away from many a city.
  const city = cityOf(name).length > 3 ? nearest(cityOf(name), zoneNames().map(cityOf)) : undefined;
  const near = zoneNames().find((each) => cityOf(each) === city);
  return near
    ? `Did you mean "${near}"?`
    : 'Name the zone by its region and city, such as America/New_York or Europe/Berlin, so that its summer time is known.';
}
