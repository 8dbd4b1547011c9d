import { type Item, type Layout, OWN_FILE } from '../download/layout.ts';
import type { GradebookFormat } from '../gradebook/format.ts';
import type { System } from './system.ts';

const gradebook: GradebookFormat = {
  recognises: ({ header }) => header.includes('End-of-Line Indicator') || header.includes('OrgDefinedId'),
  isStudent: () => true,
  schoolIds: /^(?:OrgDefinedId|Username|Email)$/,
  nameParts: /^(?:Last|First) Name$/,
  gradeColumns: ({ header }) =>
    header.flatMap((cell, index) => {
      const [, title] = /^(.+) Points Grade\b/.exec(cell) ?? [];
      return title ? { index, title, maximum: /MaxPoints:([\d.,]+)/.exec(cell)?.[1] } : [];
    }),
};

export const d2l: System = { title: 'D2L', ids: 'own', layout, gradebook };

/** `userId-assignmentId - Name - Mar 9, 2026 904 PM`, as a folder or followed by ` - file` */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  const pattern =
    /^(\d+)-\d+ - (.+?) - ([a-z]{3})[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)[:_]?(\d\d)\s?([AP])M(?: - (.+))?$/is;
  return items.map((item) => {
    if (item.name === 'index.html') return OWN_FILE;
    const [, id, name, month = '', day, year, hour, minute, half = '', file] = pattern.exec(item.name) ?? [];
    const monthIndex = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ').indexOf(month.toLowerCase());
    if (!id || !name || monthIndex < 0) return undefined;
    const time = Date.UTC(
      Number(year),
      monthIndex,
      Number(day),
      (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0),
      Number(minute),
    );
    return {
      students: [{ id, name, late: false }],
      attempt: new Date(time).toISOString().slice(0, 16).replace(/[T:]/g, '-'),
      file,
    };
  });
}
