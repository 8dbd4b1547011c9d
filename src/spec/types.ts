// A spec after loading: defaults filled in, paths absolute, and the files it names read.

import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import type { Limits } from '../base/limits.ts';
import { once } from '../base/once.ts';
import type { TerminalSize } from '../base/terminal/size.ts';
import type { Check } from '../checks/check.ts';
import type { StarterFile } from '../checks/starter.ts';
import type { CompareOptions } from '../compare/options.ts';
import type { Content } from '../compare/output.ts';
import type { Suite } from '../languages/python/calls.ts';
import type { Doctests } from '../languages/python/doctests.ts';
import type { LatePolicy, TestLabel } from '../results/types.ts';

export interface Spec {
  name: string;
  file: string;
  /** What to call it on a command line: a path, or `builtin:…`. */
  label: string;
  /** The reference: a command, or `builtin:…`. */
  program?: Command;
  /** The reference as a file or folder that is built and run like a submission. */
  solution?: string;
  submission?: SubmissionRules;
  /** Prompt → the only answers that `explore` may give there. */
  answers: Record<string, string[]>;
  /** A case with nothing but what the top of the spec gives to all. */
  defaults: DialogueCase;
  cases: Case[];
  checks: Check[];
  late?: LatePolicy | undefined;
  attempt?: 'latest' | 'best' | undefined;
  /** Of a page: the lines that look like commands, but are neither run nor marked to be skipped. */
  unmarked?: number[] | undefined;
  /** In a student kit: what grading has beyond these cases. */
  withheld?: { cases: number; points: number } | undefined;
  /** What students began from. `starterFiles` gives it as a list. */
  starter?: StarterFile | StarterFile[] | undefined;
}

export interface SubmissionRules {
  /** Names or globs that must be there. */
  files: string[];
  build?: Command;
  run: Command;
}

/** The kinds differ only in how the text that is compared gets obtained. Each has a file in kinds/. */
export type Case = DialogueCase | StepsCase | CallsCase | TestsCase;

/** The program is run once, and typed to or given its input through a pipe. */
export interface DialogueCase extends CaseFields {
  kind: 'dialogue';
  /** For a step: the files that any step of its case must leave, or not. */
  leftLater?: string[];
}

/** Several runs, one after the other, in one fresh folder and HOME. */
export interface StepsCase extends CaseFields {
  kind: 'steps';
  steps: DialogueCase[];
}

/** Functions of a module are called. `transcript` has the calls, with what each must print and return. */
export interface CallsCase extends CaseFields {
  kind: 'calls';
  /** The code of all the cases that can share a build with this one, whose own is at `index`. */
  batch?: { cases: string[][]; index: number };
  /** The functions that must be the program's own. By default, those of the calls that the reference defines. */
  defines?: string[] | undefined;
  /** Set where the calls are a doctest's examples. `transcript` then has them as doctest writes them. */
  doctests?: Doctests;
  /** The names of the docstrings to run. By default, all. */
  tests?: string[] | undefined;
}

/** The teacher's unit tests are run. */
export interface TestsCase extends CaseFields {
  kind: 'tests';
  /** The name of a Python file among `files`. */
  unittest?: string | undefined;
  pytest?: string | undefined;
  /** The names of those among `files` that pytest reads by itself, such as conftest.py. */
  configuration?: string[] | undefined;
  /** What Gradescope's decorators say of each of `tests`. No key sets it. */
  labels?: Record<string, TestLabel> | undefined;
  /** Or where `run` leaves a report. */
  junit?: string | undefined;
  /** The names of the tests that must pass. By default, those that the reference's run reports. */
  tests?: string[] | undefined;
}

