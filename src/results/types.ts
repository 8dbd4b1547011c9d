// Outcomes, which are stored, and the results that every report is drawn from. docs/json.md describes those for users.

import type { Command } from '../base/command.ts';
import type { LmsStatus } from '../base/lms-status.ts';
import type { Enrolment, Person } from '../base/person.ts';
import type { Sent } from '../base/terminal/keys.ts';
import type { Typed } from '../base/text/transcript.ts';
import type { Mismatch } from '../compare/compare.ts';
import type { Trace } from '../languages/traces.ts';
import type { CellPlace } from '../notices/about-notebooks.ts';
import type { Tampering } from '../notices/about-tampering.ts';
import type { Notice } from '../notices/notice.ts';
import type { Ending, Sandbox } from '../run/types.ts';

export type { Difference } from '../compare/compare.ts';
export type { Tampering };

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

export interface Results {
  format: 1;
  sandbox: Sandbox;
  /** Those that are about no one student. */
  notices: Notice[];
  /** What all results of one spec share. */
  specs: SpecRecord[];
  /** Only from `grade`. */
  download?: { path: string; layout: string; unassigned: string[] };
  /** Only with a roster: those on it who have handed in nothing. */
  absent?: Person[] | undefined;
  /** What the teacher has decided about mistakes that students share. The points are in each one's `override`. */
  credits?: Credit[] | undefined;
  /** Only from `grade`: what the class got wrong, the most common first. */
  mistakes?: { id: string; description: string; students: string[] }[] | undefined;
  /** Only from `grade`, and only for the teacher. */
  similarity?: Similarity | undefined;
  results: Result[];
}

/** All that grading found out about a class, before the teacher's decisions. */
export interface ClassOutcomes extends Pick<Results, 'sandbox' | 'notices' | 'download' | 'absent' | 'similarity'> {
  spec: SpecRecord;
  parts: PartIdentity[];
  /** The names of the cases that the reference has passed. */
  proven: string[];
  /** The hash of all that a whole grading depended on. */
  inputs?: string | undefined;
  students: Outcomes[];
}

/** What a case or check is, whatever it is called and worth. The hashes are left out where they are not known. */
export interface PartIdentity {
  name: string;
  /** Of what it asks of a program. */
  content?: string | undefined;
  /** Of all that its outcomes depend on, such as limits. */
  conditions?: string | undefined;
  /** What decisions know it by. It stays for as long as the content does. */
  version: string;
}

/** Which programs of a class are much alike. No score depends on it. */
export interface Similarity {
  compared: number;
  /** The ids of those with no source in a language that we know. */
  notCompared: string[];
  /** Most students have too little code of their own for likeness to mean much. */
  tooShort: boolean;
  /** The median of each student's similarity to the one most like them, short of those nearly the same. */
  typical: number;
  /** The lowest similarity of a pair that stands out, or 1 if none does. */
  standsOutFrom: number;
  clusters: SimilarCluster[];
  /** The few that are most alike without standing out. */
  closest: SimilarPair[];
  /** The other years' submissions that those pairs show. */
  earlier: { id: string; name: string; sources: Source[] }[];
  /** Where those years were read from. */
  earlierPaths?: string[] | undefined;
  /** Of all that it was worked out from. */
  hash?: string | undefined;
}

export interface SimilarCluster {
  students: string[];
  /** The closest that join them all. */
  pairs: SimilarPair[];
}

export interface SimilarPair {
  students: [string, string];
  /** From 0 to 1. */
  similarity: number;
  aboveTypical: number;
  parts?: MatchingPart[] | undefined;
}

/** In the order of the pair's students. */
export type MatchingPart = [SourceSpan, SourceSpan];

export interface SourceSpan {
  file: string;
  /** The first line and the last. */
  from: number;
  to: number;
}

export interface Credit {
  /** Names one way in which the mistake shows. */
  mistake: string;
  /** Of the points that it costs. */
  percent: number;
  comment: string;
  by?: string | undefined;
}

export interface SpecRecord {
  name: string;
  file: string;
  /** Of all in the spec that can change a score. */
  hash: string;
  /** Program → its version, for those that ran submissions. */
  interpreters: Record<string, string>;
  cases: CaseRecord[];
  rubric: RubricRecord;
  /** In a student kit: the hidden cases that it leaves out. */
  withheld?: { cases: number; points: number } | undefined;
}

export interface CaseRecord {
  name: string;
  /** In the spec. */
  line: number;
  points: number;
  input: string[];
  io: 'terminal' | 'pipe';
  /** The expected transcript, patterns and all. */
  expected?: string | undefined;
  hidden: boolean;
  /** A `judge` decides it, so a student's kit lacks it. */
  judged?: true | undefined;
  hint?: string | undefined;
  /** What the reference left of the files in `show`. */
  shown?: ShownFile[] | undefined;
  /** By the names of its tests. */
  labels?: Record<string, TestLabel> | undefined;
}

/** How a test is shown on Gradescope. */
export interface TestLabel {
  title?: string | undefined;
  number?: string | undefined;
  tags?: string[] | undefined;
  visibility?: string | undefined;
}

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

export interface CaseOutcome extends Outcome {
  name: string;
  /** Where the first differing expected line is written. */
  expectedAt?: { file: string; line: number } | undefined;
}

export interface CheckResult extends CheckOutcome, Scored {}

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

/** All that was found out about one program, before points and the teacher's decisions. */
export interface Outcomes extends Pick<Result, 'submission' | 'target' | 'notices' | 'sources' | 'candidates'> {
  cases: CaseOutcome[];
  checks: CheckOutcome[];
  /** The first required file that was not found. */
  missingFile?: string | undefined;
  from?: Origin | undefined;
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

/** What things are worth. A spec is one. */
export interface Rubric extends RubricRecord {
  name: string;
  label: string;
}

export interface RubricRecord {
  cases: readonly CaseRubric[];
  checks: readonly CheckRubric[];
  late?: LatePolicy | undefined;
}

export interface CaseRubric {
  name: string;
  points: number;
  layoutCredit: number;
  credit?: 'whole' | 'parts' | undefined;
  partPoints?: Record<string, number> | undefined;
  extraCredit?: boolean | undefined;
  needs?: string[] | undefined;
}

export interface CheckRubric {
  name: string;
  points: number;
  penalty: number;
  manual: boolean;
  /** Its command. Results keep only whether it has one. */
  run?: Command | boolean | undefined;
}

/** A share is of what was earned. */
export type LateCost = { points: number } | { share: number };

export interface LatePolicy {
  /** ISO 8601. With none, the policy is for those whom the download marks late. */
  due?: string | undefined;
  /** The name of the class's time zone, in which days are counted and times with no offset are read. */
  zone?: string | undefined;
  penalty: LateCost;
  /** The most that the penalties add up to. */
  max?: LateCost | undefined;
  /** With none, the penalty is taken once. */
  per?: 'day' | 'hour' | undefined;
  graceMs: number;
}

/** The two differ while it is not known how late some work was. */
export interface DayRange {
  least: number;
  most: number;
}

export interface SlipDays {
  /** On this assignment. */
  spent: number;
  /** After it. */
  left: number;
  /** Fewer than `left`, while it is not known how late this or an earlier assignment was. */
  leastLeft: number;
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

export interface Scored {
  name: string;
  score: number | null;
  maxScore: number;
  /** For extra credit: the most that it gives, which `maxScore` leaves out. */
  extraCredit?: number;
  override?: Override | undefined;
}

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
