// The library. docs/library.md describes it.
import { UserError } from './base/user-error.ts';
import { compare as compareDialogue, type Mismatch } from './compare/compare.ts';
import { expectation } from './compare/match.ts';
import { type CompareOptions, DEFAULT_COMPARE } from './compare/options.ts';
import { patternMistakes } from './compare/pattern.ts';
import { gradeClass } from './grade/class.ts';
import { selectCases } from './grade/select.ts';
import { testSpec } from './grade/test-spec.ts';
import {
  type ReportedCase as CaseResult,
  type ReportedResult as Result,
  type ReportedResults as Results,
  reported,
  unreported,
} from './report/json.ts';
import { painter } from './report/terminal/style.ts';
import { textReport } from './report/terminal/test-report.ts';
import { withHost } from './run/host.ts';
import { loadSpec as load } from './spec/load.ts';
import type { Case, Spec } from './spec/types.ts';

export type { CheckResult, Difference, Finding } from './results/types.ts';
export type { Case, CaseResult, CompareOptions, Mismatch, Result, Results, Spec };
export type Verdict = CaseResult['verdict'];
export { UserError };

export interface RunOptions {
  /** For submissions. Default `auto`, which throws where no sandbox works. */
  sandbox?: 'auto' | 'bubblewrap' | 'landlock' | 'none';
  /** Starts every run of a submission from nothing, as `--cold` does. */
  cold?: boolean;
  /** How many programs run at once. */
  jobs?: number;
}

export interface ReplayOptions extends RunOptions {
  /** Words, or a string for the shell. It runs in a copy of the current folder, in place of the spec's reference. */
  command?: string | string[];
  /** The path of one student's file, zip or folder. */
  submission?: string;
  /** The names of the cases to run, or globs. Default: all. */
  cases?: string[];
}

export interface GradeOptions extends RunOptions {
  /** Where reports and the cache go. Default `nim-results`. */
  out?: string;
  only?: string;
  fresh?: boolean;
  /** As `--same-assignment`. */
  sameAssignment?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** Takes a path or `builtin:NAME`. Throws a UserError that lists all the spec's mistakes. */
export function loadSpec(path: string): Spec {
  return load(path);
}

/** What `nim test` does, for one spec. */
export async function replay(spec: Spec, options: ReplayOptions = {}): Promise<Results> {
  const [chosen = spec] = selectCases([spec], options.cases);
  return reported(await withHost(options, (host) => testSpec(chosen, host, options)));
}

/** Holds any text against expected text and its patterns. Undefined means that they match. */
export function compare(expected: string, actual: string, options: Partial<CompareOptions> = {}): Mismatch | undefined {
  const [mistake] = patternMistakes(expected);
  if (mistake) throw new UserError(`Line ${mistake.line}: ${mistake.message}`);
  const lines = (text: string) => (options.bytes === 'exact' ? text : text.replaceAll('\r\n', '\n'));
  return compareDialogue(expectation(lines(expected), { ...DEFAULT_COMPARE, ...options }), {
    transcript: lines(actual),
    typed: [],
  });
}

/** What `nim grade` does, reports included. */
export async function grade(spec: Spec, submissions: string, options: GradeOptions = {}): Promise<Results> {
  return reported((await gradeClass(spec, submissions, options)).results);
}

/** The text that `nim test` prints, without colour. */
export function explain({ notices = [], results, ...shared }: Results): string {
  const own = results.map((result) => ({
    ...result,
    cases: result.cases.map(unreported),
    notices: notices.filter(({ student }) => student === result.submission?.id),
  }));
  return textReport({ ...shared, notices, results: own }, { paint: painter(false), self: ['npx', 'nim'] });
}
