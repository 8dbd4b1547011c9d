import type { CallAdapter } from './call-adapter.ts';
import type { Grammar } from './grammar.ts';

/** All that nim knows of one programming language. Each has a folder, and a line in index.ts. */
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

/** How a language words its failures. failures.ts gathers these. */
export interface Failures {
  /** What may stand before the name of an error, on the line that reports it. */
  beforeError?: RegExp;
  /** It captures the complaint. */
  compilerError?: RegExp;
  /** A line with which the report of a crash begins. */
  crashStart?: RegExp;
  /** Any sign of such a report, even after a prompt or among other lines. */
  crashReport?: RegExp;
  outOfMemory?: RegExp;
  /** A read that found no more input. */
  endOfInput?: RegExp;
  /** The message of a call that never entered its function. */
  wrongArguments?: RegExp;
  /** `Type: message` of an exception that comes of a slip in the code, and that nobody raises on purpose. */
  slip?: RegExp;
  /** The type of the exception by which a program ends itself. */
  exit?: RegExp;
  /** The type of the exception for a call whose own code does not parse. */
  syntaxError?: RegExp;
}
