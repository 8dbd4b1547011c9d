// How functions are called in one language. A runner of ours loads the student's code and makes the calls, of which it
// is told nothing but the code. It is started with these words: a token, the number of the case, and what to skip (the
// numbers of calls, and the places of top-level statements). It reports in marks, which are lines of its output that
// begin with the token and have a line break before them. So they stand in order among all that is printed and typed.
//
//   TOKEN load "FILE:LINE"                   a top-level statement is about to run
//   TOKEN skipped ["FILE:LINE", "why"]       and was given up
//   TOKEN stuck ["FILE:LINE", "why"]         or cannot be, so the runner ends, to be started again without it
//   TOKEN unreadable "why"                   the file cannot be loaded at all
//   TOKEN tests ["name", ...]                the unit tests that were found, which then count as the calls
//   TOKEN seal WORD                          a program can find the token, so from here on `done` must say "WORD N"
//   TOKEN changed "name"                     this part of the test framework has been replaced
//   TOKEN cannot WORD "why"                  the tests cannot be run here, which is no fault of the student's
//   TOKEN begin N
//   TOKEN about WORD {...}                   what a test says of itself, as JSON: see `About` in judge/marks.ts
//   TOKEN shown ["output", "value", "error"] what a doctest's example wrote to sys.stdout, in place of all that it printed
//   TOKEN returned VALUE                     VALUE is a literal, as compare/values/literal.ts reads them
//   TOKEN done                               it was a statement, or a test that passed
//   TOKEN raised [["Type", "ItsParent", ...], "message", "where"]

import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import type { Notation } from '../compare/values/literal.ts';

export interface CallAdapter {
  notation: Notation;
  /** Statements end with a semicolon, and have no value. */
  hasSemicolons: boolean;
  /** The programs that it starts, given those that the spec's own commands name. */
  programs(named: readonly string[]): string[];
  harness(job: CallJob): Harness | Promise<Harness>;
  /** The name that an exception's or a compiler's message says is not there. */
  missingName(message: string): string | undefined;
  /** The functions that a source surely defines at its top level. Absent where a call cannot reach a library's instead. */
  functionsIn?(source: string): string[];
  /** False only if the source surely does not define it. */
  mayDefine?(source: string, name: string): boolean;
  /** For a compiled language: the calls that a failed build complains of. */
  blame?(log: string, job: CallJob, harness: Harness): BlamedCall[];
  /** Where calls are compiled as part of the module: the files that can take its place for these, if it is of no use. */
  otherModules?(job: CallJob, codes: readonly string[]): string[];
}

export interface CallJob extends Builder {
  module: string;
  /** All that is in the program's folder. */
  files: readonly NamedFile[];
  /** Empty for a file that is not source. */
  textOf(file: NamedFile): string;
  /** The code of each call of each case. Cases share a build. Null leaves a call out. */
  cases: readonly (readonly (string | null)[])[];
  /** The words of the spec's own commands, from which the compiler and its flags are taken. */
  words: readonly string[];
  ownership: Ownership;
  /** Set where the calls are a doctest's examples. `starts` are the numbers of those that begin a docstring. */
  doctests?: { starts: number[]; setUp: string[]; isTestFile: boolean; isText: boolean } | undefined;
  /** For each of the harness's `rivals` in turn, the number of the file to take. The first, where there is none. */
  picks: readonly number[];
}

/** What a harness needs to choose among the files of a compiled program. */
export interface Builder {
  claimOf(name: string): number;
  /** Runs a step in the program's folder, once however often it is asked. */
  tool(step: Step): Promise<Built>;
}

/** A file's right to supply what the calls need. The lowest wins. */
export const CLAIM = { named: 0, fitsPattern: 1, given: 2, beside: 3, elsewhere: 4 };

export function withBestClaim<File extends { claim: number }>(files: readonly File[]): File[] {
  return files.filter(({ claim }) => files.every((other) => claim <= other.claim));
}

export interface Step extends Pick<Harness, 'runners' | 'files'> {
  build: string[];
  /** What earlier steps made. */
  inputs?: NamedFile[];
  /** No submission can make it fail. */
  isOurs?: boolean;
}

export interface Built {
  failed: boolean;
  log: string;
  /** What it added to HARNESS_FOLDER. */
  made: NamedFile[];
}

/** Why a file that has a symbol cannot be linked. */
export interface Fault {
  symbol: string;
  file: string;
  log: string;
}

/** Files with an equal claim to supply a name. */
export type Rivals = { name: string; files: string[] };

/** The names of Python files, by which the guards tell whose code is whose. */
export interface Ownership {
  /** The teacher's. */
  given: string[];
  /** The student's that the spec names. */
  required: string[];
  /** Those, and the student's that fit a pattern of the spec's. */
  asked: string[];
  /** All that the spec names, whether the student has them or not. */
  handedIn: string[];
}

/** Our own files and commands around a student's, in place of those of the spec. */
export interface Harness {
  /** The names of files in the language's `runner` folder, which go into HARNESS_FOLDER as they are. */
  runners: readonly string[];
  /** Name → text. */
  files: Record<string, string>;
  build?: Command | undefined;
  /** In place of `build`, if the harness has run its own steps. */
  built?: Built;
  command: string[];
  /** The source files that were not built. */
  unused?: string[];
  faults?: Fault[];
  rivals?: Rivals[];
}

export interface BlamedCall {
  caseIndex: number;
  callIndex: number;
  message: string;
  /** It has no value, and would compile as a statement. */
  isVoid?: boolean;
  /** The file that is at fault, and not the call. It has no log if it was not handed in. */
  needs?: { file: string; log?: string | undefined } | undefined;
}

/** Out of the way of a student's files. */
export const HARNESS_FOLDER = '.nim';

/** The functions that code calls by their bare names. */
export function calledIn(code: string): string[] {
  const bare = code.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, '""');
  return bare.match(/(?<![\w$.]|->|::)\w+(?=\s*\()/g) ?? [];
}

/** In a language with semicolons. A block counts, but the braces of `new int[] {1}` do not. */
export function isStatement(code: string): boolean {
  const bare = code.replace(/\s*\/\/[^"'\n]*$/, '').trim();
  return bare.endsWith(';') || (bare.endsWith('}') && /^(?:for|while|if|switch|try|\{)/.test(bare));
}

/** Its variable must outlive it, so it cannot be skipped or guarded in a compiled runner: only left out of the build. */
export function isDeclaration(code: string): boolean {
  return /(?:^|[;\n])\s*(?!(?:return|throw|new|delete|else|assert|goto|do)\b)[\w:.]+(?:<.*>)?(?:\[\]|[\s*&])+(?:[\w:]+[\s*&]+)*\w+\s*[=;[({,]/.test(
    code,
  );
}
