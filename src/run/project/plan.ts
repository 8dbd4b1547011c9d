// What a copy of the user's project holds. It has the shape of the disk from its root down, so that `..` leads where it
// does in the original. What is nearest is copied, as far as a budget goes, and links stand for the rest.

import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isInside, lineTo } from '../../base/disk/paths.ts';

/** Real path → what stands for it. A folder comes before all that it holds. */
export type Plan = Map<string, 'folder' | 'copy' | 'link'>;

const BUDGET = { entries: 2000, bytes: 64 * 2 ** 20 };
/** Of a folder above the project that holds more, such as /tmp, only the way down is kept. */
const MAX_NEIGHBOURS = 200;
export const MARKS_A_PROJECT = ['.git', 'package.json', 'pyproject.toml', 'Cargo.toml', 'go.mod', 'Makefile'];
const MARKS_A_STORE = ['pyvenv.cfg', 'CACHEDIR.TAG'];

/** `home` is where the command runs, and `named` is what its words name. Nothing in `ours` is copied. */
export function planCopy(home: string, named: readonly string[], ours: string): Plan {
  const plan: Plan = new Map();
  const isFolder = (path: string) => attempt(() => lstatSync(path).isDirectory()) === true;
  const own = named.filter((path) => !lineTo(path).some((each) => !isInside(each, home) && isStore(each)));
  const starts = [home, ...own.map((path) => (isFolder(path) ? path : dirname(path)))];
  const above = lineTo(home).reverse();
  const project = above.find((folder) => MARKS_A_PROJECT.some((name) => existsSync(join(folder, name))));
  const common = above.find((folder) => starts.every((start) => isInside(folder, start)));
  const tops = [common, project].filter((folder) => folder !== undefined).filter(isOnesOwn);

  for (const folder of new Set(starts.flatMap(lineTo))) {
    plan.set(folder, 'folder');
    const children = childrenOf(folder);
    const kept = children.length > MAX_NEIGHBOURS && !starts.includes(folder) ? children.filter(isStore) : children;
    for (const child of kept) if (!plan.has(child)) plan.set(child, 'link');
  }
  for (const path of own) if (!isFolder(path)) plan.set(path, 'copy');

  const room = { ...BUDGET };
  const seen = new Set<string>();
  for (const start of [...starts, ...tops]) {
    const queue = [start];
    for (const folder of queue) {
      if (seen.has(folder)) continue;
      const children = childrenOf(folder);
      if (plan.get(folder) !== 'folder' && children.length > room.entries) continue;
      seen.add(folder);
      plan.set(folder, 'folder');
      const bySize = children
        .flatMap((path) => attempt(() => ({ path, stats: lstatSync(path) })) ?? [])
        .sort((a, b) => a.stats.size - b.stats.size);
      for (const { path, stats } of bySize) {
        if (stats.isDirectory() && path !== ours && !isStore(path)) queue.push(path);
        if (plan.has(path) && plan.get(path) !== 'link') continue;
        const fits = --room.entries >= 0 && !stats.isDirectory() && stats.size <= room.bytes;
        if (fits) room.bytes -= stats.size;
        plan.set(path, fits ? 'copy' : 'link');
      }
    }
  }
  return plan;
}

/** Packages and caches: large, and no test's to change. */
export function isStore(path: string): boolean {
  const name = basename(path);
  if (name === 'node_modules' || (name === 'objects' && basename(dirname(path)) === '.git')) return true;
  return MARKS_A_STORE.some((mark) => existsSync(join(path, mark)));
}

function isOnesOwn(folder: string): boolean {
  return !isInside(folder, homedir()) && !isInside(folder, tmpdir());
}

/** Python makes its cache anew, and would write through a link to the real one. */
function childrenOf(folder: string): string[] {
  const names = attempt(() => readdirSync(folder)) ?? [];
  return names.filter((name) => name !== '__pycache__').map((name) => join(folder, name));
}
