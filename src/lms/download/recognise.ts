import { isNameFor } from '../submission/locate.ts';
import { LAYOUT_NAMES, type LayoutName, SYSTEMS, systemOf } from '../systems/index.ts';
import type { Entry } from './entry.ts';
import type { Item, LayoutContext } from './layout.ts';

/** Finds the layout, looking inside any folders that only wrap the class. Those are `wrapper`, which ends in `/`. */
export async function recognise(entries: Entry[], chosen: LayoutName | undefined, context: LayoutContext) {
  let wrapper = '';
  let items = itemsOf(entries);
  let unassigned: string[] = [];
  const nameOf = ({ name, isFolder }: Item) => wrapper + name + (isFolder ? '/' : '');
  for (;;) {
    const lms = await recogniseLms(items, chosen, context);
    const [only, ...others] = lms ? [] : await plainStudents(items, context);
    if (!only?.isFolder || others.length > 0 || !(await wrapsClass(only, chosen, context))) {
      const layout = lms?.layout ?? chosen ?? 'plain';
      const claims = lms?.claims ?? (await SYSTEMS[layout].layout(items, context));
      const read = (await systemOf(layout).readWork?.(items, claims, context)) ?? claims;
      unassigned = unassigned.concat(items.filter((_, index) => !read[index]).map(nameOf));
      return { layout, items, claims: read, wrapper, unassigned };
    }
    unassigned = unassigned.concat(items.filter((item) => item !== only).map(nameOf));
    wrapper = nameOf(only);
    items = itemsOf(only.entries);
  }
}

async function recogniseLms(items: Item[], chosen: LayoutName | undefined, context: LayoutContext) {
  const isRequired = (file: string) => context.required.some((name) => isNameFor(name, file));
  for (const layout of chosen ? [chosen] : LAYOUT_NAMES) {
    const system = SYSTEMS[layout];
    if (system === SYSTEMS.plain) continue;
    const claims = await system.layout(items, context);
    const count = claims.filter((claim) => claim?.students.length).length;
    const isLikely = system.recognises?.(items, claims, isRequired) ?? 4 * count >= items.length;
    if (count > 0 && (chosen || isLikely)) return { layout, claims };
  }
  return undefined;
}

async function plainStudents(items: Item[], context: LayoutContext): Promise<Item[]> {
  const claims = await SYSTEMS.plain.layout(items, context);
  return items.filter((_, index) => claims[index]);
}

/** A lone folder is either the whole class or its only student. */
async function wrapsClass(folder: Item, chosen: LayoutName | undefined, context: LayoutContext): Promise<boolean> {
  const items = itemsOf(folder.entries);
  if (await recogniseLms(items, chosen, context)) return true;
  if (items.some((item) => context.required.some((name) => isNameFor(name.split('/')[0] ?? '', item.name)))) {
    return false;
  }
  const [first, ...others] = await plainStudents(items, context);
  return others.length > 0 || (first?.isFolder === true && (await wrapsClass(first, chosen, context)));
}

function itemsOf(entries: readonly Entry[]): Item[] {
  const items = new Map<string, Item>();
  for (const entry of entries) {
    const [top = '', ...rest] = entry.name.split('/');
    const isFolder = rest.length > 0 || entry.kind === 'folder';
    const key = top + (isFolder ? '/' : '');
    const item = items.get(key) ?? { name: top, isFolder, entries: [] };
    items.set(key, item);
    if (rest.length === 0) item.path = entry.path;
    if (!isFolder || rest.length > 0) item.entries.push(isFolder ? { ...entry, name: rest.join('/') } : entry);
  }
  return [...items.values()];
}
