import type { LandlockGaps } from '../languages/landlock-gaps.ts';
import type { Connection } from './connection.ts';
import type { Child, Running } from './process/child.ts';
import type { RunRequest } from './types.ts';

/**
 * One way to start programs: as they are, or in a sandbox. It settles once any handshake is over and
 * the program itself runs, and throws, with the cause, if it never got that far.
 */
export interface Launcher<Result = Launched> {
  (request: RunRequest, connection: Connection): Promise<Result>;
  /** Set for Landlock, whose runs can read each other's command lines, and lack some of what bubblewrap gives. */
  landlock?: LandlockGaps | undefined;
}

export interface Launched {
  child: Running;
  /** Where the files that the program left can be read, from its end until the connection is closed. */
  folder: string;
  /** Where something untrusted may still be at work in that: a copy to read in its place. */
  stillFolder?: (() => string) | undefined;
  /** Hides in the output what differs from run to run. */
  stabilise?(output: string): string;
}

/** A process of its own, and not a step in a shell. */
export interface Started extends Launched {
  child: Child;
}

/** The launcher's own programs failed. What they printed says why. */
export class NotStarted extends Error {
  constructor(
    message: string,
    public printed?: string,
  ) {
    super(printed ?? message);
  }
}

/** A program that a launcher needs is not on this machine. */
export class NotInstalled extends Error {}
