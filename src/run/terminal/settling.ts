// Whether a screen has stopped changing. A program that waits with no timer has settled. Short timers draw frames or
// end a pause in typing, so they are waited out. Long ones are mostly housekeeping, and are waited for only when asked.
import type { Waiting } from './waiting.ts';

const SHORT_TIMER_MS = 300;
const MARGIN_MS = 100;
const GUESS_MS = 200;

export class Settling {
  /** Only the time in which the program was seen to wait is counted, so a busy machine changes nothing. */
  private waitedMs = 0;
  private stillMs = 0;
  private waiting: Waiting = { answer: 'no' };

  see(waiting: Waiting, elapsedMs: number, hasChanged: boolean): void {
    const countedMs = waiting.answer === 'no' ? 0 : elapsedMs;
    this.waiting = waiting;
    this.waitedMs += countedMs;
    this.stillMs = hasChanged ? 0 : this.stillMs + countedMs;
  }

  /** Something has been sent. */
  restart(): void {
    this.waitedMs = 0;
    this.stillMs = 0;
  }

  /** How long the screen went on changing while the program waited. */
  get restlessMs(): number {
    return this.waitedMs - this.stillMs;
  }

  get hasShortTimer(): boolean {
    const { waiting } = this;
    return waiting.answer === 'unknown' || (waiting.answer === 'soon' && waiting.nextMs <= SHORT_TIMER_MS);
  }

  get isSettled(): boolean {
    if (this.waiting.answer === 'unknown') return this.isStillFor(GUESS_MS);
    return this.isStillFor(this.hasShortTimer ? SHORT_TIMER_MS + MARGIN_MS : 0);
  }

  /** Even its long timers have had their turn, and `leastMs` has passed. */
  isIdle(leastMs = 0): boolean {
    const timerMs = this.waiting.answer === 'soon' ? this.waiting.timerMs + MARGIN_MS : 0;
    return this.isSettled && this.isStillFor(Math.max(timerMs, leastMs));
  }

  isStillFor(ms: number): boolean {
    return this.waiting.answer === 'yes' || (this.waiting.answer !== 'no' && this.stillMs >= ms);
  }
}
