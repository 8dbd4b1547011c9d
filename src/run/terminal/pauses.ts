import type { Capture } from './capture.ts';

/**
 * The silences of a run that is typed to on guesses. A program that was typed to early still sleeps as long, so the
 * silence that it leaves is the most that another run needs to wait there.
 */
export class Pauses {
  /** The last silence between two pieces of output with no input between them, as when text is printed slowly. */
  gapMs = 0;
  private silentMs = 0;
  /** The last output may have come this long before it was seen. */
  private lateMs = 0;
  private completeAt: number;
  private isPrinting = false;
  /** The output so far, and any echo that is yet to come. */
  private knownBytes = 0;
  /** For each answer, the longest silence from the one that it fell in until the next answer. */
  private readonly longestMs: number[] = [];

  constructor(private seenAt = performance.now()) {
    this.completeAt = seenAt;
  }

  /** Time in which we were held up counts too, since the program slept on. */
  see({ bytes: outputBytes, completeAt }: Pick<Capture, 'bytes' | 'completeAt'>, now = performance.now()): void {
    const elapsedMs = now - this.seenAt;
    const lateMs = now - this.completeAt;
    this.seenAt = now;
    this.completeAt = completeAt;
    this.silentMs += elapsedMs;
    const longestMs = this.longestMs.pop();
    if (longestMs !== undefined) this.longestMs.push(Math.max(longestMs, this.lateMs + this.silentMs));
    if (outputBytes <= this.knownBytes) return;
    if (this.isPrinting) this.gapMs = this.silentMs;
    this.isPrinting = true;
    this.knownBytes = outputBytes;
    this.silentMs = 0;
    this.lateMs = lateMs;
  }

  answered(echo: string): void {
    this.knownBytes += Buffer.byteLength(echo);
    this.isPrinting = false;
    this.longestMs.push(this.lateMs + this.silentMs);
  }

  /** For each answer, the longest silence from there on: an early one may belong after any of them. */
  get fromEachAnswerMs(): number[] {
    const fromLast: number[] = [];
    for (const ms of this.longestMs.toReversed()) fromLast.push(Math.max(ms, fromLast.at(-1) ?? 0));
    return fromLast.reverse();
  }
}
