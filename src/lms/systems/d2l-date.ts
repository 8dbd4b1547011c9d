// D2L writes the time of an attempt as the teacher's account shows dates, less the characters that a file's name cannot have.

const LOCALES = ['en', 'fr', 'fr-CA', 'es', 'pt', 'de', 'nl', 'it', 'sv', 'da', 'nb', 'tr', 'cy', 'ar', 'hi'];

/** `2026-03-09-21-04`, or undefined if the text is no date that we can read. `order` is for a month given as a number. */
export function sortableDate(
  text: string,
  order: 'day-first' | 'month-first',
  months: Map<string, number>,
): string | undefined {
  const numbers: string[] = text.match(/\d+/g) ?? [];
  const yearAt = numbers.findIndex((number) => /^20\d\d$/.test(number));
  const named = wordsIn(text).findLast((word) => months.has(word));
  const dateLength = named ? 2 : 3;
  if (yearAt < 0 || yearAt >= dateLength) {
    return undefined;
  }
  const date = numbers.slice(0, dateLength).toSpliced(yearAt, 1).map(Number);
  if (named) {
    date.unshift(months.get(named) ?? 0);
  } else if (yearAt > 0 && order === 'day-first') {
    date.reverse();
  }
  const [month = 0, day = 0] = date;
  const [, hours, minute] = /^(\d\d?) ?(\d\d)(?: ?\d\d)?$/.exec(numbers.slice(dateLength).join(' ')) ?? [];
  if (!minute || month < 1 || month > 12 || day < 1 || day > 31) {
    return undefined;
  }
  const parts = [numbers[yearAt], month, day, hourOfDay(Number(hours), text), minute];
  return parts.map((part) => String(part).padStart(2, '0')).join('-');
}

/** The long and short names of the months, in the languages that D2L speaks → 1 to 12. */
export function monthNames(): Map<string, number> {
  const months = new Map([['sept', 9]]);
  for (const locale of LOCALES) {
    for (const month of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(locale, { month, timeZone: 'UTC' });
      for (let index = 0; index < 12; index++) {
        months.set(wordsIn(format.format(Date.UTC(2000, index))).join(''), index + 1);
      }
    }
  }
  return months;
}

function hourOfDay(hour: number, text: string): number {
  if (/(?<!\p{L})p\.?\s?m(?!\p{L})|下午|午後|오후|\sم$/iu.test(text)) {
    return (hour % 12) + 12;
  }
  return /(?<!\p{L})a\.?\s?m(?!\p{L})|上午|午前|오전|\sص$/iu.test(text) ? hour % 12 : hour;
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
}