/** What a case of any kind has. keys/case.ts says which key of a spec fills each. */
export interface CaseFields {
  name: string;
  /** Its line in the spec. */
  line: number;
  points: number;
  /** The share of the points, from 0 to 1, that `wrong-layout` earns. */
  layoutCredit: number;
  credit?: 'whole' | 'parts' | undefined;
  /** What each part is worth, by its name. They add up to `points`. Without them, the parts share those equally. */
  partPoints?: Record<string, number> | undefined;
  extraCredit?: boolean | undefined;
  /** The names of the cases that must pass for this one to earn its points. */
  needs?: string[] | undefined;
  /** Why `nim test` does not run it. */
  skip?: string | undefined;
  /** It is run only where this succeeds. */
  skipUnless?: Command | undefined;
  /** The file whose functions are called. */
  module?: string | undefined;
  seed?: number | undefined;
  /** The names of files that the run leaves, which are kept to be looked at. */
  show?: string[] | undefined;
  /** How many figures the run must draw. By default, as many as the reference's does. */
  figures?: number | undefined;
  /** NumPy and pandas are told to leave nothing out of what they print. No key sets it. */
  printsWhole?: boolean;
  /** It is a student's work that is run. No key sets it. */
  isForSubmission?: boolean;
  /** Set for the case of a page, and its steps. No key sets it. */
  page?: PageStep;
  /** Where a copy of the folder goes when a run has ended. No key sets it. */
  keepAs?: string | undefined;
  input: string[];
  /** All of `input` in order, where it has keys or screens beside its lines. */
  script?: ScriptItem[] | undefined;
  /** Set where a whole terminal is emulated. */
  terminal?: TerminalSize | undefined;
  inputFile?: string;
  /** Verbatim: what `inputFile` sends down a pipe, where that is not just the lines of `input`, each with a newline. */
  pipedInput?: string;
  /** The input was a `|` block, from whose end YAML drops bare Enters. */
  inputIsBlock: boolean;
  transcript?: Expected;
  /** With `any-of`: the right outputs after the first, which is `transcript`. */
  alternatives?: Expected[] | undefined;
  /** It decides on the output, and `transcript` is only data for it. */
  judge?: Judge | undefined;
  stderr?: Expected;
  writes: Record<string, Expected>;
  /** The names of files that the run must not leave. */
  absent?: string[] | undefined;
  contains?: string[];
  lacks?: string[];
  run?: Command;
  args: string[];
  env: Record<string, string>;
  unset?: string[] | undefined;
  exit: number | 'any';
  /** The signal that must end the program, in place of `exit`. */
  signal?: string | undefined;
  end: 'exit' | 'waiting';
  /** False where the program must end by itself, and not because it is sent ^D. */
  endOfInput?: boolean | undefined;
  io: 'terminal' | 'pipe';
  files: NamedFile[];
  /** The files, folders and links that `files` was read from. The user's own command gets exact copies of them. */
  fileEntries?: NamedFile[];
  /** The names of those among `files` that hold hidden tests too, and are cut down to the case's own. */
  splitFiles?: string[];
  /** The names of those that only these use, and that it is not given if only hidden tests do. */
  givenIfUsed?: string[];
  /** Names that hidden tests may take from its conftest.py. It is given that without those which it does not use itself. */
  hiddenFixtures?: string[];
  /** The names of the files that it is not given, since only a hidden case or the reference holds them. */
  withheldFiles?: string[];
  hidden: boolean;
  /** It is hidden though the spec does not say so, since it needs this file, which students must not see. */
  hiddenFor?: string;
  hint?: string;
  compare: CompareOptions;
  limits: Limits;
}

export type PageKind = 'markdown' | 'cram';

export interface PageStep {
  kind: PageKind;
  /** Markdown: the index of the expected line at which Ctrl-D is pressed. */
  endsInputAt?: number;
  /** cram: how many lines of its script come before the command. */
  linesBefore?: number;
  /** cram: no command follows. */
  isLast?: boolean;
}

export interface Judge {
  command: Command;
  /** All that it uses, named from the spec's folder. */
  files: NamedFile[];
  /** The folders of installed packages beside the spec, which it reaches through links. */
  packages: NamedFile[];
  /** What stands for the spec's folder in a copy: deep enough that names which begin with `..` stay inside. */
  folder: string;
}

export type ScriptItem = string | { keys: string[] } | { screen: Expected };

/** Expected text, and where it is written. */
export interface Expected extends Content {
  /** It has yet to be recorded. Only a spec that is loaded for updating has such. */
  missing?: boolean;
  file: string;
  /** The line of `file` on which the text begins. */
  firstLine: number;
  /** The line of `file` for each of its own, where it was gathered from all over that. */
  lines?: number[];
  /** It is quoted or folded, so that its lines are not lines of `file`. */
  isFolded?: boolean;
  /** Set for text inside the spec: the keys that lead to it, or in a page the last line of its command. */
  keys?: Keys;
}

export type Keys = readonly (string | number)[];

export function hasReference({ program, solution }: Spec): boolean {
  return program !== undefined || solution !== undefined;
}

