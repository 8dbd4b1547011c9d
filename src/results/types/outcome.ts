// What one run or one check came to. It is stored as it is.

import type { Sent } from '../../base/terminal/keys.ts';
import type { Typed } from '../../base/text/transcript.ts';
import type { Mismatch } from '../../compare/compare.ts';
import type { Trace } from '../../languages/traces.ts';
import type { CellPlace } from '../../notices/about-notebooks.ts';
import type { Tampering } from '../../notices/about-tampering.ts';
import type { Ending } from '../../run/types.ts';

/** A symbol, which JSON leaves out: the same work must give the same results. */
export const DURATION_MS = Symbol('duration');

/** What a failed part raised. It names the teacher's files too, so it is not stored: `causes` are made of it. */
export const TRACE = Symbol('trace');

export type Verdict =
  | 'error'
  | 'undecided'
  | 'missing-file'
  | 'build-failed'
  | 'wants-more-input'
  | 'timed-out'
  | 'too-much-output'
  | 'out-of-memory'
  | 'crashed'
  | 'wrong-output'
  | 'wrong-layout'
  /** It passed, but needs a case that did not. No outcome has this: needs.ts gives it to a result. */
  | 'blocked'
  /** Only in `nim test`: it says nothing of the program, and `message` has the reason. */
  | 'skipped'
  | 'passed';

/** What became of one run. It does not depend on points, so it can be kept when they change. */
export interface Outcome {
  verdict: Verdict;
  transcript: string;
  /** How many characters were dropped from the end of `transcript`, to bound its size. */
  transcriptCut?: number;
  typed: Typed[];
  stderr?: string;
  ending?: Ending;
  guessed: boolean;
  /** It waited after the last input, and was sent ^D. */
  endOfInput?: true;
  [DURATION_MS]?: number | undefined;
  /** What went wrong apart from the difference: a crash, a limit, a missing file. */
  message?: string | undefined;
  /** The output of a failed build, or a crash's last words. */
  log?: string | undefined;
  /** Only for a submission: the errors at lines of its own, and then the compiler's warnings. */
  causes?: Cause[] | undefined;
  /** What a judge printed as it failed. Only the teacher may read it. */
  judgeLog?: string | undefined;
  mismatch?: CaseMismatch | undefined;
  /** Set for a run on an emulated terminal, whose size it gives. `transcript` is then a screen that differs, or the last. */
  terminal?: string | undefined;
  /** The step that failed. All else here is of that step. */
  step?: StepRecord | undefined;
  /** For a failed step or screen, or with `any-of`: the text that `transcript` was held against, in place of the case's. */
  expected?: string | undefined;
  /** The lines and keys that led to the failure, where `typed` does not say. */
  sent?: Sent[] | undefined;
  /** The calls, tests, values or stretches of dialogue that pass or fail one by one. */
  parts?: CasePart[] | undefined;
  /** The top-level statements that were passed over while a module was loaded. */
  skipped?: { place: string; reason: string }[] | undefined;
  /** What the run left for the teacher to look at, such as plots. */
  shown?: ShownFile[] | undefined;
  /** The unit tests stopped before they reported, so some that pass may not have been counted. */
  lostReport?: true | undefined;
  /** These files had an equal claim to supply a name, and with another of them, other calls pass. */
  rivals?: { name: string; files: string[] }[] | undefined;
  /** All was right but for a signal, and any status would do. A sandbox gives a signal as a status, so it may have been one. */
  mayBeStatus?: true | undefined;
  /** Why no unit test counts as passed, whatever was reported. */
  tampering?: Tampering | undefined;
}

export interface CaseOutcome extends Outcome {
  name: string;
  /** Where the first differing expected line is written. */
  expectedAt?: { file: string; line: number } | undefined;
}

export interface Cause {
  by: 'exception' | 'sanitizer' | 'compiler' | 'warning';
  /** The exception's type, the sanitizer's name for the error, or the warning's option. */
  type: string;
  /** The tool's own words. */
  said: string;
  file: string;
  line: number;
  cell?: CellPlace | undefined;
  /** That line of the source. */
  code: string;
  /** The function that holds it. */
  within?: string | undefined;
  /** The names of those that failed of it, where that is known. */
  parts?: string[] | undefined;
}

export interface StepRecord {
  /** Counted from 1. */
  number: number;
  of: number;
  io: 'terminal' | 'pipe';
  /** In a page, whose steps are known by their lines. */
  line?: number;
  /** Its own `run` and `args`, if it has any. */
  command?: string;
}

export interface CasePart {
  name: string;
  passed: boolean;
  /** For a submission's failed call or test: the function of its own that the name speaks of. */
  tests?: string | undefined;
  /** What the program gave in place of the right answer, with no word of ours. Mistakes are told apart by it. */
  got?: string | undefined;
  /** Why it failed. It may have several lines. */
  message?: string | undefined;
  [TRACE]?: Trace | undefined;
  /** Where it is more than a pass or a failure: how much it earned, on a scale of its own. */
  earned?: { score: number; outOf: number } | undefined;
  /** An entry for Gradescope's leaderboard. */
  leaderboard?: { name: string; value: string | number | null; order: string } | undefined;
  /** In points. Only results have these, and only where the parts are not all alike. */
  score?: number;
  maxScore?: number;
}

/** `file` is where the copy lies, from the output folder. Its extension is ours: png, jpg, gif, svg, txt or bin. */
export type ShownFile = ({ file: string } | { problem: string }) & {
  name: string;
  /** Set for an image. */
  figure?: 'drawn' | 'empty';
};

export interface CaseMismatch extends Mismatch {
  in: 'transcript' | 'contains' | 'stderr' | 'file' | 'judge';
  /** The lines of a judge's message. The first is the diagnosis. */
  said?: string[];
  /** Which `screen` of the input differs, counted from 1. Absent for the text at the end. */
  screen?: number;
  /** Which of several right outputs it was held against, as the closest. Counted from 1. */
  anyOf?: { number: number; of: number };
  /** The written file that differs. */
  file?: string;
  /** For `wrong-layout`: the least that the spec's `compare` would have to say for the case to pass. */
  passesWith?: Record<string, string> | undefined;
}

/** What a check found. As with a case, the points come later. */
export interface CheckOutcome {
  name: string;
  /**
   * `no-code`: there is nothing of the student's that could meet it.
   * `command-failed`: its command failed without naming a line, as it does when it is itself broken.
   * `unchecked`: it could not be applied, which may not be the student's fault.
   */
  state: 'met' | 'not-met' | 'no-code' | 'command-failed' | 'unchecked' | 'manual';
  findings: Finding[];
}

export interface Finding {
  file: string;
  /** Null when it is about the file as a whole. */
  line: number | null;
  /** Where that line is, if the file stands for a notebook. */
  cell?: CellPlace | undefined;
  message: string;
  /** Only an estimate, which deducts nothing by itself. */
  review?: boolean;
  /** The check's score turns on it and the source does not settle it, so the grade is held. */
  unsure?: boolean;
}
