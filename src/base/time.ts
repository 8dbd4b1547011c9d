// Deadlines and times of submission. They are kept as ISO 8601 writes them, and `isoTime` reads what people type.

export interface Time {
  /** What the clock on the wall showed, counted as if it were in UTC. */
  clockMs: number;
  /** How far that clock is ahead of UTC, if the text says. */
  offsetMs: number | undefined;
}

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(Z|UTC|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?)?)?$/i;

/** A date alone is the last second of that day. `unsaidSecond` stands for seconds that are not given. */
export function parseTime(text: string, unsaidSecond = '00'): Time | undefined {
  const [, date, hour, minute, second = unsaidSecond, zone] = TIME.exec(text) ?? [];
  const clock = hour ? `${date}T${hour.padStart(2, '0')}:${minute}:${second}` : `${date}T23:59:59`;
  const clockMs = Date.parse(`${clock}Z`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(clockMs) || new Date(clockMs).getUTCDate() !== Number(date?.slice(-2))) return undefined;
  return { clockMs, offsetMs: zone === undefined ? undefined : offsetOf(zone) };
}

/** The last second that is on time. A deadline with no seconds takes in its whole minute. */
export function parseDeadline(text: string): Time | undefined {
  return parseTime(text, '59');
}

export function offsetOf(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):?(\d\d)?$/.exec(zone) ?? [];
  const offsetMs = Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS;
  return sign === '-' ? -offsetMs : offsetMs;
}
