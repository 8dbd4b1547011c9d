import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, parse, resolve, sep } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { removeFolder, SMALL_BYTES } from '../scratch.ts';
import type { Plan } from './plan.ts';

/** A copy of the user's project, for one run at a time. Putting back what a run changed costs far less than a new one. */
export class ProjectCopy {
  /** Real path → the state in which we left what stands for it. */
  private readonly stamps = new Map<string, string | undefined>();
  private readonly root: string;

  constructor(
    private readonly plan: Plan,
    private readonly base: string,
  ) {
    this.root = parse(plan.keys().next().value ?? sep).root;
  }

  placeOf(real: string): string {
    return this.base + sep + real.slice(parse(real).root.length);
  }

  /** Output names the real folders, which are the same in every run. */
  stabilise(output: string): string {
    return output.replaceAll(this.base + sep, this.root);
  }

  /** Makes it equal to the original. */
  restore(): void {
    const touched = new Set<string>();
    for (const [real, kind] of this.plan) {
      const place = this.placeOf(real);
      const stamp = stampOf(place);
      if (stamp !== undefined && stamp === this.stamps.get(real)) continue;
      touched.add(dirname(real));
      if (kind === 'folder') {
        touched.add(real);
        this.makeFolder(real, place);
        continue;
      }
      if (stamp !== undefined) removeFolder(place);
      if (kind === 'link') attempt(() => link(real, place));
      else this.copy(real, place);
      this.stamps.set(real, stampOf(place));
    }
    for (const real of touched) {
      attempt(() => keepTimes(real, this.placeOf(real)));
      this.stamps.set(real, stampOf(this.placeOf(real)));
    }
  }

  private makeFolder(real: string, place: string): void {
    if (attempt(() => lstatSync(place).isDirectory()) === false) removeFolder(place);
    mkdirSync(place, { recursive: true });
    chmodSync(place, (attempt(() => statSync(real).mode) ?? 0) | 0o700);
    for (const name of readdirSync(place)) {
      if (name !== '__pycache__' && !this.plan.has(join(real, name))) removeFolder(join(place, name));
    }
  }

  /** What is gone or unreadable is left out, as the command could not have read it either. */
  private copy(real: string, place: string): void {
    const target = attempt(() => realpathSync(real));
    const stats = attempt(() => statSync(real));
    const text = attempt(() => readlinkSync(real));
    if (target === undefined || !stats) {
      if (text !== undefined) attempt(() => symlinkSync(text, place));
    } else if (text !== undefined && this.plan.has(target) && this.plan.get(target) !== 'link') {
      const staysInside = !isAbsolute(text) && resolve(dirname(real), text) === target;
      link(staysInside ? text : this.placeOf(target), place, real);
    } else if (!stats.isFile() || (text !== undefined && stats.mode & 0o111)) {
      // A program that is reached by a link finds its other parts by where it really lies.
      attempt(() => link(target, place));
    } else if (attempt(() => accessSync(real, constants.R_OK) ?? true)) {
      copyFile(real, place);
    }
  }
}

function copyFile(real: string, place: string): void {
  const { size, mode } = statSync(real);
  if (size < SMALL_BYTES) writeFileSync(place, readFileSync(real));
  else copyFileSync(real, place, constants.COPYFILE_FICLONE);
  chmodSync(place, mode);
  keepTimes(real, place);
}

/** Windows lets anyone link to a folder, but not to a file. */
function link(text: string, place: string, real = text): void {
  if (process.platform !== 'win32') symlinkSync(text, place);
  else if (statSync(real).isDirectory()) symlinkSync(text, place, 'junction');
  else if (statSync(real).size < SMALL_BYTES) copyFile(real, place);
  else linkSync(real, place);
}

function keepTimes(real: string, place: string): void {
  const { atimeMs, mtimeMs } = statSync(real);
  utimesSync(place, atimeMs / 1000, mtimeMs / 1000);
}

function stampOf(path: string): string | undefined {
  const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
  return stats && `${stats.ino} ${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}
