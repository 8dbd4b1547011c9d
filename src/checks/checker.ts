import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import type { Language } from '../languages/language.ts';
import type { Parser } from '../languages/parser.ts';
import type { CheckOutcome, Finding } from '../results/types.ts';
import { isSuccess, type Run } from '../run/types.ts';
import { aboutAll, type Check, checkOutcome, judgeFindings } from './check.ts';
import type { StarterFile } from './starter.ts';

const MAX_LINES_QUOTED = 10;

/** What the teacher has written, and how the program is run. */
export interface Assignment {
  starter: readonly StarterFile[];
  /** The source among the `files` of the spec and its cases. */
  provided: readonly StarterFile[];
  /** Those of the commands that build and run a submission. */
  words: readonly string[];
  /** The files whose functions cases call. */
  modules: readonly string[];
  /** The words of those calls, which may name other modules and classes. */
  called: readonly string[];
  /** The names that the assignment gives. */
  dictated: readonly string[];
}

/** All that it takes to apply one spec's checks to submissions. They reach files and programs only through it. */
export interface Checker extends Assignment {
  checks: readonly Check[];
  /** The names and globs that a submission must hold. */
  required: readonly string[];
  /** The spec's own files, which a check's command finds beside the student's. */
  given: readonly NamedFile[];
  /** The languages whose interpreter is at hand, to say whether a file parses. */
  interpreted: readonly Language[];
  /** Those that the spec's commands name. */
  programs: readonly string[];
  sizeOf(file: NamedFile): number;
  bytesOf(file: NamedFile): Uint8Array;
  loadParser(language: Language): Promise<Parser>;
  /** Runs a command in a fresh folder of these files, confined as a submission is. */
  runTool(command: Command, files: NamedFile[]): Promise<Run>;
}

/** The files that their language's own interpreter cannot read. Throws if it could not be asked. */
export async function syntaxErrors(language: Language, files: NamedFile[], checker: Checker): Promise<Finding[]> {
  if (files.length === 0 || !language.syntaxCheck) return [];
  const program = checker.programs.find(language.isProgram) ?? language.defaultProgram;
  const command = language.syntaxCheck(
    program,
    files.map(({ name }) => name),
  );
  const { ending, transcript, stderr } = await checker.runTool(command, files);
  if (ending.kind === 'error') throw new Error(ending.reason);
  if (!isSuccess(ending)) throw new Error(`${program} failed (${ending.kind}) ${stderr}`);
  return linesOf(transcript).flatMap((row) => {
    const [, index, line, cause = ''] = /^(\d+) (\d+) (.*)$/.exec(row) ?? [];
    const file = files[Number(index)]?.name;
    const message = `${language.name} cannot read this file: ${cause.slice(0, 200)}.`;
    return file ? [{ file, line: Number(line) || null, message }] : [];
  });
}

/** A linter passes by exiting with 0. Its `file:line: message` lines become findings, but for those on the teacher's lines. */
export async function runLinter(
  check: Check,
  command: Command,
  files: NamedFile[],
  isGiven: (file: string, line: number) => boolean,
  checker: Checker,
): Promise<CheckOutcome> {
  const all = [...files, ...checker.given];
  const { ending, transcript, stderr } = await checker.runTool(command, all);
  if (ending.kind !== 'exited') {
    const cause = ending.kind === 'error' ? ending.reason : `The command did not finish (${ending.kind}).`;
    return checkOutcome(check, 'unchecked', [aboutAll(cause)]);
  }
  if (ending.status === 0) return judgeFindings(check, []);

  const lines = linesOf(transcript + stderr).filter((line) => line.trim() !== '');
  const placed = lines.flatMap((text) => {
    const [, file = '', line, message = ''] = /^(?:\/tmp\/work\/|\.\/)?([^:]+):(\d+):(?:\d+:)? *(.*)$/.exec(text) ?? [];
    return all.some(({ name }) => name === file) ? { file, line: Number(line), message: shorten(message, 200) } : [];
  });
  const own = placed.filter(({ file, line }) => !isGiven(file, line));
  if (placed.length > 0) return judgeFindings(check, own);
  const said = [`The command ended with exit status ${ending.status}.`, ...lines.slice(0, MAX_LINES_QUOTED)];
  const findings = said.map((line) => aboutAll(shorten(line, 200)));
  return { ...judgeFindings(check, findings), state: 'command-failed' };
}
