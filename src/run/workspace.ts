import { join } from 'node:path';
import type { Shell } from './shell/shell.ts';

/** What the steps of a case share: `work` and `home` folders, which the first one's launcher makes, and a shell. */
export class Workspace {
  /** The folder that holds the two, as the last run left them. */
  path: string | undefined;
  shell: Shell | undefined;
  lastCommand = '';
  /** Settles once it has its place among the programs that run at once. */
  turn: Promise<void> | undefined;
  /** What else its runs share, and is given back on closing. */
  readonly releases = new Set<() => void>();
  private release: (() => void) | undefined;

  constructor(
    /** Its runs have the machine to themselves, as a second try does. */
    readonly isAlone: boolean,
    /** Of all its steps together. */
    readonly needs: { hasTerminal: boolean; timeMs: number },
  ) {}

  /** Takes over a run's folder, and lets go of the one before. */
  keep(path: string, release: () => void): void {
    this.release?.();
    this.path = path;
    this.release = release;
  }

  /** Once a step has run: its `work`, and where the next begins. Only for the user's own command, as a sandbox has other paths. */
  folders(): { work: string; current: string } | undefined {
    const work = this.path && join(this.path, 'work');
    return work ? { work, current: this.shell?.report?.folder ?? work } : undefined;
  }

  async endShell(): Promise<void> {
    const { shell } = this;
    this.shell = undefined;
    await shell?.close();
  }

  async close(): Promise<void> {
    try {
      await this.endShell();
    } finally {
      this.release?.();
      this.release = undefined;
      for (const release of this.releases) release();
      this.releases.clear();
    }
  }
}
