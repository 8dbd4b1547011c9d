// Each sandbox has a folder of its own, so what one step left is copied into the next. A submission chose it all, and
// so no link is followed. Nothing of the submission's is running meanwhile.
import {
  chmodSync,
  copyFileSync,
  lchownSync,
  linkSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
} from 'node:fs';
import { RUN_FOLDERS } from '../scratch.ts';

const MAX_ENTRIES = 20_000;

export function carryOver(fromFolder: string, toFolder: string, owner: number | undefined): void {
  const copies = new Map<number, Buffer>();
  let count = 0;
  // Paths are bytes, since a name need not be UTF-8.
  const copy = (from: Buffer, to: Buffer): void => {
    const stats = lstatSync(from, { throwIfNoEntry: false });
    if (!stats) return;
    if (++count > MAX_ENTRIES) throw new Error(`the step before left more than ${MAX_ENTRIES} files`);
    const twin = copies.get(stats.ino);
    if (stats.isSymbolicLink()) {
      symlinkSync(readlinkSync(from, 'buffer'), to);
    } else if (stats.isDirectory()) {
      chmodSync(from, 0o700);
      mkdirSync(to);
      for (const name of readdirSync(from, 'buffer')) copy(below(from, name), below(to, name));
    } else if (twin) {
      linkSync(twin, to);
      return;
    } else if (stats.isFile()) {
      chmodSync(from, 0o600);
      copyFileSync(from, to);
      copies.set(stats.ino, to);
    } else {
      return;
    }
    if (owner !== undefined) lchownSync(to, owner, owner);
    if (!stats.isSymbolicLink()) chmodSync(to, stats.mode & 0o777);
    lutimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  };
  for (const name of RUN_FOLDERS) copy(Buffer.from(`${fromFolder}/${name}`), Buffer.from(`${toFolder}/${name}`));
}

function below(folder: Buffer, name: Buffer): Buffer {
  return Buffer.concat([folder, Buffer.from('/'), name]);
}
