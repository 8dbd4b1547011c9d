// Keeps the reports up with the decisions. It works between requests and in small steps, so that the page never waits
// for it. A decision is safe without it, since whatever reads the folder next applies the decisions again.

import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { draftInTurns, type LazyFile } from '../base/disk/files.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { classReports } from '../report/class-reports.ts';
import type { Result, Results } from '../results/types.ts';
import { FolderInUse } from '../store/lock.ts';
import { OutFolder, RESULTS_FILE, statePath } from '../store/out-folder.ts';

interface Owner {
  /** The results under the folder's files as they are now. Undefined while those cannot be read. */
  current(): Results | undefined;
  /** Called in the same turn as results.json is replaced, which is then not taken for somebody else's doing. */
  wroteResults(): void;
  changed(): void;
}

// Long enough for the answer to a decision to be drawn first.
const DELAY_MS = 250;
const RETRY_MS = 1000;
/** In the folder's own state, for as long as some reports are newer than others. */
const UNFINISHED = 'publishing';

export class Publisher {
  problem: string | undefined;
  private readonly folder: string;
  private readonly owner: Owner;
  /** The ids of those whose feedback is behind. Undefined when no report is. */
  private behind: Set<string | undefined> | undefined;
  private work: Promise<void> | undefined;
  private isClosing = false;

  constructor(folder: string, owner: Owner) {
    this.folder = folder;
    this.owner = owner;
  }

  /** Whether an earlier server was killed between one report and the next. */
  wasInterrupted(): boolean {
    return existsSync(statePath(this.folder, UNFINISHED));
  }

  /** Writes the class's reports soon, and these students' feedback. */
  publish(changed: readonly Result[]): void {
    this.behind ??= new Set();
    for (const { submission } of changed) this.behind.add(submission?.id);
    this.work ??= this.catchUp();
  }

  /** Finishes what it can. `problem` then says what it could not. */
  async close(): Promise<void> {
    this.isClosing = true;
    await this.work;
  }

  private async catchUp(): Promise<void> {
    while (this.behind) {
      await sleep(this.problem && !this.isClosing ? RETRY_MS : DELAY_MS);
      const failure: unknown = await this.write().catch((error) => error);
      // A run of `nim grade` is waited for in silence.
      const problem = failure && (this.isClosing || !(failure instanceof FolderInUse)) ? causeOf(failure) : undefined;
      if (problem !== this.problem) this.owner.changed();
      this.problem = problem;
      if (problem && this.isClosing) break;
    }
    this.work = undefined;
  }

  private async write(): Promise<void> {
    const out = await OutFolder.open(this.folder, { brief: true });
    const behind = this.behind ?? new Set();
    try {
      const results = this.owner.current();
      this.behind = undefined;
      if (!results) throw new UserError('The decisions cannot be read.');
      const reports = classReports(results, out.path, ({ submission }) => behind.has(submission?.id));
      out.claim(reports.map(({ name }) => name));
      writeFileSync(statePath(out.path, UNFINISHED), '');
      // The two large files come last.
      const isLarge = ({ name }: LazyFile) => Number(name === RESULTS_FILE || name === 'index.html');
      for (const { name, content } of reports.sort((a, b) => isLarge(a) - isLarge(b))) {
        const replace = await draftInTurns(join(out.path, name), content());
        replace();
        if (name === RESULTS_FILE) this.owner.wroteResults();
      }
      rmSync(statePath(out.path, UNFINISHED));
    } catch (error) {
      this.behind = new Set([...behind, ...(this.behind ?? [])]);
      throw error;
    } finally {
      out.release();
    }
  }
}
