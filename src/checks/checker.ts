import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import type { Language } from '../languages/language.ts';
import type { Parser } from '../languages/parser.ts';
import type { Run } from '../run/types.ts';
import type { Check } from './check.ts';

/** All that it takes to apply one spec's checks to submissions. They reach files and programs only through it. */
export interface Checker {
  checks: readonly Check[];
  /** The names and globs that a submission must hold. */
  required: readonly string[];
  starter: string | undefined;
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
