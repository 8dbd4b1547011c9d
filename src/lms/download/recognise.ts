import { isNameFor } from '../submission/locate.ts';
import { LAYOUT_NAMES, type LayoutName, SYSTEMS } from '../systems/index.ts';
import { below, type Entry } from './entry.ts';
import type { Item, LayoutContext } from './layout.ts';

/** Finds the layout, looking inside any folder that only wraps the class. */
export async function recognise(all: Entry[], chosen: LayoutName | undefined, context: LayoutContext) {
  const beside: string[] = [];
  let entries = all;
  let wrapperName = '';
  for (;;) {
    const items = itemsOf(entries);
    const prefix = wrapperName;
    const wrapper = {
      name: prefix,
      beside,
      unassigned: (item: Item) => prefix + item.name + (item.isFolder ? '/' : ''),
    };
    const lms = await recogniseLms(items, chosen, context);
    if (lms) return { items, wrapper, ...lms };

    const claims = await SYSTEMS.plain.layout(items, context);
    const [only, ...others] = items.filter((_, index) => claims[index]);
    if (!only?.isFolder || others.length > 0 || !(await wrapsClass(only, chosen, context))) {
      const layout = chosen ?? 'plain';
      return {
        items,
        wrapper,
        layout,
        claims: layout === 'plain' ? claims : await SYSTEMS[layout].layout(items, context),
      };
    }
    beside.push(...items.filter((item) => item !== only).map(wrapper.unassigned));
    entries = below(only.name, entries);
    wrapperName += `${only.name}/`;
  }
}

async function recogniseLms(items: Item[], chosen: LayoutName | undefined, context: LayoutContext) {
  for (const layout of LAYOUT_NAMES) {
    if (layout === 'plain' || (chosen && chosen !== layout)) continue;
    const claims = await SYSTEMS[layout].layout(items, context);
    const count = claims.filter((claim) => claim?.students.length).length;
    const loose = layout === 'canvas' && !chosen;
    const files = claims.filter((claim, index) => claim && !items[index]?.isFolder).length;
    // Names like lab_2_4821_ann.py fit it too, and would make a whole class one student with no work.
    const isOnePerson = items.length > 1 && new Set(claims.flatMap((claim) => claim?.students[0]?.id ?? [])).size === 1;
    if (
      loose &&
      isOnePerson &&
      !claims.some((claim) => context.required.some((name) => isNameFor(name, claim?.file ?? '')))
    ) {
      continue;
    }
    if (loose ? files > 0 && 2 * files >= items.length : count > 0 && (chosen || 4 * count >= items.length)) {
      return { layout, claims };
    }
  }
  return undefined;
}

/** A lone folder is either the whole class or its only student. */
async function wrapsClass(folder: Item, chosen: LayoutName | undefined, context: LayoutContext): Promise<boolean> {
  const items = itemsOf(folder.entries);
  if (await recogniseLms(items, chosen, context)) return true;
  if (items.some((item) => context.required.some((name) => isNameFor(name.split('/')[0] ?? '', item.name)))) {
    return false;
  }
  const claims = await SYSTEMS.plain.layout(items, context);
  const students = items.filter((_, index) => claims[index]);
  const [first] = students;
  return students.length > 1 || (first?.isFolder === true && (await wrapsClass(first, chosen, context)));
}

function itemsOf(entries: readonly Entry[]): Item[] {
  const items = new Map<string, Item>();
  for (const entry of entries) {
    const [top = '', ...rest] = entry.name.split('/');
    const isFolder = rest.length > 0 || entry.kind === 'folder';
    const key = top + (isFolder ? '/' : '');
    const item = items.get(key) ?? { name: top, isFolder, entries: [] };
    items.set(key, item);
    if (!isFolder || rest.length > 0) item.entries.push(isFolder ? { ...entry, name: rest.join('/') } : entry);
  }
  return [...items.values()];
}
