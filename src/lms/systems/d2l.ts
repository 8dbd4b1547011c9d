import { groupBy } from '../../base/group-by.ts';
import { parseTime } from '../../base/time.ts';
import { type Item, type Layout, OWN_FILE, type Student } from '../download/layout.ts';
import type { GradebookFormat } from '../gradebook/format.ts';
import { monthNames, sortableDate } from './d2l-date.ts';
import type { System } from './system.ts';

const gradebook: GradebookFormat = {
  recognises: (sheet) => sheet.column(/^(?:End-of-Line Indicator|OrgDefinedId)$/i) >= 0,
  isStudent: () => true,
  schoolIdColumns: (sheet) => sheet.columns(/^(?:OrgDefinedId|Username|Email)$/i),
  idPrefix: /^#/,
  nameColumns: (sheet) => sheet.columns(/^(?:Last|First) Name$/i),
  gradeColumns: ({ header }) =>
    header.flatMap((cell, index) => {
      const [, title] = /^(.+) Points Grade\b/i.exec(cell) ?? [];
      return title ? { index, title, maximum: /MaxPoints:([\d.,]+)/i.exec(cell)?.[1] } : [];
    }),
  overMaximum: 'caps',
};

export const d2l: System = {
  title: 'D2L',
  ids: 'own',
  layout,
  gradebook,
  feedback: {
    placesFor: ({ name }, names) =>
      names.flatMap((each) => /^\d+-\d+/.exec(each) ?? []).map((ids) => ({ path: `${ids} - ${name}/feedback.html` })),
    whyNone: 'the download gives no ids',
    steps: [
      'In the assignment\'s list of submissions, choose "Add Feedback Files".',
      'Do this before you import the grades: the files arrive as drafts, and importing grades publishes them.',
    ],
  },
};

/** `userId-assignmentId - [username - ]Name - date`, as a folder or followed by ` - file` */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  const attempts = items.map(({ name }) => attemptIn(name));
  const known = attempts.filter((attempt) => attempt !== undefined);
  const readings = known.length > 0 ? readingsOf(known.map(({ date }) => date)) : [];
  const byStudent = groupBy(known, ({ student }) => student.id);
  return attempts.map((attempt, index) => {
    if (!attempt) return items[index]?.name === 'index.html' ? OWN_FILE : undefined;
    const { student, date, file } = attempt;
    const dates = [...new Set(byStudent.get(student.id)?.map((each) => each.date))];
    const latest = readings.map((reading) => latestOf(dates, reading));
    const isOrdered = dates.length === 1 || latest.every((each) => each !== undefined && each === latest[0]);
    // Attempts whose order cannot be told are handed over side by side, for the teacher to choose among.
    const place = isOrdered ? { attempt: readings[0]?.get(date), time: timeOf(date, readings) } : { folder: date };
    return { students: [student], file, ...place };
  });
}

function attemptIn(itemName: string) {
  const [, id, rest = ''] = /^(\d+)-\d+ ?- (.+)$/s.exec(itemName) ?? [];
  // The separators are kept, since a name and a file's name may hold them too.
  const pieces = rest.split(/( ?- )/);
  const dateAt = pieces.findIndex((piece, index) => index > 0 && /\d{4}\D+\d|\d\D+\d{4}|\d+\D+\d+\D+\d/.test(piece));
  if (!id || dateAt < 0) {
    return undefined;
  }
  const person = pieces.slice(0, dateAt - 1).join('');
  const file = pieces.slice(dateAt + 2).join('');
  return {
    student: { id, late: false, ...nameAndUsername(person) },
    date: pieces[dateAt] ?? '',
    file: file || undefined,
  };
}

/** A username is one word that is not written as a name is. */
function nameAndUsername(person: string): Pick<Student, 'name' | 'aliases'> {
  const beforeDash = /^(?![A-Z][a-z]+ )([\w.@-]+) - (.+)$/s.exec(person);
  const beforeSpace = /^([a-z][\w.@-]{3,}|[\w.@-]*\d[\w.@-]*) (\p{Lu}\S* .+)$/su.exec(person);
  const [, username, name] = beforeDash ?? beforeSpace ?? [];
  return username && name ? { name, aliases: [username] } : { name: person };
}

/** Each date → its sortable form. `3-9-2026` has two readings, unless another date in the download rules one out. */
function readingsOf(dates: string[]): Map<string, string | undefined>[] {
  const months = monthNames();
  const readings = (['day-first', 'month-first'] as const).map(
    (order) => new Map(dates.map((date) => [date, sortableDate(date, order, months)])),
  );
  const counts = readings.map((reading) => [...reading.values()].filter(Boolean).length);
  return readings.filter((_, index) => counts[index] === Math.max(...counts));
}

function timeOf(date: string, readings: Map<string, string | undefined>[]): string | undefined {
  const [sortable, ...others] = new Set(readings.map((reading) => reading.get(date)));
  const time = sortable?.replace(/-(\d\d)-(\d\d)$/, 'T$1:$2') ?? '';
  return others.length === 0 && parseTime(time) ? time : undefined;
}

function latestOf(dates: string[], reading: Map<string, string | undefined>): string | undefined {
  const sortable = dates.map((date) => reading.get(date));
  return sortable.includes(undefined) ? undefined : dates[sortable.indexOf(sortable.toSorted().at(-1))];
}
