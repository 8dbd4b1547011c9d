import { availableParallelism, totalmem } from 'node:os';
import { onExit } from 'signal-exit';
import { DEFAULT_LIMITS } from '../base/limits.ts';
import { causeOf, codeOf } from '../base/user-error.ts';
import { Connection } from './connection.ts';
import { type Launcher, NotStarted } from './launcher.ts';
import { directLauncher } from './process/direct.ts';
import { Supervisor } from './process/supervisor.ts';
import { removeFolder, Scratch } from './scratch.ts';
import { Semaphore } from './semaphore.ts';
import { chooseDriver, type Driver, type DriverChoice } from './terminal/driver.ts';
import { failedRun, isSuccess, needsTerminal, type Run, type RunRequest } from './types.ts';
import { hasRoomForServers, Servers } from './warm/servers.ts';
import type { Workspace } from './workspace.ts';

export interface HostOptions {
  /** How many programs run at once. */
  jobs?: number | undefined;
  driver?: DriverChoice | undefined;
  /** Starts every run afresh, and none as a fork of a server. */
  cold?: boolean | undefined;
  /** Where files that runs leave to be shown are kept. Default: only until the host closes. */
  keepIn?: string | undefined;
}

// Shares of the time on the clock that a run spent kept from the processor.
const HELD_UP_TO_RETRY = 0.1;
const HELD_UP_TO_GIVE_UP = 2 / 3;

const NO_TERMINAL =
  'This case sends keys or looks at a screen, and there is no terminal here. Run it on Linux, macOS or WSL, with koffi installed, and without --driver no-terminal.';

/** Runs programs on this machine. Closing it, or the end of this process, ends them all and clears their folders. */
export class Host {
  readonly driver: Driver;
  readonly scratch = new Scratch();
  /** Undefined where every run starts cold. Only Linux's /proc lets us reach into a fork. */
  readonly servers: Servers | undefined;
  readonly jobs: number;
  readonly keepIn: string;
  readonly live = new Set<Connection>();
  private readonly semaphore: Semaphore;
  private readonly unhook = onExit(() => this.close());

  constructor({ jobs = defaultJobs(), driver = 'auto', cold, keepIn }: HostOptions = {}) {
    this.driver = chooseDriver(driver);
    const isWarm = !cold && this.driver.pageBytes && hasRoomForServers(jobs);
    this.servers = isWarm ? new Servers(this.driver, this.scratch, jobs) : undefined;
    this.jobs = jobs;
    this.keepIn = keepIn ?? this.scratch.root;
    this.semaphore = new Semaphore(jobs);
  }

  /**
   * Never throws: a failure of ours is the ending `error`. The typist may be asked again from the start.
   * A run that serves a step, as its judge does, takes the turn of that step's `workspace`.
   */
  async run<Left>(
    request: RunRequest<Left>,
    launcher = directLauncher(),
    workspace = request.workspace,
  ): Promise<Run & { left?: Left }> {
    if (needsTerminal(request.input) && this.driver.name === 'no-terminal') return failedRun(NO_TERMINAL);
    // Otherwise a visible case could print a hidden one's arguments, or input that it has passed on.
    const kind = launcher.landlock && request.isHidden ? 'hidden' : 'any';
    const runOnce = () => this.runOnce(request, launcher);
    if (workspace) {
      await this.turnOf(workspace, kind);
      // What a step did to its folder cannot be undone, so there it is for the caller to begin again.
      if (!workspace.isAlone) return runOnce();
    } else {
      const first = await this.semaphore.pass(runOnce, { kind });
      if (!deservesRetry(first)) return first;
    }
    const second = await (workspace ? runOnce() : this.semaphore.pass(runOnce, { alone: true }));
    if (!wasHeldUp(second, HELD_UP_TO_GIVE_UP)) return second;
    const reason =
      'The machine is too busy to give this program its time, even alone. Run the command again when it is quieter.';
    return { ...second, ending: { kind: 'error', reason, code: 'BUSY' } };
  }

  close(): void {
    for (const { child } of this.live) child?.kill();
    this.servers?.close();
    removeFolder(this.scratch.root);
    this.unhook();
  }

  /** It keeps its turn until it closes, since what its steps start may run for as long. */
  private turnOf(workspace: Workspace, kind: string): Promise<void> {
    workspace.turn ??= new Promise((begin) => {
      const closed = new Promise<void>((resolve) => workspace.releases.add(resolve));
      void this.semaphore.pass(async () => Promise.all([begin(), closed]), { alone: workspace.isAlone, kind });
    });
    return workspace.turn;
  }

  private async runOnce<Left>(request: RunRequest<Left>, launcher: Launcher): Promise<Run & { left?: Left }> {
    const connection = new Connection(request, this);
    const runOrdinary = () => this.runOnce({ ...request, isOrdinary: true }, launcher);
    try {
      const { run, folder } = await new Supervisor(connection).run(launcher);
      if (connection.isLight && run.ending.kind === 'error') return runOrdinary();
      const clean = isSuccess(run.ending) && !request.collect;
      if (!clean && this.scratch.isFull()) throw new Error(`the disk that holds ${this.scratch.root} is full`);
      return request.collect ? { ...run, left: request.collect(folder()) } : run;
    } catch (error) {
      if (connection.isLight) return runOrdinary();
      if (error instanceof NotStarted) {
        const { printed, message } = error;
        return failedRun(`The program could not be started: ${printed ?? message}`, { printed });
      }
      return failedRun(`The program could not be run: ${causeOf(error)}.`, { code: codeOf(error) });
    } finally {
      connection.close();
    }
  }
}

/** Its ending may be the machine's doing. */
export function deservesRetry(run: Run): boolean {
  return run.ending.kind === 'error' || wasHeldUp(run, HELD_UP_TO_RETRY);
}

function wasHeldUp({ ending, heldUp = 0 }: Run, share: number): boolean {
  return ending.kind === 'timed-out' && ending.clock === 'wall' && heldUp > share;
}

/** A program spends part of its time waiting to be typed to, so more of them than cores keep the machine busy. */
function defaultJobs(): number {
  const inMemory = Math.floor(totalmem() / (2 * DEFAULT_LIMITS.memoryBytes));
  return Math.max(2, Math.min(3 * availableParallelism(), inMemory, 32));
}

export async function withHost<Result>(options: HostOptions, work: (host: Host) => Promise<Result>): Promise<Result> {
  const host = new Host(options);
  try {
    return await work(host);
  } finally {
    host.close();
  }
}
