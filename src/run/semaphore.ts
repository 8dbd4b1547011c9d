/** Lets a number of jobs through at a time, in the order they came, and can let one through alone. */
export class Semaphore {
  private inUse = 0;
  private readonly queue: { share: number; open: () => void }[] = [];

  constructor(private readonly width: number) {}

  async pass<Result>(job: () => Promise<Result>, { alone = false } = {}): Promise<Result> {
    const share = alone ? this.width : 1;
    await new Promise<void>((open) => {
      this.queue.push({ share, open });
      this.admit();
    });
    try {
      return await job();
    } finally {
      this.inUse -= share;
      this.admit();
    }
  }

  private admit(): void {
    for (let [next] = this.queue; next && this.inUse + next.share <= this.width; [next] = this.queue) {
      this.queue.shift();
      this.inUse += next.share;
      next.open();
    }
  }
}
