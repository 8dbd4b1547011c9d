// Gives jobs to a worker, one at a time, and starts another when a program will not let go of it.
import type { End, Happening, Job, Report, Runtime, StartThread, Thread } from './protocol.ts';

export type Ran = End & { happenings: Happening[] };

// A used interpreter keeps its 30 MB until its worker ends.
const JOBS_A_WORKER = 8;

export class Python {
  private thread: Thread | undefined;
  private jobCount = 0;
  /** Settles when the worker has a fresh interpreter, with why it has none if it failed. */
  private failure!: Promise<string | undefined>;
  private settle!: (failure: string | undefined) => void;
  private hear: ((report: Report) => void) | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** It begins to start at once. */
  constructor(
    private readonly startThread: StartThread,
    private readonly runtime: Runtime,
  ) {
    this.restart();
  }

  /** Throws if Python could not be started. The next call tries again. */
  async ready(): Promise<void> {
    const failure = await this.failure;
    if (failure === undefined) return;
    this.restart();
    throw new Error(failure);
  }

  run(job: Job): Promise<Ran> {
    const ran = this.queue.then(() => this.runNow(job));
    this.queue = ran.catch(() => {});
    return ran;
  }

  close(): void {
    this.thread?.end();
    this.thread = undefined;
  }

  private restart(): void {
    this.close();
    this.expectInterpreter();
    const thread = this.startThread((report) => {
      if (this.thread !== thread) return;
      if (report.snapshot) this.runtime.snapshot = report.snapshot;
      if (report.isReady || report.failure) this.settle(report.failure);
      this.hear?.(report);
    });
    [this.thread, this.jobCount] = [thread, 0];
    thread.send(this.runtime);
  }

  private expectInterpreter(): void {
    this.failure = new Promise((resolve) => {
      this.settle = resolve;
    });
  }

  private async runNow(job: Job): Promise<Ran> {
    // The time that Python takes to start is not the program's.
    await this.ready();
    this.expectInterpreter();
    const happenings: Happening[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const end = await new Promise<End>((resolve) => {
      // The worker keeps the limits itself, but not while Python is inside one long step, such as a huge power.
      const late: End = { ending: { kind: 'timed-out', clock: 'cpu' }, isStuck: true };
      timer = setTimeout(() => resolve(late), Math.max(job.limits.wallMs, 4 * job.limits.timeMs));
      this.hear = (report) => {
        for (const each of report.happenings ?? []) {
          if (each.kind === 'compiled') this.runtime.compiled.set(each.name, each.bytes);
          else happenings.push(each);
        }
        if (report.failure) resolve({ ending: { kind: 'error', reason: report.failure }, isStuck: true });
        if (report.end) resolve(report.end);
      };
      this.thread?.send(job);
    });
    clearTimeout(timer);
    this.hear = undefined;
    if (end.isStuck || ++this.jobCount === JOBS_A_WORKER) this.restart();
    return { ...end, happenings };
  }
}
