import type { Dialogue } from '../base/text/transcript.ts';
import type { Mismatch } from '../compare/compare.ts';
import type { Spot } from '../notices/about-failures.ts';
import type { Code, FactsOf } from '../notices/notice.ts';

/** Something in a program's source that can make it fail here, whatever its logic. */
export interface Cause {
  code: { [Name in Code]: [Spot, FactsOf<Name>] extends [FactsOf<Name>, Spot] ? Name : never }[Code];
  /** The names of the files that it concerns. */
  files: RegExp;
  /** Matches the telling part of the source. */
  source: RegExp;
  applies(failure: Failure, found: string): boolean;
}

/** What is known of one case that failed. */
export interface Failure extends Dialogue {
  /** Set if the program did not work at all. */
  stopped: 'build-failed' | 'crashed' | undefined;
  /** The log of the build or the crash, and the last of what the program printed. */
  said: string;
  mismatch: Mismatch | undefined;
  ran: boolean;
  exited: boolean;
  wantsMoreInput: boolean;
  skippedStatements: boolean;
  /** That of the grading machine, as Node names it. */
  platform: string;
}
