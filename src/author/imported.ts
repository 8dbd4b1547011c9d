import type { CaseResult } from '../results/types.ts';
import type { NewCase } from '../spec/edit/save.ts';

/** A sample run as a terminal showed it, or the output of a pair, with its input. */
export interface Sample {
  output: string;
  input?: string | undefined;
}

export interface Imported {
  sample: Sample;
  /** Undefined if the spec has this file already, or its inputs could not all be worked out. */
  added: NewCase | undefined;
  /** How the reference did. Undefined if it was not run. */
  result: CaseResult | undefined;
  /** The lines at the end of the input file that were dropped. */
  unread?: string[] | undefined;
}