/** Where a line of the text, counted from 1, is written in its file. */
export function lineInFile({ firstLine, isFolded, lines }: Expected, line: number): number {
  return lines?.[line - 1] ?? (isFolded ? firstLine : firstLine + line - 1);
}

/** The file of tests that our own runner runs, if the case has one. */
export function suiteOf(testCase: Case): Suite | undefined {
  if (testCase.kind !== 'tests') return undefined;
  const { unittest, pytest } = testCase;
  if (pytest) return { framework: 'pytest', file: pytest };
  return unittest ? { framework: 'unittest', file: unittest } : undefined;
}

export function isScreen(item: string | object): item is { screen: Expected } {
  return typeof item === 'object' && 'screen' in item;
}

export function screensOf({ script = [] }: CaseFields): Expected[] {
  return script.filter(isScreen).map(({ screen }) => screen);
}

export function checksOutput(testCase: CaseFields): boolean {
  const { transcript, contains = [], lacks = [], stderr, writes, absent = [] } = testCase;
  const lists = [contains, lacks, Object.keys(writes), absent, screensOf(testCase)];
  return [transcript, stderr, testCase.judge].some(Boolean) || lists.some((list) => list.length > 0);
}

/** What is started for a case: its steps, or else the case itself. */
export function runsOf(testCase: Case): Case[] {
  return testCase.kind === 'steps' ? testCase.steps : [testCase];
}

export function judgesOf(testCase: Case): Judge[] {
  return runsOf(testCase).flatMap(({ judge }) => judge ?? []);
}

/** With the same change to the case and to each of its steps. */
export function withEachRun(testCase: Case, change: (run: Case) => Partial<CaseFields>): Case {
  const changed = { ...testCase, ...change(testCase) };
  if (changed.kind !== 'steps') return changed;
  return { ...changed, steps: changed.steps.map((step) => ({ ...step, ...change(step) })) };
}

/** One for each right output of `any-of`, or else the case itself. They are made once, as patterns are compiled once for each. */
export const variantsOf = once((testCase: Case): Case[] => {
  const { transcript, alternatives } = testCase;
  if (!alternatives) return [testCase];
  return [transcript, ...alternatives].map((each) => ({ ...testCase, transcript: each, alternatives: undefined }));
});

export function expectedTextsOf(testCase: Case): Expected[] {
  const { transcript, alternatives = [], stderr, writes } = testCase;
  const own = [...screensOf(testCase), transcript, ...alternatives, stderr, ...Object.values(writes)];
  const ofSteps = testCase.kind === 'steps' ? testCase.steps.flatMap(expectedTextsOf) : [];
  return [...ofSteps, ...own.filter((expected) => expected !== undefined)];
}

/** With each of its expected texts passed through `change`. */
export function withExpected<Kind extends Case>(testCase: Kind, change: (expected: Expected) => Expected): Kind {
  const { script, transcript, alternatives, stderr, writes } = testCase;
  return {
    ...testCase,
    script: script?.map((item) => (isScreen(item) ? { screen: change(item.screen) } : item)),
    transcript: transcript && change(transcript),
    alternatives: alternatives?.map(change),
    stderr: stderr && change(stderr),
    writes: Object.fromEntries(Object.entries(writes).map(([name, expected]) => [name, change(expected)])),
  };
}

/** The file from which its examples were taken. No run is ever given it. */
export function doctestFileOf(testCase: Case): string | undefined {
  return testCase.kind === 'calls' && testCase.doctests ? testCase.transcript?.file : undefined;
}

export function inputFilesOf(testCase: Case): string[] {
  return runsOf(testCase).flatMap(({ inputFile }) => inputFile ?? []);
}

/** The files in which a case's input and expected texts are written. */
export function textFilesOf(testCase: Case): string[] {
  return [...inputFilesOf(testCase), ...expectedTextsOf(testCase).map(({ file }) => file)];
}

/** The paths of all that a spec names. Some are folders. */
export function filesOf({ file, solution, cases }: Spec): string[] {
  const given = cases.flatMap((each) => [
    each.fileEntries ?? [],
    ...[each, ...judgesOf(each)].map(({ files }) => files),
  ]);
  return [
    file,
    ...(solution ? [solution] : []),
    ...cases.flatMap(textFilesOf),
    ...given.flat().map(({ path }) => path),
  ];
}
