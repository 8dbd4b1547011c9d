// Time zones, from the platform's own data.

import { attempt } from './attempt.ts';
import { once } from './once.ts';
import { DAY_MS, offsetOf, type Time } from './time.ts';

/** How far its clocks are ahead of UTC at an instant. */
export type Zone = (instantMs: number) => number;

export const zoneNames = once(() => Intl.supportedValuesOf('timeZone'));

/** Abbreviations are declined: to the platform, EST has no summer time, and BST is in Bangladesh. */
export function isZoneName(name: string): boolean {
  return /^(?:UTC$|[a-z]+\/|[a-z]{5,}$)/i.test(name) && attempt(() => namedZone(name)) !== undefined;
}

export const namedZone = once((timeZone: string): Zone => {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  const exactly: Zone = (instantMs) => offsetOf(/GMT([+-]\d\d:\d\d)/.exec(format.format(instantMs))?.[1] ?? 'Z');
  // Asking is slow, and on most days the clocks do not change.
  const atStartOf = once((day: number) => exactly(day * DAY_MS));
  return (instantMs) => {
    const day = Math.floor(instantMs / DAY_MS);
    return atStartOf(day) === atStartOf(day + 1) ? atStartOf(day) : exactly(instantMs);
  };
});

/**
 * When it was that time, earliest first. The hour that is repeated as clocks go back gives two instants. One that is
 * skipped is read as on a clock that nobody put forward.
 */
export function instantsOf({ clockMs, offsetMs }: Time, zone: Zone): number[] {
  if (offsetMs !== undefined) return [clockMs - offsetMs];
  const before = clockMs - zone(clockMs - DAY_MS);
  const after = clockMs - zone(clockMs + DAY_MS);
  const real = [...new Set([before, after])].filter((instantMs) => instantMs + zone(instantMs) === clockMs);
  return real.length > 0 ? real : [before];
}
