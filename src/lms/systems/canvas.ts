import type { Item, Layout } from '../download/layout.ts';
import { type GradebookFormat, NUMBER_CELL } from '../gradebook/format.ts';
import type { System } from './system.ts';

const gradebook: GradebookFormat = {
  recognises: ({ header }) => header.includes('ID') && header.includes('Section'),
  isStudent: (row, { header }) => /^\d/.test(row[header.indexOf('ID')] ?? ''),
  ownId: (row, { header }) => row[header.indexOf('ID')] ?? '',
  schoolIds: /^(?:SIS User ID|SIS Login ID|Integration ID)$/,
  nameParts: /^(?:Student|LastName|FirstName)$/,
  gradeColumns({ header, rows }) {
    const possible = rows
      .slice(0, 3)
      .find((row) => !row[header.indexOf('ID')] && row.some((cell) => NUMBER_CELL.test(cell)));
    return header.flatMap((cell, index) => {
      const isTotal =
        /(?:Current|Final) (?:Score|Points|Grade)$|^Override |^Notes$/.test(cell) ||
        possible?.[index] === '(read only)';
      return index <= header.indexOf('Section') || cell === '' || isTotal
        ? []
        : { index, title: cell.replace(/ \(\d+\)$/, ''), maximum: possible?.[index] };
    });
  },
  excused: 'EX',
};

export const canvas: System = { title: 'Canvas', ids: 'own', layout, gradebook };

/** `name[_LATE]_userId_attachmentId_file` */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  // A name may end in digits and a file's may begin with them, so one item can be read in several ways.
  const readings = items.map(({ name }) =>
    [...name.matchAll(/_(?=(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)/gs)]
      .map(({ index, 1: id = '', 2: attachment = '', 3: file, 4: page }) => ({
        head: name.slice(0, index),
        id,
        attachment,
        file: file ?? page,
      }))
      .filter(({ head }) => /^[\p{L}\p{M}\p{N}_-]*$/u.test(head)),
  );
  const median = (lengths: number[]) => lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 0;
  const clear = readings.filter((each) => each.length === 1).flat();
  const idLength = median(clear.map(({ id }) => id.length));
  const attachmentLength = median(clear.map(({ attachment }) => attachment.length));
  const oddness = ({ id, attachment }: { id: string; attachment: string }) =>
    clear.length === 0 ? 0 : Math.abs(id.length - idLength) + Math.abs(attachment.length - attachmentLength);

  return items.map((item, index) => {
    const [, lateAnonymous, anonymous, anonymousFile] =
      /^(LATE_)?anon_([a-z\d]+)_(?:\d+_)?(.+)$/is.exec(item.name) ?? [];
    if (anonymous) {
      return { students: [{ id: anonymous, name: `anon_${anonymous}`, late: !!lateAnonymous }], file: anonymousFile };
    }
    const reading = readings[index]?.toSorted((a, b) => oddness(a) - oddness(b))[0];
    if (!reading) return undefined;
    const name = reading.head.replace(/_(?:LATE|late)$/, '');
    return {
      students: [{ id: reading.id, name: name || reading.id, late: name !== reading.head }],
      file: reading.file,
    };
  });
}
