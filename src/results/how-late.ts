// How far past a deadline work came. Where the class's zone is not named, that is worked out in every zone that it could
// be, and is certain only if they agree.

import { once } from '../base/once.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, parseDeadline, parseTime, SECOND_MS, type Time } from '../base/time.ts';
import { instantsOf, namedZone, type Zone, zoneNames } from '../base/zone.ts';
import type { LatePolicy } from './types.ts';

export interface Delay {
  /** The fewest and the most times that the penalty may be due. */
  least: number;
  most: number;
  /** Undefined if it may be on time, or is not known to within an hour. */
  minutes?: number | undefined;
}

const PERIOD_MS = { day: DAY_MS, hour: HOUR_MS };
// The furthest that one clock on earth is ahead of another.
const ZONES_SPAN_MS = 26 * HOUR_MS;

export function delayAfter(due: string, submittedAt: string, policy: LatePolicy): Delay | undefined {
  const deadline = parseDeadline(due);
  const handedIn = parseTime(submittedAt);
  if (!deadline || !handedIn) return undefined;
  if (handedIn.clockMs + ZONES_SPAN_MS <= deadline.clockMs) return { least: 0, most: 0 };
  const readings = zonesFor(due, deadline, handedIn, policy).flatMap((zone) => {
    const dueMs = Math.max(...instantsOf(deadline, zone));
    // Days are counted on the zone's clocks, so one may last 23 or 25 hours.
    const clockMs = deadline.offsetMs === undefined ? deadline.clockMs : dueMs + zone(dueMs);
    const daysOn = (days: number) =>
      days === 0 ? dueMs : Math.max(...instantsOf({ clockMs: clockMs + days * DAY_MS, offsetMs: undefined }, zone));
    return instantsOf(handedIn, zone).map((atMs) => readingOf(atMs, daysOn, policy));
  });
  return delayOf(readings);
}

/** For an LMS that says only roughly how long after its own deadline work came. Its deadlines have no seconds. */
export function delayWithin(bounds: readonly number[], policy: LatePolicy): Delay {
  const lastSecondMs = MINUTE_MS - SECOND_MS;
  const delay = delayOf(bounds.map((atMs) => readingOf(atMs, (days) => lastSecondMs + days * DAY_MS, policy)));
  return { ...delay, minutes: delay.minutes && Math.floor(Math.min(...bounds) / MINUTE_MS) };
}

/** The same time of the next day, on the class's clocks. So an offset goes where it is theirs, since it may change. */
export function dayAfter(due: string, policy: LatePolicy): string {
  const [, date = '', clock = '', offset = ''] = /^(.{10})([T ][\d:.]+)? ?(.*)$/i.exec(due) ?? [];
  const { clockMs = 0, offsetMs } = parseTime(due) ?? {};
  if (policy.zone && offsetMs !== undefined) {
    const local = new Date(clockMs - offsetMs + namedZone(policy.zone)(clockMs - offsetMs) + DAY_MS);
    return local.toISOString().slice(0, /:.*:/.test(clock) ? 19 : 16);
  }
  const isTheirs = offsetMs !== 0 && offsetMs === parseTime(policy.due ?? '')?.offsetMs;
  return new Date(Date.parse(date) + DAY_MS).toISOString().slice(0, 10) + clock + (isTheirs ? '' : offset);
}

/** `daysOn` gives the instant that is so many days after the deadline. */
function readingOf(atMs: number, daysOn: (days: number) => number, { per, graceMs }: LatePolicy) {
  const lateMs = atMs - daysOn(0);
  const endOf = (days: number) => daysOn(Math.floor(graceMs / DAY_MS) + days) + (graceMs % DAY_MS);
  const beyondGraceMs = atMs - endOf(0);
  if (beyondGraceMs <= 0) return { lateMs, periods: 0 };
  if (!per) return { lateMs, periods: 1 };
  const about = Math.ceil(beyondGraceMs / PERIOD_MS[per]);
  const periods = per === 'day' ? [about - 1, about].find((days) => atMs <= endOf(days)) : about;
  return { lateMs, periods: periods ?? about + 1 };
}

function delayOf(readings: readonly { lateMs: number; periods: number }[]): Delay {
  const counts = readings.map(({ periods }) => periods);
  const least = Math.min(...counts);
  const lateMs = readings[counts.indexOf(least)]?.lateMs ?? 0;
  const isKnown = least > 0 && readings.every((each) => Math.abs(each.lateMs - lateMs) <= HOUR_MS);
  return { least, most: Math.max(...counts), minutes: isKnown ? Math.ceil(lateMs / MINUTE_MS) : undefined };
}

function zonesFor(due: string, deadline: Time, handedIn: Time, policy: LatePolicy): Zone[] {
  if (policy.zone) return [namedZone(policy.zone)];
  const withOffset = [policy.due ?? '', due].find((each) => parseTime(each)?.offsetMs !== undefined);
  const countsHours = policy.per === 'hour' || policy.graceMs % DAY_MS >= HOUR_MS;
  // Two times on one clock, and whole days of it, are the same anywhere.
  if (deadline.offsetMs === undefined && handedIn.offsetMs === undefined && !countsHours) return [() => 0];
  return zonesWith(withOffset ?? '');
}

/** Those whose clocks show that time with its offset. People everywhere write UTC, or -12:00 for "anywhere on earth". */
const zonesWith = once((time: string): Zone[] => {
  const { clockMs = 0, offsetMs = 0 } = parseTime(time) ?? {};
  const all = zoneNames().map(namedZone);
  const alike = offsetMs === 0 ? [] : all.filter((zone) => zone(clockMs - offsetMs) === offsetMs);
  return [() => offsetMs, ...(alike.length > 0 ? alike : all)];
});
