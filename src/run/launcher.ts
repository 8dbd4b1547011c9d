import type { LandlockGaps } from '../languages/landlock-gaps.ts';
import type { Connection } from './connection.ts';
import type { Child } from './process/child.ts';
import type { RunRequest } from './types.ts';

/**
 * One way to start programs: as they are, or in a sandbox. It settles once any handshake is over and
 * the program itself runs, and throws, with the cause, if it never got that far.
 */
export interface Launcher {
  (request: RunRequest, connection: Connection): Promise<Launched>;
  /** Set for Landlock, whose runs can read each other's command lines, and lack some of what bubblewrap gives. */
  landlock?: LandlockGaps | undefined;
}

export interface Launched {
  child: Child;
  /** Where the files that the program left can be read, from its end until the connection is closed. */
  folder: string;
  /** Hides in the output what differs from run to run. */
  stabilise?(output: string): string;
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
