import { DURATION_MS, type Outcome, type Verdict } from '../results/types.ts';
import type { Run } from '../run/types.ts';
import type { Output } from './matcher.ts';

export type CaseRun = Run & Pick<Output, 'written'>;

export function neverRan(verdict: Verdict, message: string, log?: string): Outcome {
  return { verdict, transcript: '', typed: [], guessed: false, message, log };
}

/** What an outcome keeps of a run. */
export function observed({
  transcript,
  typed,
  stderr,
  ending,
  guessed,
  endOfInput,
  wallMs,
}: Run): Omit<Outcome, 'verdict'> {
  return {
    transcript,
    typed,
    ...(stderr !== undefined && { stderr }),
    ending,
    guessed,
    ...(endOfInput && { endOfInput: true }),
    [DURATION_MS]: wallMs,
  };
}

export interface Judged {
  outcome: Outcome;
  /** Undefined if the program never ran. */
  run?: CaseRun;
}
