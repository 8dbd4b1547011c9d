// The folder that `grade` writes to. It replaces or removes only files that are on its own list of what it wrote.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type LazyFile, writeAtomically } from '../base/disk/files.ts';
import { displayPath, isInside } from '../base/disk/paths.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { lock } from './lock.ts';

export const DEFAULT_OUT = 'nim-results';
export const RESULTS_FILE = 'results.json';
const STATE = '.nim';
const WRITTEN = 'written.json';

export class OutFolder {
  readonly path: string;
  readonly release: () => void;

  private constructor(path: string, release: () => void) {
    this.path = path;
    this.release = release;
  }

  /** Others wait for one who holds it only `brief`ly, where they would else give up. */
  static async open(path: string, { brief = false } = {}): Promise<OutFolder> {
    try {
      mkdirSync(join(path, STATE), { recursive: true });
      return new OutFolder(realpathSync(path), await lock(join(path, STATE), brief));
    } catch (cause) {
      if (cause instanceof UserError) throw cause;
      throw new UserError(
        `Cannot write to ${displayPath(path)}: ${causeOf(cause)}. Choose another folder with --out.`,
        { cause },
      );
    }
  }

  /** Throws if writing these would replace somebody else's file. */
  checkFree(names: readonly string[]): void {
    const own = readState(this.path, WRITTEN);
    const foreign = names.find((name) => !(name in own) && existsSync(join(this.path, name)));
    if (foreign) {
      throw new UserError(
        `${displayPath(join(this.path, foreign))} was not written by nim, and would be replaced. Move it, or choose another folder with --out.`,
      );
    }
  }

  /** Puts these on the list before they are written, so that no crash leaves a file of ours off it. Gives the list as it was. */
  claim(names: readonly string[]): Record<string, string> {
    this.checkFree(names);
    const earlier = readState(this.path, WRITTEN);
    const fresh = names.filter((name) => !(name in earlier)).map((name) => [name, '']);
    if (fresh.length > 0) writeState(this.path, WRITTEN, { ...earlier, ...Object.fromEntries(fresh) });
    return earlier;
  }

  /** Writes the reports, and removes those of an earlier run that are not among them. */
  publish(reports: readonly LazyFile[]): void {
    const names = reports.map(({ name }) => name);
    const earlier = this.claim(names);
    const current = Object.fromEntries(names.map((name) => [name, '']));
    // It is the one that may be open in Excel, which on Windows must not hold the others back.
    const isTable = ({ name }: LazyFile) => Number(name.endsWith('.csv'));
    for (const { name, content } of reports.toSorted((a, b) => isTable(a) - isTable(b))) {
      writeAtomically(join(this.path, name), content(), { durable: !name.includes('/') });
    }
    const stale = Object.keys(earlier).filter(
      (name) => !(name in current) && isInside(this.path, join(this.path, name)),
    );
    for (const name of stale) rmSync(join(this.path, name), { force: true });
    if (stale.length > 0) writeState(this.path, WRITTEN, current);
  }
}

export function statePath(folder: string, name: string): string {
  return join(folder, STATE, name);
}

/** Our own notes in an output folder. One that is lost or torn counts as empty. */
export function readState(folder: string, name: string): Record<string, string> {
  try {
    return { ...JSON.parse(readFileSync(statePath(folder, name), 'utf8')) };
  } catch {
    return {};
  }
}

export function writeState(folder: string, name: string, state: Record<string, string>): void {
  writeAtomically(statePath(folder, name), JSON.stringify(state));
}
