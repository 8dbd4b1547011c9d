// Finds the files that a spec requires among those handed in, undoing what LMSs and students do to their names.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { NamedFile } from '../../base/disk/files.ts';
import { isGlob } from '../../base/disk/globs.ts';
import { isNotebookName, scriptName, twinName } from '../../base/disk/notebook-names.ts';
import { groupBy } from '../../base/group-by.ts';
import { isSource } from '../../languages/uses.ts';
import type { FileNotice } from '../../notices/about-files.ts';
import type { Notice } from '../../notices/notice.ts';
import { below } from '../download/entry.ts';
import { SYSTEMS } from '../systems/index.ts';

export type Located =
  /** `absent` are the required files that are not there, though others are. */
  | { kind: 'found'; files: NamedFile[]; notices: FileNotice[]; absent: string[] }
  | { kind: 'missing'; wanted: string }
  | { kind: 'ambiguous'; wanted: string; candidates: NamedFile[] };

interface LocateOptions {
  required: readonly string[];
  /** The names of files that the teacher has picked. */
  chosen: readonly string[];
  /** Files that give the same value are the same file. */
  contentOf(file: NamedFile): string;
}

// What LMSs, browsers and file managers add to a name that is in use. Any LMS's counts, as files get moved to plain folders.
const LMS_MARKS = Object.values(SYSTEMS).flatMap(({ numbering }) => numbering?.source ?? []);
const COPY_MARK = new RegExp(String.raw`(?:${LMS_MARKS.join('|')}| ?\(\d+\)|(?: -)? copy(?: \d+)?)$`, 'i');

const SET_ASIDE = /(?:^|\/)(?:old|backups?|bak|starter)\//i;

export function locate(files: readonly NamedFile[], options: LocateOptions): Located {
  const picks = new Map<string, NamedFile>();
  const notices: FileNotice[] = [];
  const names = options.required.filter((name) => !isGlob(name));
  const absent: string[] = [];
  let root: string | undefined;
  const queue = [...names];
  for (const [turn, wanted] of queue.entries()) {
    const free = files.filter(
      (file) =>
        ![...picks.values()].includes(file) && !names.some((name) => name !== wanted && endsWith(file.name, name)),
    );
    const { best, passedOver } = candidatesFor(wanted, free, root, options);
    const [pick, ...rivals] = best;
    if (!pick) absent.push(wanted);
    if (rivals.length > 0) {
      if (turn >= names.length) return { kind: 'ambiguous', wanted, candidates: best };
      // A later file may show which folder is the top.
      queue.push(wanted);
    }
    if (!pick || rivals.length > 0) continue;
    picks.set(wanted, pick);
    root ??= rootOf(pick.name, wanted);
    if (scriptName(pick.name) !== scriptName(wanted))
      notices.push({ code: 'took-file', facts: { file: pick.name, as: wanted } });
    for (const other of passedOver) notices.push({ code: 'passed-over', facts: { file: other.name, wanted } });
  }

  const matchesAny = (glob: string) => files.some(({ name }) => picomatch.isMatch(name, `**/${glob}`));
  const globs = options.required
    .filter(isGlob)
    .map((glob) => (matchesAny(glob) || !matchesAny(twinName(glob)) ? glob : twinName(glob)));
  if (root === undefined && globs[0]) {
    const roots = rootsFor(globs[0], files, options);
    if (roots.length > 1) return { kind: 'ambiguous', wanted: globs[0], candidates: roots.map(({ file }) => file) };
    root = roots[0]?.root;
    if (root) notices.push({ code: 'took-folder', facts: { folder: root } });
  }
  const picked = [...picks].map(([name, { path }]) => ({ name, path }));
  const isReplaced = (file: NamedFile) =>
    picked.some(
      ({ name, path }) => path === file.path || isNameFor(name, file.name, true) || file.name.startsWith(`${name}/`),
    );
  const found = [...below(root ?? '', files).filter((file) => !isReplaced(file)), ...picked];
  absent.push(...globs.filter((glob) => !found.some((file) => picomatch.isMatch(file.name, glob))));
  // A report or a README alone is nothing to run.
  const [wanted] = absent.some(isSource) ? absent.filter(isSource) : absent;
  const hasWork = [...names, ...globs].some(
    (name) => !absent.includes(name) && (isSource(name) || !absent.some(isSource)),
  );
  return wanted && !hasWork ? { kind: 'missing', wanted } : { kind: 'found', files: found, notices, absent };
}

/** The name, then the name less each mark of being a copy in turn: `lab-1-1.py`, `lab-1.py`, `lab.py`. */
export function earlierNames(name: string): string[] {
  const { dir, base, ext } = posix.parse(name);
  // The mark goes before the last extension, or before them all: `lab-1.test.py`. Digits, as in `lib-3.6.js`, are no extension.
  const extensions = /(?:\.[a-z][a-z\d]*)*\.[a-z\d]+$/i.exec(base)?.[0] ?? ext;
  for (const ending of [ext, extensions]) {
    const stem = base.slice(0, base.length - ending.length);
    const shorter = stem.replace(COPY_MARK, '');
    if (shorter !== stem && shorter !== '') {
      return [name, ...earlierNames(posix.join(dir, shorter + ending))];
    }
  }
  return [name];
}

