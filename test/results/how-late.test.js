import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/base/time.ts';
import { dayAfter, delayAfter } from '../../src/results/how-late.ts';

// Days on which the clocks change: by an hour or by half, at night or at midnight. India's never do.
const CHANGES = [
  ['America/New_York', '2026-03-08', '2026-11-01'],
  ['Europe/Berlin', '2026-03-29', '2026-10-25'],
  ['Europe/London', '2026-03-29', '2026-10-25'],
  ['America/St_Johns', '2026-03-08', '2026-11-01'],
  ['America/Santiago', '2026-04-05', '2026-09-06'],
  ['America/Havana', '2026-03-08', '2026-11-01'],
  ['Australia/Lord_Howe', '2026-04-05', '2026-10-04'],
  ['Pacific/Chatham', '2026-04-05', '2026-09-27'],
  ['Asia/Kolkata', '2026-03-08'],
].flatMap(([zone, ...days]) =>
  days.map((day) => {
    const format = new Intl.DateTimeFormat('sv', { timeZone: zone, dateStyle: 'short', timeStyle: 'medium' });
    return { zone, dayMs: Date.parse(day), clockAt: (ms) => format.format(ms).replace(' ', 'T') };
  }),
);

/** Work that comes within two hours of a midnight near a change, and a deadline at the end of a day near it. */
const anyWork = fc
  .tuple(fc.constantFrom(...CHANGES), fc.nat(4), fc.nat(6), fc.integer({ min: -7200, max: 7200 }))
  .map(([{ zone, dayMs, clockAt }, dueDay, day, seconds]) => {
    const offsetAt = (ms) => Date.parse(`${clockAt(ms)}Z`) - ms;
    const midnightMs = dayMs + (day - 3) * DAY_MS;
    const atMs = midnightMs - offsetAt(midnightMs) + seconds * 1000;
    const date = new Date(dayMs + (dueDay - 3) * DAY_MS).toISOString().slice(0, 10);
    // The last of its minutes that the clocks show, found by walking.
    let dueMs = Date.parse(date) + 2 * DAY_MS - MINUTE_MS;
    while (clockAt(dueMs).slice(0, 10) > date) dueMs -= HOUR_MS / 4;
    const offset = (offsetAt(dueMs) < 0 ? '-' : '+') + new Date(Math.abs(offsetAt(dueMs))).toISOString().slice(11, 16);
    const days = Math.max(0, (Date.parse(clockAt(atMs).slice(0, 10)) - Date.parse(date)) / DAY_MS);
    const hours = Math.max(0, Math.ceil((atMs - dueMs - 59_000) / HOUR_MS));
    const times = { utc: new Date(atMs).toISOString(), local: clockAt(atMs) };
    return { zone, due: `${date}T23:59`, offset, ...times, periods: { day: days, hour: hours } };
  });
const anyPer = fc.constantFrom('day', 'hour');
const always = (...parts) => fc.assert(fc.property(...parts), { seed: 24, numRuns: 200 });

test('in a named zone, the days are those of its calendar and the hours those that have passed', () => {
  always(anyWork, anyPer, ({ zone, due, offset, utc, local, periods }, per) => {
    for (const written of [due, due + offset]) {
      const policy = { due: written, zone, per, graceMs: 0 };
      expect(delayAfter(written, utc, policy)).toMatchObject({ least: periods[per], most: periods[per] });
      const { least, most } = delayAfter(written, local, policy);
      expect([least, most]).toContain(periods[per]);
    }
  });
});

test('with no zone named, the right count is always among those that it may be', () => {
  always(anyWork, anyPer, fc.boolean(), fc.boolean(), (work, per, hasOffset, isLocal) => {
    const due = work.due + (hasOffset ? work.offset : '');
    const { least, most } = delayAfter(due, isLocal ? work.local : work.utc, { due, per, graceMs: 0 });
    expect(least).toBeLessThanOrEqual(work.periods[per]);
    expect(most).toBeGreaterThanOrEqual(work.periods[per]);
  });
});

test.each([
  ['2026-10-31', undefined, '2026-11-01'],
  ['2026-10-31T23:59-04:00', undefined, '2026-11-01T23:59'],
  ['2026-11-01T03:59Z', undefined, '2026-11-02T03:59Z'],
  ['2026-11-01T03:59Z', 'America/New_York', '2026-11-01T23:59'],
  ['2026-10-31 23:59:00 -04:00', 'America/New_York', '2026-11-01T23:59:00'],
])('a day after %s, in the zone %s, is %s', (due, zone, next) => {
  expect(dayAfter(due, { due, zone })).toBe(next);
});
