// Has one student graded again, by `nim grade --only` in a process of its own: the server itself runs nobody's code.

import { join } from 'node:path';
import { execa } from 'execa';
import { typedLine } from '../base/command.ts';
import { packageRoot } from '../base/package.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { idOf } from '../results/class.ts';
import { lastGrade, refuseGone } from '../store/last-grade.ts';
import type { Store } from '../store/store.ts';

export class Regrader {
  /** The ids, with the one that is running first. */
  readonly waiting: string[] = [];
  readonly failures = new Map<string, string>();
  private readonly stopper = new AbortController();

  /** `changed` is told of each step. */
  constructor(
    private readonly store: Store,
    private readonly changed: () => Promise<void>,
  ) {}

  regrade(id: string): void {
    // One that is running has read its choice of file already.
    if (this.waiting.includes(id, 1)) return;
    this.failures.delete(id);
    this.waiting.push(id);
    void this.changed();
    if (this.waiting.length === 1) void this.work();
  }

  stop(): void {
    this.stopper.abort();
  }

  private async work(): Promise<void> {
    for (let [id] = this.waiting; id !== undefined; [id] = this.waiting) {
      try {
        await this.run(id);
      } catch (error) {
        this.failures.set(id, causeOf(error));
      }
      // The page must not be told that it is over before it can be told what came of it.
      await this.changed();
      this.waiting.shift();
      void this.changed();
    }
  }

  private async run(id: string): Promise<void> {
    const { graded } = await this.store.open();
    const call = lastGrade(
      this.store.folder,
      graded.students.find((each) => idOf(each) === id),
    );
    const { cwd, words } = call;
    refuseGone(call);
    const nim = join(packageRoot(), 'bin', 'nim.js');
    const { stdout, stderr, shortMessage } = await execa(process.execPath, [nim, ...words, `--only=${id}`], {
      cwd,
      stdin: 'ignore',
      reject: false,
      cancelSignal: this.stopper.signal,
    });
    // The exit status is about the whole class. The summary is printed only once the results are written.
    if (stdout !== '') return;
    const cause = stderr.slice(Math.max(0, stderr.search(/^error: /m))).replace(/^error: /, '') || shortMessage;
    throw new UserError(
      `${cause}\nYour choice is saved. To apply it, run this in ${cwd}: ${typedLine(['nim', ...words])}`,
    );
  }
}