/** Files that differ and have an equal right to be `wanted`. The very name in the very place beats one that is set aside. */
function candidatesFor(
  wanted: string,
  files: NamedFile[],
  root: string | undefined,
  { chosen, contentOf, required }: LocateOptions,
) {
  const namesakes = files.filter((file) => isNameFor(wanted, file.name));
  // Of a notebook and a script, the one that the spec names is meant.
  const asNamed = namesakes.filter((file) => hasName(wanted, file.name));
  const named = asNamed.length > 0 ? asNamed : namesakes;
  const sameKind = (file: NamedFile) => !required.some((name) => name !== wanted && isNameFor(name, file.name));
  const picked =
    namesakes.find((file) => chosen.includes(file.name)) ??
    files.find((file) => chosen.includes(file.name) && sameKind(file) && (named.length === 0 || required.length === 1));
  if (picked) return { best: [picked], passedOver: [] };

  const place = posix.join(root ?? '', asNamed.length > 0 ? wanted : twinName(wanted));
  const ranked = named.toSorted(
    (a, b) =>
      Number(b.name === place) - Number(a.name === place) ||
      Number(endsWith(b.name, wanted)) - Number(endsWith(a.name, wanted)) ||
      a.name.length - b.name.length,
  );
  const distinct = ranked.length < 2 ? ranked : firstOfEach(ranked, contentOf);
  // Once another required file has fixed the top, or the name has a folder of its own, other folders hold other things.
  const isElsewhere = (file: NamedFile) =>
    posix.dirname(file.name) !== posix.dirname(place) &&
    (root !== undefined || wanted.includes('/') || SET_ASIDE.test(file.name));
  const hasItsFolder = (file: NamedFile) =>
    wanted.includes('/') && endsWith(posix.dirname(file.name), posix.dirname(wanted));
  const isRival = (file: NamedFile) =>
    distinct[0]?.name === place ? !isElsewhere(file) : hasItsFolder(file) || !distinct.some(hasItsFolder);
  const twins = namesakes.filter((file) => !named.includes(file));
  return { best: distinct.filter(isRival), passedOver: [...distinct.filter((file) => !isRival(file)), ...twins] };
}

/** The folders from which a glob finds something: the top if it does there, else the outermost that differ. */
function rootsFor(glob: string, files: readonly NamedFile[], { chosen, contentOf }: LocateOptions) {
  const matches = picomatch(glob);
  const all = files.flatMap((file) => {
    const parts = file.name.split('/');
    const depth = parts.findIndex((_, index) => matches(parts.slice(index).join('/')));
    return depth < 0 ? [] : [{ root: parts.slice(0, depth).join('/'), file }];
  });
  const picked = all.find(({ file }) => chosen.includes(file.name));
  if (picked) return [picked];
  const roots = firstOfEach(all, ({ root }) => root);
  const outermost = roots.filter(
    ({ root }) =>
      !roots.some((other) => other.root !== root && (other.root === '' || root.startsWith(`${other.root}/`))),
  );
  const contents = (root: string) =>
    all
      .filter((each) => each.root === root)
      .map(({ file }) => contentOf(file))
      .sort()
      .join();
  return outermost.length < 2 ? outermost : firstOfEach(outermost, ({ root }) => contents(root));
}

export function isNameFor(wanted: string, name: string, inSameFolder = false): boolean {
  if (inSameFolder && posix.dirname(name) !== posix.dirname(wanted)) return false;
  return hasName(wanted, name) || hasName(twinName(wanted), name);
}

/** A lone file is checked under any name, but is not always graded under it. A notebook must stay one. */
export function adviceOnName(name: string, [wanted = '*', ...others]: readonly string[]): Notice[] {
  if (others.length > 0 || isGlob(wanted) || isNameFor(wanted, name)) return [];
  const own = isNotebookName(name) === isNotebookName(wanted) ? wanted : twinName(wanted);
  const isOtherKind = !['', '.txt', posix.extname(own)].includes(posix.extname(name).toLowerCase());
  return [{ code: isOtherKind ? 'save-as' : 'rename-file', facts: { name, wanted: own } }];
}

function hasName(wanted: string, name: string): boolean {
  const target = posix.basename(wanted).toLowerCase();
  const given = posix.basename(name).toLowerCase();
  // Windows hides extensions, so editors and students add a second one.
  const withoutSecond = (each: string) => [
    each,
    each.replace(/\.txt$|(?<=\.ipynb)\.json$/, ''),
    each.replace(/(\.\w+)\1$/, '$1'),
  ];
  return earlierNames(given).flatMap(withoutSecond).flatMap(earlierNames).includes(target);
}

/** The folder that stands for the top, if `name` is to be `wanted`. */
function rootOf(name: string, wanted: string): string {
  const folder = posix.dirname(name);
  const own = posix.dirname(wanted);
  const root = own !== '.' && endsWith(folder, own) ? folder.slice(0, -own.length - 1) : folder;
  return root === '.' || folder === own ? '' : root;
}

function endsWith(name: string, ending: string): boolean {
  return name === ending || name.endsWith(`/${ending}`);
}

function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
}
