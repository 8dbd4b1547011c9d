import type { Layout } from '../download/layout.ts';
import type { GradebookFormat } from '../gradebook/format.ts';
import type { System } from './system.ts';

const gradebook: GradebookFormat = {
  recognises: ({ header }) => header.includes('Username') && header.some((cell) => /\|\d+$/.test(cell)),
  isStudent: () => true,
  schoolIds: /^(?:Username|Student ID)$/,
  nameParts: /^(?:Last|First) Name$/,
  gradeColumns: ({ header }) =>
    header.flatMap((cell, index) => {
      const [, title, points = ''] = /^(.+?) *(\[[^[]*\])? *\|\d+$/.exec(cell) ?? [];
      // "up to" marks a column that Blackboard calculates.
      return title && !points.includes('up to') ? { index, title, maximum: /\d[\d.,]*/.exec(points)?.[0] } : [];
    }),
};

export const blackboard: System = { title: 'Blackboard', ids: 'school', layout, gradebook };

/** `Title_username_attempt_timestamp_file`, and a receipt that ends `timestamp.txt` */
async function layout(...[items, { readText }]: Parameters<Layout>): ReturnType<Layout> {
  const parts = items.map(({ name }) => /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s.exec(name));
  const heads = [...new Set(parts.flatMap((part) => part?.[1] ?? []))];
  // Titles and usernames may both hold underscores. The receipt says which is which; else all heads share the title.
  let title = heads[0]?.slice(0, heads[0].lastIndexOf('_') + 1) ?? '';
  while (!heads.every((head) => head.startsWith(title))) {
    title = title.slice(0, title.slice(0, -1).lastIndexOf('_') + 1);
  }
  const receipts = new Map<string, { id: string; name: string }>();
  for (const [index, item] of items.entries()) {
    const [, head, , file] = parts[index] ?? [];
    if (!head || file || item.isFolder) continue;
    const [, name, id] = /^[^:\n]{1,20}: *(.+) \(([^()\n]+)\)\s*$/m.exec(await readText(item)) ?? [];
    if (name && id && head.endsWith(`_${id}`)) receipts.set(head, { id, name });
  }
  return parts.map((part) => {
    const [, head, attempt, file = null] = part ?? [];
    if (!head) return undefined;
    const id = head.slice(title ? title.length : head.lastIndexOf('_') + 1);
    return { students: [{ ...(receipts.get(head) ?? { id, name: id }), late: false }], attempt, file };
  });
}
