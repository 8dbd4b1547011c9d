import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';

/** The `work` and `home` folders that several runs use in turn. The first run's launcher makes them. */
export class Workspace {
  /** The folder that holds the two, as the last run left them. */
  path: string | undefined;
  /** What else its runs share, and is given back on closing. */
  readonly releases = new Set<() => void>();
  private release: (() => void) | undefined;

  /** `isAlone`: its runs have the machine to themselves, as a second try does. */
  constructor(readonly isAlone: boolean) {}

  /** Takes over a run's folder, and lets go of the one before. */
  keep(path: string, release: () => void): void {
    this.release?.();
    this.path = path;
    this.release = release;
  }

  /** Of what stands in `work` now. */
  names(): string[] {
    const { path } = this;
    return path ? (attempt(() => readdirSync(join(path, 'work'))) ?? []) : [];
  }

  close(): void {
    this.release?.();
    this.release = undefined;
    for (const release of this.releases) release();
    this.releases.clear();
  }
}
