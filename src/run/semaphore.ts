/** Lets a number of jobs through at a time, in the order they came. It can let one through alone, and keep kinds apart. */
export class Semaphore {
  private inUse = 0;
  private kind = '';
  private readonly queue: { share: number; kind: string; open: () => void }[] = [];

  constructor(private readonly width: number) {}

  async pass<Result>(job: () => Promise<Result>, { alone = false, kind = 'any' } = {}): Promise<Result> {
    const share = alone ? this.width : 1;
    await new Promise<void>((open) => {
      this.queue.push({ share, kind, open });
      this.admit();
    });
    try {
      return await job();
    } finally {
      this.inUse -= share;
      this.admit();
    }
  }

  /** Those of the kind that is running go ahead of the others, since each change of kind leaves cores idle. */
  private admit(): void {
    for (;;) {
      const next = this.queue.find(({ kind }) => this.inUse === 0 || kind === this.kind);
      if (!next || this.inUse + next.share > this.width) return;
      this.queue.splice(this.queue.indexOf(next), 1);
      this.inUse += next.share;
      this.kind = next.kind;
      next.open();
    }
  }
}
