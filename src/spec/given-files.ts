// What the entries of `files` stand for on disk.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import picomatch from 'picomatch';
import { attempt } from '../base/attempt.ts';
import { isFolder, type NamedFile } from '../base/disk/files.ts';
import { isInside } from '../base/disk/paths.ts';

/** A file, or all the plain files below a folder. Links are followed, except those that lead nowhere or in a circle. */
export function filesBelow(entry: NamedFile, above: readonly string[] = []): NamedFile[] {
  const stats = attempt(() => statSync(entry.path));
  if (!stats?.isDirectory()) return stats?.isFile() ? [entry] : [];
  const real = realpathSync(entry.path);
  if (above.some((folder) => isInside(real, folder))) return [];
  return childrenOf(entry).flatMap((child) => filesBelow(child, [...above, real]));
}

/** The files and folders that match, each named by its path from the last folder before a wildcard. */
export function expandGlob(glob: string, home: string, passedOver: readonly string[]): NamedFile[] {
  const { base, glob: pattern } = picomatch.scan(glob);
  const root = resolve(home, base);
  if (!pattern || !isFolder(root)) return [];
  const matches = picomatch(pattern);
  const maxDepth = pattern.includes('**') ? Infinity : pattern.split('/').length;
  const search = (folder: NamedFile, takesAll: boolean, above: readonly string[]): NamedFile[] => {
    const real = isFolder(folder.path) && attempt(() => realpathSync(folder.path));
    if (!real || above.includes(real) || (!takesAll && above.length >= maxDepth)) return [];
    return childrenOf(folder).flatMap((child) => {
      if (passedOver.some((path) => isInside(path, child.path) && !isInside(path, root))) return [];
      const isWanted = takesAll || matches(child.name);
      const isWhole = !passedOver.some((path) => isInside(child.path, path));
      return isWanted && isWhole ? [child] : search(child, isWanted, [...above, real]);
    });
  };
  return search({ name: '', path: root }, false, []);
}

const PATH_KEYS = new Set(['solution', 'starter', 'transcript', 'input-file', 'file', 'doctest']);

/** The paths of a spec's solution, inputs and expected texts, which a glob must not hand to a submission. */
export function privatePaths(written: unknown): string[] {
  if (typeof written !== 'object' || written === null) return [];
  return Object.entries(written).flatMap(([key, value]) => {
    if (key === 'files' || key === 'env') return [];
    const paths = PATH_KEYS.has(key) ? [value].flat().filter((each) => typeof each === 'string') : [];
    return paths.length > 0 ? paths : privatePaths(value);
  });
}

function childrenOf({ name, path }: NamedFile): NamedFile[] {
  return readdirSync(path)
    .sort()
    .map((child) => ({ name: posix.join(name, child), path: join(path, child) }));
}
