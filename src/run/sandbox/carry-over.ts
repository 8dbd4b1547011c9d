// Copies what a submission has left in its folders. It chose it all, and may still be changing it. So no link is followed,
// and each entry is held open and reached through /proc, where nothing else can be put in its place.
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  fstatSync,
  lchownSync,
  linkSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  type Stats,
  symlinkSync,
} from 'node:fs';
import { attempt } from '../../base/attempt.ts';
import { SCRATCH_BYTES } from '../command/environment.ts';
import { RUN_FOLDERS } from '../scratch.ts';

const MAX_ENTRIES = 20_000;
const O_PATH = 0o10000000;

export function carryOver(fromFolder: string, toFolder: string, owner: number | undefined, names = RUN_FOLDERS): void {
  const copies = new Map<number, Buffer>();
  const room = { entries: MAX_ENTRIES, bytes: SCRATCH_BYTES };
  // Paths are bytes, since a name need not be UTF-8.
  const copyAll = (from: string, to: Buffer, children: Buffer[]): void => {
    for (const name of children) {
      const [path, copy] = [below(Buffer.from(from), name), below(to, name)];
      const held = attempt(() => openSync(path, O_PATH | constants.O_NOFOLLOW));
      if (held === undefined) continue;
      try {
        copyOne(path, `/proc/self/fd/${held}`, fstatSync(held), copy);
      } finally {
        closeSync(held);
      }
    }
  };
  const copyOne = (path: Buffer, held: string, stats: Stats, to: Buffer): void => {
    const twin = copies.get(stats.ino);
    if (--room.entries < 0) throw new Error(`it left more than ${MAX_ENTRIES} files`);
    if (stats.isSymbolicLink()) {
      symlinkSync(attempt(() => readlinkSync(path, 'buffer')) ?? 'gone', to);
    } else if (stats.isDirectory()) {
      mkdirSync(to);
      whileReadable(held, stats, 0o500, () => copyAll(held, to, readdirSync(held, 'buffer')));
    } else if (twin) {
      linkSync(twin, to);
      return;
    } else if (stats.isFile()) {
      room.bytes -= stats.size;
      if (room.bytes < 0) throw new Error('its files are larger than its folder can hold');
      whileReadable(held, stats, 0o400, () => copyFileSync(held, to));
      copies.set(stats.ino, to);
    } else {
      return;
    }
    if (owner !== undefined) lchownSync(to, owner, owner);
    if (!stats.isSymbolicLink()) chmodSync(to, stats.mode & 0o777);
    lutimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  };
  copyAll(
    fromFolder,
    Buffer.from(toFolder),
    names.map((name) => Buffer.from(name)),
  );
}

function whileReadable(path: string, { mode }: Stats, rights: number, read: () => void): void {
  const isShut = (mode & rights) !== rights;
  if (isShut) chmodSync(path, (mode & 0o777) | rights);
  read();
  if (isShut) chmodSync(path, mode & 0o777);
}

function below(folder: Buffer, name: Buffer): Buffer {
  return Buffer.concat([folder, Buffer.from('/'), name]);
}
