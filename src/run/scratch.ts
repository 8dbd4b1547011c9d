import {
  chmodSync,
  chownSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statfsSync,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { once } from '../base/once.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { copyExactly } from './copy-exactly.ts';
import { isAlive } from './process/kill.ts';
import type { GivenFile } from './types.ts';

const NEARLY_FULL_BYTES = 2 ** 20;
const NEARLY_FULL_FILES = 16;
export const SMALL_BYTES = 2 ** 20;
export const RUN_FOLDERS = ['home', 'work'];
// Adding or removing a file sets its folder's time to now, which a coarse clock could not tell from a moment ago.
const UNTOUCHED = new Date('2000-01-01');

/** This process's temporary folder. Those that a killed run left behind are cleared when the next one starts. */
export class Scratch {
  readonly root: string;
  private count = 0;
  private readonly idle: string[] = [];
  private readonly leased = new Map<string, { state: string; files: readonly NamedFile[] }>();

  constructor() {
    // A process id means something only within one namespace, and containers may share a /tmp.
    const prefix = `nim-scratch-${attempt(() => readlinkSync('/proc/self/ns/pid').replace(/\D/g, '')) ?? 0}-`;
    try {
      for (const name of readdirSync(tmpdir())) {
        const [, pid] = name.startsWith(prefix) ? (/^(\d+)-\w{6}$/.exec(name.slice(prefix.length)) ?? []) : [];
        if (pid && !isAlive(Number(pid))) removeFolder(join(tmpdir(), name));
      }
      this.root = realpathSync(mkdtempSync(join(tmpdir(), `${prefix}${padded(process.pid)}-`)));
    } catch (cause) {
      const problem = `Cannot make a temporary folder in ${tmpdir()}: ${causeOf(cause)}.`;
      throw new UserError(`${problem} Set TMPDIR to a folder with room.`, { cause });
    }
  }

  /** Nothing is there yet. */
  newPath(): string {
    return join(this.root, padded(++this.count));
  }

  newFolder(): string {
    return makeOwnFolder(`${this.newPath()}.d`);
  }

  /** A folder that holds an empty `home` and `work`. Give it back with `release`. Paths recur, since a server is tied to one. */
  lease(): string {
    return this.idle.pop() ?? makeRunFolders(this.newFolder());
  }

  fill(path: string, files: readonly GivenFile[]): void {
    const work = join(path, 'work');
    const [exact, plain] = [files.filter((file) => file.exact), files.filter((file) => !file.exact)];
    copyExactly(work, exact);
    copyInto(work, plain);
    utimesSync(work, UNTOUCHED, UNTOUCHED);
    this.leased.set(path, { state: stateOf(path), files });
  }

  /** Most programs add no file, and taking ours out again costs a fraction of removing the folders and making others. */
  release(path: string, { isTrusted }: { isTrusted: boolean }): void {
    const { state, files = [] } = this.leased.get(path) ?? {};
    this.leased.delete(path);
    const emptied = attempt(() => {
      // A program can set its folder's time back, and so leave a file for the next.
      if (!isTrusted || stateOf(path) !== state || files.some(({ name }) => name.includes('/'))) return false;
      for (const { name } of files) unlinkSync(join(path, 'work', name));
      return true;
    });
    if (!emptied) removeFolder(path);
    const isReady = emptied || attempt(() => makeRunFolders(makeOwnFolder(path)));
    if (isReady) this.idle.push(path);
  }

  /** A file with this text, made only once. */
  readonly fileHolding = once((text: string): string => {
    const path = this.newPath();
    writeFileSync(path, text);
    return path;
  });

  /** A folder that any user may read, with files of these names and texts, made only once. */
  folderHolding(texts: Record<string, string>): string {
    const files = Object.entries(texts).map(([name, text]) => ({ name, path: this.fileHolding(text) }));
    const folder = `${files[0]?.path}.d`;
    if (!existsSync(folder)) copyInto(makeFolder(folder), files);
    return folder;
  }

  /** If so, a program's failure may not be its own. */
  isFull(): boolean {
    const { bavail, bsize, files, ffree } = statfsSync(this.root);
    // Some file systems have no limit on the number of files, and give 0 for it.
    return bavail * bsize < NEARLY_FULL_BYTES || (files > 0 && ffree < NEARLY_FULL_FILES);
  }
}

/** Throws if it is there already. */
function makeOwnFolder(path: string): string {
  mkdirSync(path, { mode: 0o700 });
  return path;
}

function makeRunFolders(path: string): string {
  for (const folder of [...RUN_FOLDERS.map((name) => makeFolder(join(path, name))), path]) {
    utimesSync(folder, UNTOUCHED, UNTOUCHED);
  }
  return path;
}

/** These paths reach a program's environment, whose length decides where its stack lies. */
function padded(number: number): string {
  return String(number).padStart(8, '0');
}

function stateOf(path: string): string {
  const parts = ['', ...RUN_FOLDERS].map((name) => {
    const { ino, mode, uid, mtimeMs } = lstatSync(`${path}/${name}`);
    return `${ino} ${mode} ${uid} ${mtimeMs}`;
  });
  return parts.join();
}

/** Its mode does not depend on the umask, so neither does a grade. */
export function makeFolder(path: string, owner?: number): string {
  mkdirSync(path, { recursive: true });
  chmodSync(path, 0o755);
  if (owner !== undefined) chownSync(path, owner, owner);
  return path;
}

/** Later files replace earlier ones. All are made executable: archives lose that bit, and a grade must not hang on it. */
export function copyInto(folder: string, files: readonly NamedFile[], owner?: number): void {
  const ensure = (path: string): void => {
    if (path === folder || existsSync(path)) return;
    ensure(dirname(path));
    makeFolder(path, owner);
  };
  for (const { name, path } of files) {
    const copy = join(folder, name);
    ensure(dirname(copy));
    // On ext4, copyFile forces its copy out to the disk, which then makes removing it slow.
    if (statSync(path).size < SMALL_BYTES) writeFileSync(copy, readFileSync(path));
    else copyFileSync(path, copy);
    chmodSync(copy, 0o755);
    if (owner !== undefined) chownSync(copy, owner, owner);
  }
}

/** Takes a file too. Never throws: what cannot go now is tried again with the scratch folder, and then by the next run. */
export function removeFolder(path: string): void {
  const remove = () => rmSync(path, { recursive: true, force: true, maxRetries: 2, retryDelay: 10 });
  const unlock = (each: string): void => {
    if (!lstatSync(each).isDirectory()) return;
    chmodSync(each, 0o700);
    for (const name of readdirSync(each)) unlock(join(each, name));
  };
  try {
    remove();
  } catch {
    attempt(() => unlock(path));
    attempt(remove);
  }
}
