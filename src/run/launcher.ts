import type { Child, WatchPlan } from './process/child.ts';
import type { LaunchPlan } from './process/spawn.ts';
import type { Scratch } from './scratch.ts';
import type { Driver } from './terminal/driver.ts';
import type { RunRequest } from './types.ts';
import type { Fork } from './warm/server.ts';
import type { Servers } from './warm/servers.ts';

/** One way to start programs: as they are, as another user, or in a sandbox. */
export interface Launcher {
  /** Settles once any handshake is over and the program itself runs. Throws, with the cause, if it never got that far. */
  launch(request: RunRequest, context: LaunchContext): Promise<Launched>;
}

export interface LaunchContext {
  driver: Driver;
  scratch: Scratch;
  /** Undefined where every run starts cold. */
  servers: Servers | undefined;
  /** Starts the run's one process, connected to its terminal or pipes. The caller ends it, whatever happens. */
  spawn(plan: LaunchPlan): Promise<Child>;
  /** The same for a server's fork. */
  adopt(fork: Fork, plan: WatchPlan): Child;
}

export interface Launched {
  child: Child;
  /** Where the files that the program left can be read, once it has ended. */
  folder: string;
  /** Hides in the output what differs from run to run. */
  stabilise(output: string): string;
  /** Frees the folder. */
  close(): void;
}

/** The launcher's own programs failed. What they printed says why. */
export class NotStarted extends Error {
  printed: string | undefined;

  constructor(message: string, printed?: string) {
    super(printed ?? message);
    this.printed = printed;
  }
}

/** A program that a launcher needs is not on this machine. */
export class NotInstalled extends Error {}
