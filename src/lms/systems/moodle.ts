import type { Item, Layout } from '../download/layout.ts';
import { worksheet } from './moodle-worksheet.ts';
import type { System } from './system.ts';

export const moodle: System = { title: 'Moodle', ids: 'own', layout, gradebook: worksheet };

/** `Name_number_assignsubmission_file`, as a folder or followed by `_file`. Only the worksheet tells a group from a person. */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  return items.map((item) => {
    const [, name, id, file] = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$/s.exec(item.name) ?? [];
    return name ? { students: [{ id: id ?? name, name, late: false }], file: file || undefined } : undefined;
  });
}
