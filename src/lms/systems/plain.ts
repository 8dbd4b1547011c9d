import { posix } from 'node:path';
import { twinName } from '../../base/disk/notebook-names.ts';
import type { Item, Layout, LayoutContext } from '../download/layout.ts';
import type { System } from './system.ts';

export const plain: System = { title: 'plain folders', ids: 'school', isNamedByHand: true, layout };

/** A folder, a zip or a single file for each student, named after them. */
async function layout(items: readonly Item[], { required }: LayoutContext): ReturnType<Layout> {
  const isBundle = (item: Item) => item.isFolder || /\.(?:zip|rar|7z|tar|tgz|tar\.\w+)$/i.test(item.name);
  const extensions = required
    .flatMap((name) => [name, twinName(name)])
    .map((name) => posix.extname(name).toLowerCase());
  const couldBeWork = ({ name }: Item) =>
    required.length === 0
      ? !/\.(?:txt|md|csv|pdf|ya?ml|json|html)$/i.test(name)
      : extensions.includes(posix.extname(name.replace(/(\.\w+)\.txt$/i, '$1')).toLowerCase());
  // Among folders, a loose file is more likely the teacher's than a student's.
  const filesCount =
    items.filter((item) => !isBundle(item) && couldBeWork(item)).length >= items.filter((item) => item.isFolder).length;
  return items.map((item) => {
    if (item.name.startsWith('.') || !(isBundle(item) || (filesCount && couldBeWork(item)))) return undefined;
    const id = item.isFolder ? item.name : item.name.replace(/(?:\.tar)?\.[^.]+$/i, '');
    return { students: [{ id, name: id, late: false }] };
  });
}
