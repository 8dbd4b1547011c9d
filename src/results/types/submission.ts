// One student's work, and all that was found out about it.

import type { LmsStatus } from '../../base/lms-status.ts';
import type { Enrolment } from '../../base/person.ts';
import type { CaseOutcome, CheckOutcome } from './outcome.ts';
import type { Result } from './result.ts';

/** All that was found out about one program, before points and the teacher's decisions. */
export interface Outcomes extends Pick<Result, 'submission' | 'target' | 'notices' | 'sources' | 'candidates'> {
  cases: CaseOutcome[];
  checks: CheckOutcome[];
  /** The first required file that was not found. */
  missingFile?: string | undefined;
  from?: Origin | undefined;
}

export interface SubmissionRecord {
  id: string;
  name: string;
  /** The download marks it so. `isLate` also asks the late policy. */
  late: boolean;
  /** ISO 8601, with a zone only if the download gives one. */
  submittedAt?: string | undefined;
  status?: LmsStatus | undefined;
  aliases?: string[] | undefined;
  section?: string | undefined;
  /** Only with a roster. `name` and `aliases` are then as it has them, and `inDownload` as they were. */
  roster?: Enrolment | undefined;
  inDownload?: Pick<SubmissionRecord, 'name' | 'aliases'> | undefined;
  /** The slip days that the course's earlier assignments have left them. */
  slipDaysBefore?: DayRange | undefined;
  /** With `attempt: best`, where there were several: all of them, the earliest first. */
  attempts?: Attempt[] | undefined;
  /** The same for all who handed this work in together. */
  team?: string | undefined;
  /** What the LMS called the files or folders of the latest attempt. It needs them to take feedback back. */
  namesInDownload?: string[] | undefined;
  /** The files that the teacher picked. */
  chosen?: readonly string[] | undefined;
  /** Of the contents of the files that were handed in. */
  hash: string;
  /** That of the download that it came in. */
  layout?: string | undefined;
}

export interface Attempt {
  submittedAt?: string | undefined;
  /** Before any decision or penalty, with full marks for what has no score yet. */
  score: number;
  /** Some case has none. */
  isOpen?: true | undefined;
  counts?: true | undefined;
}

export interface Source {
  file: string;
  text: string;
}

/** The download that a student's work came in. */
export interface Origin {
  /** From the output folder. */
  path: string;
  /** It marks late work, so what it does not mark was on time. */
  marksLate: boolean;
  /** The hashes of the work that this took the place of, which another download must not bring back. */
  replaces: string[];
}

/** The two differ while it is not known how late some work was. */
export interface DayRange {
  least: number;
  most: number;
}
