// Keeps the reports up with the decisions. It works between requests and in small steps, so that the page never waits
// for it. A decision is safe without it, since whatever reads the folder next brings the reports up too.

import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../base/user-error.ts';
import { FolderInUse } from '../store/lock.ts';

// Long enough for the answer to a decision to be drawn first.
const DELAY_MS = 250;
const RETRY_MS = 1000;

export class Publisher {
  problem: string | undefined;
  private isBehind = false;
  private isClosing = false;
  private work: Promise<void> | undefined;

  /** `onProblem` is told when one comes or goes. */
  constructor(
    private readonly publish: () => Promise<unknown>,
    private readonly onProblem: () => void,
    private readonly delayMs = DELAY_MS,
  ) {}

  publishSoon(): void {
    this.isBehind = true;
    this.work ??= this.catchUp();
  }

  /** Finishes what it can. `problem` then says what it could not. */
  async close(): Promise<void> {
    this.isClosing = true;
    await this.work;
  }

  private async catchUp(): Promise<void> {
    while (this.isBehind) {
      await sleep(this.problem && !this.isClosing ? RETRY_MS : this.delayMs);
      this.isBehind = false;
      const failure: unknown = await this.publish().then(
        () => undefined,
        (error) => error,
      );
      if (failure) this.isBehind = true;
      // A run of `nim grade` is waited for in silence.
      const problem = failure && (this.isClosing || !(failure instanceof FolderInUse)) ? causeOf(failure) : undefined;
      if (problem !== this.problem) this.onProblem();
      this.problem = problem;
      if (problem && this.isClosing) break;
    }
    this.work = undefined;
  }
}
