// The folder that `grade` writes to. It replaces or removes only files that are on its own list of what it wrote.

import { existsSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { type LazyFile, readBytes, writeAtomically, writeInTurns } from '../base/disk/files.ts';
import { displayPath, isInside } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import { lock, STATE } from './lock.ts';

export const DEFAULT_OUT = 'nim-results';
export const RESULTS_FILE = 'results.json';
export const MAX_STORED_BYTES = 500 * 2 ** 20;
const WRITTEN = 'written.json';

export class OutFolder {
  private constructor(
    readonly path: string,
    readonly release: () => void,
  ) {}

  static async open(path: string, purpose: 'run' | 'reports'): Promise<OutFolder> {
    const release = await lock(path, purpose);
    return new OutFolder(realpathSync(path), release);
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

  /** Writes the reports that are not there in this version, and removes those of ours that are not among them. */
  async publish(reports: readonly LazyFile[]): Promise<void> {
    this.checkFree(reports.map(({ name }) => name));
    const earlier = readState(this.path, WRITTEN);
    const versions = Object.fromEntries(reports.map(({ name, version }) => [name, version]));
    const due = reports.filter(({ name, version }) => earlier[name] !== version || !existsSync(join(this.path, name)));
    const stale = Object.keys(earlier).filter(
      (name) => !(name in versions) && isInside(this.path, join(this.path, name)),
    );
    if (due.length + stale.length === 0) return;
    // They go on the list first, with no version, so that no crash leaves a file of ours off it or takes it for current.
    writeState(this.path, WRITTEN, { ...earlier, ...Object.fromEntries(due.map(({ name }) => [name, ''])) });
    for (const { name, content } of due) await writeInTurns(join(this.path, name), content());
    for (const name of stale) rmSync(join(this.path, name), { force: true });
    writeState(this.path, WRITTEN, versions);
  }
}

/** The output folder, given that or its results.json. */
export function resultsFolder(path: string): string {
  return basename(path) === RESULTS_FILE && statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path;
}

export function hasReports(folder: string): boolean {
  return existsSync(statePath(folder, WRITTEN));
}

export function statePath(folder: string, name: string): string {
  return join(folder, STATE, name);
}

/** What a grading stored, which unlike a note cannot be done without. */
export function readStored<Stored>(folder: string, name: string, format: number): Stored {
  const path = statePath(folder, name);
  const text = readBytes(path, MAX_STORED_BYTES).toString();
  const stored = attempt((): Stored & { format: number } => JSON.parse(text));
  if (stored?.format === format) return stored;
  throw new UserError(
    Number(stored?.format) > format
      ? `${displayPath(folder)} was written by a later release. Upgrade nim to read it.`
      : `${displayPath(path)} is damaged. Delete it and grade again: your decisions are kept elsewhere.`,
  );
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
