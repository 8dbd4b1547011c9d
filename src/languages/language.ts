import type { CallAdapter } from './call-adapter.ts';
import type { Grammar } from './grammar.ts';

/** All that nim knows of one programming language. Each has a folder, and an entry in index.ts. */
export interface Language {
  name: string;
  /** With the dot. */
  extensions: readonly string[];
  grammar: Grammar;
  /** The program that runs or compiles it, where the spec names none. */
  defaultProgram: string;
  isProgram(program: string): boolean;
  /**
   * A command that prints `INDEX LINE CAUSE` for each of the files that does not parse. Only the interpreter that
   * runs them can say: grammars differ from release to release.
   */
  syntaxCheck?(program: string, files: readonly string[]): string[];
  calls: CallAdapter;
}
