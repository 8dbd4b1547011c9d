import {
  chmodSync,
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
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import type { NamedFile } from '../base/files.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { isAlive } from './kill.ts';

const NEARLY_FULL_BYTES = 2 ** 20;
const SMALL_BYTES = 2 ** 20;
const RUN_FOLDERS = ['home', 'work'];

/** This process's temporary folder. Those that a killed run left behind are cleared when the next one starts. */
export class Scratch {
  readonly root: string;
  private count = 0;
  private readonly idle: string[] = [];
  private readonly pristine = new Map<string, string>();

  constructor() {
    // A process id means something only within one namespace, and containers may share a /tmp.
    const prefix = `nim-scratch-${attempt(() => readlinkSync('/proc/self/ns/pid').replace(/\D/g, '')) ?? 0}-`;
    try {
      for (const name of readdirSync(tmpdir())) {
        const [, pid] = name.startsWith(prefix) ? (/^(\d+)-\w{6}$/.exec(name.slice(prefix.length)) ?? []) : [];
        if (pid && !isAlive(Number(pid))) removeFolder(join(tmpdir(), name));
      }
      this.root = realpathSync(mkdtempSync(join(tmpdir(), `${prefix}${process.pid}-`)));
    } catch (cause) {
      throw new UserError(
        `Cannot make a temporary folder in ${tmpdir()}: ${causeOf(cause)}. Set TMPDIR to a folder with room.`,
        { cause },
      );
    }
  }

  newFolder(): string {
    const path = join(this.root, `${++this.count}.d`);
    mkdirSync(path, { mode: 0o700 });
    return path;
  }

  /** An empty folder that holds an empty `work` and `home`. Give it back with `release`. */
  lease(): string {
    const reused = this.idle.pop();
    if (reused) return reused;
    const path = this.newFolder();
    for (const name of RUN_FOLDERS) makeFolder(join(path, name));
    this.pristine.set(path, stateOf(path));
    return path;
  }

  /** Emptying a folder costs a fraction of removing and making one. One that was itself tampered with is removed. */
  release(path: string): void {
    const emptied = attempt(() => {
      if (stateOf(path) !== this.pristine.get(path)) return false;
      for (const folder of RUN_FOLDERS.map((name) => join(path, name))) {
        for (const child of readdirSync(folder, { withFileTypes: true })) {
          if (child.isDirectory()) rmSync(join(folder, child.name), { recursive: true });
          else unlinkSync(join(folder, child.name));
        }
      }
      return true;
    });
    if (emptied) this.idle.push(path);
    else if (this.pristine.delete(path)) removeFolder(path);
  }

  /** If so, a program's failure may not be its own. */
  isFull(): boolean {
    const { bavail, bsize } = statfsSync(this.root);
    return bavail * bsize < NEARLY_FULL_BYTES;
  }
}

function stateOf(path: string): string {
  const parts = readdirSync(path)
    .sort()
    .map((name) => {
      const { ino, mode, uid } = lstatSync(join(path, name));
      return `${name} ${ino} ${mode} ${uid}`;
    });
  return parts.join();
}

/** Open to all, whatever the umask, since a sandbox may read it as another user. The scratch folder above it is not. */
export function makeFolder(path: string): string {
  mkdirSync(path);
  chmodSync(path, 0o755);
  return path;
}

/** Later files replace earlier ones. All are made executable: archives lose that bit, and a grade must not hang on it. */
export function copyInto(folder: string, files: readonly NamedFile[]): void {
  const ensure = (path: string): void => {
    if (path === folder || existsSync(path)) return;
    ensure(dirname(path));
    makeFolder(path);
  };
  for (const { name, path } of files) {
    const copy = join(folder, name);
    ensure(dirname(copy));
    // On ext4, copyFile forces its copy out to the disk, which then makes removing it slow.
    if (statSync(path).size < SMALL_BYTES) writeFileSync(copy, readFileSync(path));
    else copyFileSync(path, copy);
    chmodSync(copy, 0o755);
  }
}

/** Never throws: a folder that cannot go now is tried again with the scratch folder, and then by the next run. */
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
