import type { Item, Layout } from '../download/layout.ts';
import { type GradebookFormat, NUMBER_CELL } from '../gradebook/format.ts';
import type { System } from './system.ts';

const PARTICIPANT = /^\D+?\s*(\d+)$/;

/** Its headers are translated, so it is known by the shape of its first column. */
const gradebook: GradebookFormat = {
  recognises: ({ header, rows }) =>
    header.includes('Identifier') ||
    (header.length >= 5 && rows.length > 0 && rows.every(([first = '']) => PARTICIPANT.test(first))),
  isStudent: (row, sheet) => gradebook.ownId?.(row, sheet) !== '',
  ownId: (row, { header }) => PARTICIPANT.exec(row[Math.max(0, header.indexOf('Identifier'))] ?? '')?.[1] ?? '',
  schoolIds: /mail|^(?:ID number|Username)$/i,
  nameParts: /^Full name$/,
  gradeColumns({ header, rows }) {
    // In any language, the grade stands just before the maximum, which is the last column of one number throughout.
    const isConstant = (index: number) =>
      rows.every((row) => NUMBER_CELL.test(row[index] ?? '') && row[index] === rows[0]?.[index]);
    const named = header.findIndex((cell) => /^Maximum grade$/i.test(cell));
    const maximum = named >= 0 ? named : header.findLastIndex((_, index) => isConstant(index));
    const index = header.includes('Grade') ? header.indexOf('Grade') : maximum - 1;
    return index > 0 ? [{ index, title: header[index] ?? '', maximum: rows[0]?.[maximum] }] : [];
  },
};

export const moodle: System = { title: 'Moodle', ids: 'own', layout, gradebook };

/** `Name_participantId_assignsubmission_file`, as a folder or followed by `_file` */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  return items.map((item) => {
    const [, name, id, file] = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$/s.exec(item.name) ?? [];
    return name ? { students: [{ id: id ?? name, name, late: false }], file: file || undefined } : undefined;
  });
}
