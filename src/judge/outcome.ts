import type { Notebook } from '../languages/python/notebook/cells.ts';
import { DURATION_MS, type Outcome, type ShownFile, type Tampering, type Verdict } from '../results/types.ts';
import type { Run, Unusable } from '../run/types.ts';
import type { CallsReport } from './marks.ts';
import type { Output } from './output.ts';

export type CaseRun = Run &
  Pick<Output, 'written' | 'ruling'> & {
    shown?: ShownFile[] | undefined;
    /** What one of our runners reported, over as many runs as it took. */
    report?: CallsReport;
    signsInSource?: Tampering[];
    /** Those among the program's files, by the names of their scripts. */
    notebooks?: ReadonlyMap<string, Notebook>;
    /** What a notebook that Python itself started wrote of the statements that it passed over. */
    skippedNotes?: string | Unusable | undefined;
  };

export function neverRan(verdict: Verdict, message: string, log?: string): Outcome {
  return { verdict, transcript: '', typed: [], guessed: false, message, log };
}

/** What an outcome keeps of a run. */
export function observed({ stderr, endOfInput, shown, ...run }: CaseRun): Omit<Outcome, 'verdict'> {
  return {
    transcript: run.transcript,
    typed: run.typed,
    ...(stderr !== undefined && { stderr }),
    ending: run.ending,
    guessed: run.guessed,
    ...(endOfInput && { endOfInput: true }),
    ...(shown && { shown }),
    [DURATION_MS]: run.wallMs,
  };
}

export interface Judged {
  outcome: Outcome;
  /** Undefined if the program never ran. */
  run?: CaseRun;
}

/** The log of the build or the crash, and the last of what the program printed. */
export function lastWords({ log = '', transcript, stderr = '' }: Outcome): string {
  return `${log}\n${transcript.slice(-4000)}\n${stderr.slice(-4000)}`;
}
