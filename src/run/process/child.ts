import { attempt } from '../../base/attempt.ts';
import type { Channel, Driver, Streams } from '../terminal/driver.ts';
import { Terminal } from '../terminal/pty.ts';
import type { Ending } from '../types.ts';
import { isAlive, killOnWindows, killStrays, killTree } from './kill.ts';
import { pause } from './pause.ts';
import { childrenOf, ProcReader } from './proc.ts';
import { psTree } from './ps.ts';
import type { LaunchPlan, Spawned } from './spawn.ts';
import { type Process, type ProcessTree, procTree } from './tree.ts';

const DEATH_WAIT_MS = 2000;
// Looks, and not time, are counted, so that a stall of ours is not taken for another's.
const LOOKS_FOR_ENDING = 20_000;
const INIT_LOOK_MS = 20;

/** What of a plan decides how its processes are watched and ended. */
export type WatchPlan = Pick<LaunchPlan, 'handshake' | 'uid' | 'strayMark' | 'clearsUp'>;

/** A program, as a supervisor watches it. */
export interface Running extends Pick<Child, 'terminal' | 'processes' | 'proc' | 'uid'> {
  readonly channel: Streams;
  /** Where there is one, it settles as the program ends, and spares waiting for the next look. */
  readonly ended?: Promise<unknown> | undefined;
  /** It is a step, and the shell that it shared has ended with it. */
  readonly endsShell?: boolean;
  ending(): Ending | undefined;
  look(): Process[];
  exactBytes(): number | undefined;
  end(): Promise<void>;
}

export class Child implements Running {
  /** The channel, unless that is pipes. */
  readonly terminal: Terminal | undefined;
  readonly tree: ProcessTree;
  readonly proc = new ProcReader();
  readonly uid: number | undefined;
  readonly ended: Promise<unknown> | undefined;
  /** As they were at the last `look`. */
  processes: Process[] = [];
  /** A sandbox's first process, which is ours. It adopts every orphan, so all of the program's are below it. */
  init: number | undefined;
  private readonly strayMark: string | undefined;
  private readonly clearsUp: boolean;
  private initDueAt = 0;
  private isGone = false;

  constructor(
    readonly spawned: Spawned,
    plan: WatchPlan,
    readonly channel: Channel,
    private readonly driver: Driver,
  ) {
    const { pageBytes, ps } = driver;
    this.terminal = channel instanceof Terminal ? channel : undefined;
    this.uid = plan.uid;
    this.ended = spawned.ended;
    this.clearsUp = plan.clearsUp ?? false;
    // Only Linux can start a sandbox, so that is always watched through /proc.
    const usesProc = pageBytes && (!ps || plan.handshake);
    this.strayMark = usesProc ? plan.strayMark : undefined;
    this.tree = spawned.job ?? (usesProc ? procTree(this.proc, pageBytes) : psTree(ps));
  }

  /** Undefined while it runs. */
  ending(): Ending | undefined {
    return this.spawned.ending();
  }

  look(): Process[] {
    this.processes = this.init === undefined ? this.tree.read(this.spawned.pid) : this.lookInSandbox(this.init);
    return this.processes;
  }

  /** Where it is known, the memory in use at the last `look`, with shared pages counted once. */
  exactBytes(): number | undefined {
    const read = () => this.tree.exactBytes?.(this.processes);
    const { libc } = this.driver;
    return libc && this.uid !== undefined ? libc.asUser(this.uid, read) : read();
  }

  /** Synchronous, so that it can be done while this process exits. */
  kill(): void {
    if (this.isGone) return;
    if (this.spawned.isAllGone?.()) {
      this.processes = [];
      return;
    }
    const { pid } = this.spawned;
    const isOver = this.ending() !== undefined;
    if (process.platform === 'win32') {
      if (!isOver) killOnWindows(pid);
      this.spawned.job?.end();
      return;
    }
    if (this.clearsUp && !isOver) {
      this.spawned.close();
      return;
    }
    if (!isOver) this.processes = [...this.processes, ...(attempt(() => this.tree.read(pid)) ?? [])];
    const pids = this.processes.map((each) => each.pid).filter((each) => each !== pid || !isOver);
    killTree(pid, pids);
    if (this.strayMark) killStrays(pid, this.strayMark);
  }

  /** Kills them all, waits until they are gone, and takes in the last of their output. */
  async end(): Promise<void> {
    if (this.isGone) return;
    this.kill();
    for (let look = 0; look < LOOKS_FOR_ENDING && !this.ending(); look++) await pause(1, this.ended);
    const deadline = performance.now() + DEATH_WAIT_MS;
    const descendants = this.processes.filter(({ pid }) => pid !== this.spawned.pid);
    while (descendants.some(({ pid }) => isAlive(pid)) && performance.now() < deadline) await pause(1);
    const hasEnded = this.ending() !== undefined;
    this.isGone = true;
    this.proc.close();
    this.spawned.close();
    await this.channel.finish();
    if (!hasEnded) throw new Error('it cannot be ended, or no word of its end has come');
  }

  /** Init counts only for the CPU time of the orphans that it has cleared away, and that can be asked less often. */
  private lookInSandbox(pid: number): Process[] {
    const [last, program] = this.processes;
    const isAsBefore = () => childrenOf(pid, this.proc).join() === String(program?.pid);
    if (last && program && performance.now() < this.initDueAt && isAsBefore()) {
      return [{ ...last, busy: false }, ...this.tree.read(program.pid)];
    }
    this.initDueAt = performance.now() + INIT_LOOK_MS;
    const [init, ...others] = this.tree.read(pid);
    return init ? [{ ...init, tasks: [], cpuMs: init.childrenMs ?? 0, residentBytes: 0 }, ...others] : [];
  }
}
