// Copies files and folders for the user's own commands, which may well look at modes, times and links.
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { isInside } from '../base/disk/paths.ts';

/** Later entries replace earlier ones. No link in the copy leads back to an original, through which it could be changed. */
export function copyExactly(folder: string, entries: readonly NamedFile[]): void {
  const roots = entries.map(({ name, path }) => ({ from: placeOf(path), to: join(folder, name) }));
  const copied = [...roots];
  const copyOf = (path: string) => {
    const root = copied.findLast(({ from }) => isInside(from, path));
    return root && join(root.to, relative(root.from, path));
  };
  const copy = (from: string, to: string, above: readonly string[]): void => {
    const stats = lstatSync(from);
    if (!stats.isDirectory() || !attempt(() => lstatSync(to).isDirectory())) {
      rmSync(to, { recursive: true, force: true });
    }
    if (stats.isSymbolicLink()) {
      const text = readlinkSync(from);
      const inCopy = copyOf(placeOf(resolve(dirname(from), text)));
      const target = attempt(() => statSync(from));
      if (inCopy) {
        const leadsThere = !isAbsolute(text) && resolve(dirname(to), text) === inCopy;
        symlinkSync(leadsThere ? text : relative(dirname(to), inCopy) || '.', to);
      } else if (!target?.isFile() && !target?.isDirectory()) {
        symlinkSync(text, to);
      } else if (!above.some((each) => isInside(realpathSync(from), each))) {
        if (target.isDirectory()) copied.unshift({ from: realpathSync(from), to });
        copy(realpathSync(from), to, above);
      }
      return;
    }
    if (stats.isDirectory()) {
      mkdirSync(to, { recursive: true });
      chmodSync(to, 0o700);
      for (const name of readdirSync(from)) copy(join(from, name), join(to, name), [...above, from]);
    } else if (stats.isFile()) {
      copyFileSync(from, to);
    } else {
      return;
    }
    chmodSync(to, stats.mode);
    lutimesSync(to, stats.atime, stats.mtime);
  };
  for (const { from, to } of roots) {
    mkdirSync(dirname(to), { recursive: true });
    copy(from, to, []);
  }
}

/** Where something really lies, without following it if it is a link itself. */
function placeOf(path: string): string {
  return attempt(() => join(realpathSync(dirname(path)), basename(path))) ?? path;
}
