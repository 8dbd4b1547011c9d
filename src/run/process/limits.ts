import type { Limits } from '../../base/limits.ts';
import type { Ending } from '../types.ts';
import type { Running } from './child.ts';

// A longer gap between samples is our doing: we were suspended, or busy with another run. Meanwhile the program may
// have been waiting for its input, or for room in its pipe, so the gap counts neither as its time nor as its silence.
const LONGEST_SAMPLE_MS = 50;
// One tick of the kernel's CPU accounting, which an idle runtime earns now and then.
const IDLE_CPU_MS = 10;

/** Adds up what a run has used, sample by sample, and says when a limit is passed. */
export class LimitMeter {
  /** How long the program has printed nothing and been idle. */
  quietMs = 0;
  /** How long it has been idle since it was last answered, whatever it printed. */
  idleMs = 0;
  /** The time that the last sample stands for. */
  sampleMs = 0;
  busy = true;
  wallMs = 0;
  private asleepMs = 0;
  private cpuMs = 0;
  private sampledAt = performance.now();

  constructor(private readonly limits: Limits) {}

  sample(child: Running, printed: boolean): Ending | undefined {
    const { processes } = child;
    const now = performance.now();
    const elapsedMs = Math.min(now - this.sampledAt, LONGEST_SAMPLE_MS);
    const cpuMs = processes.reduce((sum, each) => sum + each.cpuMs, 0);
    const busy = processes.some((each) => each.busy) || cpuMs - this.cpuMs > IDLE_CPU_MS;
    // Being caught busy once may be a runtime's housekeeping. Twice running is work.
    this.quietMs = printed || (busy && this.busy) ? 0 : this.quietMs + elapsedMs;
    if (!busy) this.asleepMs += elapsedMs;
    if (!busy) this.idleMs += elapsedMs;
    this.sampleMs = elapsedMs;
    this.wallMs += elapsedMs;
    this.cpuMs = Math.max(this.cpuMs, cpuMs);
    this.busy = busy;
    this.sampledAt = now;

    if (this.cpuMs > this.limits.timeMs) return { kind: 'timed-out', clock: 'cpu' };
    const residentBytes = processes.reduce((sum, each) => sum + each.residentBytes, 0);
    if (residentBytes <= this.limits.memoryBytes) return undefined;
    const bytes = child.exactBytes() ?? residentBytes;
    return bytes > this.limits.memoryBytes ? { kind: 'out-of-memory' } : undefined;
  }

  /** `graceMs` of the present quiet spell may yet turn out to be ours, spent making sure that the program waits. */
  isLate(graceMs: number): boolean {
    return this.wallMs - Math.min(graceMs, this.quietMs) > this.limits.wallMs;
  }

  /** The program was waiting for us: the time since it fell quiet, and that spent choosing its input, are not its own. */
  answered(): void {
    this.wallMs -= this.quietMs;
    this.asleepMs = Math.max(0, this.asleepMs - this.quietMs);
    this.quietMs = 0;
    this.idleMs = 0;
    this.sampledAt = performance.now();
  }

  get heldUp(): number {
    return this.wallMs > 0 ? Math.max(0, 1 - (this.asleepMs + this.cpuMs) / this.wallMs) : 0;
  }
}
