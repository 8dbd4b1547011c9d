// One program's scores, with the teacher's decisions laid over them.

import type { CellPlace } from '../../notices/about-notebooks.ts';
import type { Notice } from '../../notices/notice.ts';
import type { CaseOutcome, CheckOutcome } from './outcome.ts';
import type { LatePolicy } from './spec-record.ts';
import type { Source, SubmissionRecord } from './submission.ts';

export interface Result {
  spec: string;
  /** Names its record in `specs`. */
  specFile: string;
  submission: SubmissionRecord | null;
  /** The words of `nim test` that choose this program again. Absent for a submission inside a download. */
  target?: string[] | undefined;
  /** Null while a notice holds it back, and when excused. state.ts tells which. */
  score: number | null;
  maxScore: number;
  override?: Override | undefined;
  /** What the late policy did. `score` is what it left. */
  lateness?: Lateness | undefined;
  /** Only in a course that has them. */
  slipDays?: SlipDays | undefined;
  cases: CaseResult[];
  checks: CheckResult[];
  notices: Notice[];
  sources: Source[];
  /** Where no file could be run: those that the teacher may choose from. The text is empty if it is too large, or none. */
  candidates?: Source[] | undefined;
  /** What the teacher wrote beside their choice of file. */
  fileComment?: string | undefined;
  /** Who chose the file, and who decided on the deadline. */
  decidedBy?: { file: string[]; due: string[] } | undefined;
  /** What the teacher wrote on lines of `sources`. */
  comments?: LineComment[] | undefined;
}

export interface Scored {
  name: string;
  score: number | null;
  maxScore: number;
  /** For extra credit: the most that it gives, which `maxScore` leaves out. */
  extraCredit?: number;
  override?: Override | undefined;
}

export interface CaseResult extends CaseOutcome, Scored {
  /** The cases that it needs and that did not pass. `isOpen`: they have no score yet, and so may still. */
  unmet?: { names: string[]; isOpen: boolean } | undefined;
  /** The teacher has excused it or given it full marks, which is enough for the cases that need it. */
  countsAsPassed?: true | undefined;
  /** With `--repeat`, where not all its runs came out alike. The rest here is of the first that failed. */
  varies?: { runs: number; passed: number } | undefined;
  /** With `--keep`: the copy of the folder that it failed in. */
  kept?: string | undefined;
}

export interface CheckResult extends CheckOutcome, Scored {}

export interface Override {
  /** As the teacher wrote it, with commas between those of several rows. Empty for a comment alone. */
  value: string;
  /** Those of several rows have a line each. */
  comment: string;
  excused: boolean;
  /** What stood before it. */
  graded: { score: number | null; maxScore: number };
  /** In the order in which they applied. */
  rows: AppliedRow[];
  /** For a total that the teacher set and then kept: what was graded at first. */
  setOver?: Override['graded'] | undefined;
}

export interface AppliedRow {
  /** `sets`: points, a percentage or `excused`. `adjusts`: a relative value. `accepts`: `ok`. */
  effect: 'sets' | 'adjusts' | 'accepts' | 'comments';
  value: string;
  comment: string;
  /** After this row. */
  score: number | null;
  /** Its student is `*`. */
  everyone?: true | undefined;
  source?: string | undefined;
  /** The student reads its comment even on a hidden case. */
  shown?: true | undefined;
  by?: string | undefined;
}

export interface LineComment {
  file: string;
  /** Null once the student has handed in a version without that line. */
  line: number | null;
  cell?: CellPlace | undefined;
  /** The line that it was written on. */
  code: string;
  text: string;
  by?: string | undefined;
}

export interface Lateness {
  /**
   * `on-time`: by a deadline that the teacher gave. `covered`: by slip days. `unknown`: it may be late, but the download
   * does not say when it came.
   */
  state: 'late' | 'covered' | 'waived' | 'on-time' | 'unknown';
  /** The deadline that held for this student. */
  due?: string | undefined;
  /** How long after it the work came. */
  minutes?: number | undefined;
  /** How many times the penalty was taken. */
  periods: number;
  per?: LatePolicy['per'];
  /** The total before the penalty. */
  before: number | null;
  /** The points taken off. Null while there is no total. */
  penalty: number | null;
  /** More may be due than could be shown, and the teacher has not said otherwise. */
  unsure?: true | undefined;
  /** More would be due if the slip days that are in doubt have been spent. */
  restsOnSlipDays?: true | undefined;
  /** The LMS marked the work late, and the teacher has yet to say whether its penalty applies or the spec's. */
  unconfirmed?: true | undefined;
  /** It is waived here because the LMS takes its own. */
  leftToLms?: true | undefined;
  /** From the teacher's rows for `due`. */
  comment: string;
}

export interface SlipDays {
  /** On this assignment. */
  spent: number;
  /** After it. */
  left: number;
  /** Fewer than `left`, while it is not known how late this or an earlier assignment was. */
  leastLeft: number;
}
