// A download, zipped or unpacked → one submission a student, and a list of what is nobody's.
import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { displayPath, readText } from '../base/files.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { below, DOWNLOAD_LIMITS, type Entry } from './entry.ts';
import { listFolder } from './folder.ts';
import type { Claim, Item, LayoutContext, Student } from './layout.ts';
import { LAYOUTS, type LayoutName } from './layouts.ts';
import { isNameFor } from './locate.ts';
import { openZip } from './zip.ts';

export interface Submission extends Student {
  /** The latest attempt. */
  entries: Entry[];
  /** Earlier attempts, each in a folder named after it. */
  earlier: Entry[];
  /** `file`: one file, named after the student. `canvas`: the LMS may have numbered any file's name. */
  naming: 'own' | 'file' | 'canvas';
  /** Set where it lies on disk by itself, and so can be given to `nim test --submission`. */
  path?: string | undefined;
}

export interface Download {
  layout: LayoutName;
  submissions: Submission[];
  /** The names of what belongs to no student. */
  unassigned: string[];
  close(): void;
}

export interface DownloadOptions {
  layout?: LayoutName | undefined;
  required: readonly string[];
  /** Real paths to pass over, such as the output folder. */
  skipped: readonly string[];
  spare(): string;
}

const MAX_METADATA_BYTES = 256 * 2 ** 20;

export async function openDownload(path: string, options: DownloadOptions): Promise<Download> {
  const { entries, close, isZip } = await list(path, options.skipped);
  const context: LayoutContext = {
    required: options.required,
    readText: async ({ entries: [entry] }) =>
      entry?.kind === 'file' ? readText(await entry.save(options.spare), MAX_METADATA_BYTES) : '',
  };
  try {
    const { items, claims, layout, wrapper } = await recognise(entries, options.layout, context);
    const unassigned = items.filter((_, index) => !claims[index]).map((item) => wrapper.unassigned(item));
    const submissions = gather(items, claims, layout, isZip ? undefined : join(path, wrapper.name));
    return { layout, submissions, unassigned: [...wrapper.beside, ...unassigned], close };
  } catch (cause) {
    close();
    throw new UserError(`Cannot read ${displayPath(path)}: ${causeOf(cause)}. Download it again.`, { cause });
  }
}

/** One student's file, zip or folder. */
export function openSubmission(path: string): Submission {
  try {
    const stats = statSync(path);
    const id = basename(resolve(path));
    const entries: Entry[] = stats.isDirectory()
      ? listFolder(path)
      : [{ name: id, kind: 'file', bytes: stats.size, save: async () => path }];
    return { id, name: id, late: false, entries, earlier: [], naming: stats.isDirectory() ? 'own' : 'file', path };
  } catch (cause) {
    throw new UserError(
      `Cannot read ${displayPath(path)}: ${causeOf(cause)}. Name the file or folder that holds the work.`,
      { cause },
    );
  }
}

async function list(path: string, skipped: readonly string[]) {
  try {
    if (statSync(path).isDirectory()) return { entries: listFolder(path, skipped), close: () => {}, isZip: false };
    return { ...(await openZip(path, DOWNLOAD_LIMITS)), isZip: true };
  } catch (cause) {
    throw new UserError(
      `Cannot read ${displayPath(path)}: ${causeOf(cause)}. Name the zip as the LMS gave it, or a folder of submissions.`,
      { cause },
    );
  }
}

/** Finds the layout, looking inside any folder that only wraps the class. */
async function recognise(all: Entry[], chosen: LayoutName | undefined, context: LayoutContext) {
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

    const claims = await LAYOUTS.plain(items, context);
    const [only, ...others] = items.filter((_, index) => claims[index]);
    if (!only?.isFolder || others.length > 0 || !(await wrapsClass(only, chosen, context))) {
      const layout = chosen ?? 'plain';
      return { items, wrapper, layout, claims: layout === 'plain' ? claims : await LAYOUTS[layout](items, context) };
    }
    beside.push(...items.filter((item) => item !== only).map(wrapper.unassigned));
    entries = below(only.name, entries);
    wrapperName += `${only.name}/`;
  }
}

async function recogniseLms(items: Item[], chosen: LayoutName | undefined, context: LayoutContext) {
  // Canvas's pattern is the loosest, so it comes last.
  for (const layout of ['gradescope', 'moodle', 'blackboard', 'd2l', 'canvas'] as const) {
    if (chosen && chosen !== layout) continue;
    const claims = await LAYOUTS[layout](items, context);
    const count = claims.filter((claim) => claim?.students.length).length;
    const loose = layout === 'canvas' && !chosen;
    const files = claims.filter((claim, index) => claim && !items[index]?.isFolder).length;
    // Names like lab_2_4821_ann.py fit it too, and would make a whole class one student with no work.
    const isOnePerson = items.length > 1 && new Set(claims.flatMap((claim) => claim?.students[0]?.id ?? [])).size === 1;
    if (
      loose &&
      isOnePerson &&
      !claims.some((claim) => context.required.some((name) => isNameFor(name, claim?.file ?? '')))
    )
      continue;
    if (loose ? files > 0 && 2 * files >= items.length : count > 0 && (chosen || 4 * count >= items.length))
      return { layout, claims };
  }
  return undefined;
}

/** A lone folder is either the whole class or its only student. */
async function wrapsClass(folder: Item, chosen: LayoutName | undefined, context: LayoutContext): Promise<boolean> {
  const items = itemsOf(folder.entries);
  if (await recogniseLms(items, chosen, context)) return true;
  if (items.some((item) => context.required.some((name) => isNameFor(name.split('/')[0] ?? '', item.name))))
    return false;
  const claims = await LAYOUTS.plain(items, context);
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

function gather(
  items: Item[],
  claims: (Claim | undefined)[],
  layout: LayoutName,
  folder: string | undefined,
): Submission[] {
  const byId = new Map<string, { student: Student; parts: { item: Item; claim: Claim }[] }>();
  for (const [index, item] of items.entries()) {
    const claim = claims[index];
    if (!claim) continue;
    for (const student of claim.students) {
      const gathered = byId.get(student.id) ?? { student, parts: [] };
      gathered.student = { ...gathered.student, late: gathered.student.late || student.late };
      gathered.parts.push({ item, claim });
      byId.set(student.id, gathered);
    }
  }
  const order = new Intl.Collator('en', { numeric: true });
  return [...byId.values()]
    .map(({ student, parts }): Submission => {
      const latest = parts
        .map(({ claim }) => claim.attempt ?? '')
        .sort()
        .at(-1);
      const entriesOf = ({ item, claim }: (typeof parts)[number], prefix: string) =>
        claim.file === null
          ? []
          : item.entries.map((entry) => ({
              ...entry,
              name: prefix + (item.isFolder ? entry.name : (claim.file ?? entry.name)),
            }));
      const isLatest = ({ claim }: (typeof parts)[number]) => (claim.attempt ?? '') === latest;
      const alone = parts.length === 1 ? parts[0]?.item : undefined;
      return {
        ...student,
        entries: parts.filter(isLatest).flatMap((part) => entriesOf(part, '')),
        earlier: parts
          .filter((part) => !isLatest(part))
          .flatMap((part) => entriesOf(part, `attempt-${part.claim.attempt}/`)),
        naming: layout === 'canvas' ? 'canvas' : layout === 'plain' && alone && !alone.isFolder ? 'file' : 'own',
        path: folder && alone && (alone.isFolder || layout === 'plain') ? join(folder, alone.name) : undefined,
      };
    })
    .sort((a, b) => order.compare(a.name, b.name) || order.compare(a.id, b.id));
}
