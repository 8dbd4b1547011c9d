// A date and time as a person, a spreadsheet or Moodle writes it:
//   [weekday] date [time [am | pm] [offset]]
// The date has its whole year, and a month's number or English name. The time has a colon, or else `am` or `pm`.

import { parseTime } from './time.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const CLOCK =
  /(?:,? (?:at )?|t)(\d\d?)(?::(\d\d)(:\d\d)?(?:\.\d+)?|(?= ?[ap]))(?: ?([ap])\.?m\.?)? ?(z|utc|[+-][\d:]+)?$/;

/** As ISO 8601. Undefined if the text is no time, or could be either of two. */
export function isoTime(text: string): string | undefined {
  const [only, other] = readingsOf(text);
  return other === undefined ? only : undefined;
}

/** What to write in place of a text that `isoTime` declines. */
export function timeAdvice(text: string): string {
  const [one, other] = readingsOf(text);
  return other === undefined
    ? 'Write a date with its year, and perhaps a time, such as 2026-03-11T23:59 or 11 Mar 2026 23:59.'
    : `It could be either of two days. Write ${one} or ${other}.`;
}

function readingsOf(text: string): string[] {
  if (parseTime(text)) return [text];
  const plain = text.trim().toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
  const clock = CLOCK.exec(plain);
  const times = datesIn(plain.slice(0, clock?.index)).map((date) => date + (clock ? isoClock(clock) : ''));
  return [...new Set(times)].filter((time) => parseTime(time));
}

function datesIn(text: string): string[] {
  const parts = text.replace(/(?<=\d)(?:st|nd|rd|th)\b/, '').split(/[ ,./-]+/);
  const [first = '', second = '', third = '', ...more] = parts.filter(Boolean);
  const orders = /^\d{4}$/.test(first)
    ? [[first, second, third]]
    : [
        [third, first, second],
        [third, second, first],
      ];
  return (more.length > 0 ? [] : orders).map(([year, month = '', day = '']) => {
    const number = month.length >= 3 ? MONTHS.findIndex((name) => name.startsWith(month)) + 1 : month;
    return `${year}-${twoDigits(number)}-${twoDigits(day)}`;
  });
}

function isoClock([, hours, minute = '00', second = '', half, zone = '']: RegExpExecArray): string {
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  return `T${twoDigits(hour)}:${minute}${second}${zone.replace(/z|utc/, 'Z')}`;
}

function twoDigits(number: number | string): string {
  return String(number).padStart(2, '0');
}
