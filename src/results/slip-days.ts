// A course gives each student some days of lateness for free. They are spent in the order of the deadlines. Pure.

import type { DayRange, SlipDays } from './types.ts';

/** `late` is by how many days the work may have been late. Where anything is in doubt, the student has the benefit of it. */
export function spend(available: DayRange, late: DayRange): SlipDays {
  const spent = Math.min(available.most, late.least);
  return { spent, left: available.most - spent, leastLeft: Math.max(0, available.least - late.most) };
}
