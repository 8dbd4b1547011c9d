// How the languages word a failure. A spec need not name its language, so a text is held against them all.
// The class page bundles this file, so it imports nothing else of a language.
import { linesOf } from '../base/text/transcript.ts';

/** How a language words its failures. */
interface Failures {
  /** What may stand before the name of an error, on the line that reports it. */
  beforeError?: RegExp;
  /** It captures the complaint. */
  compilerError?: RegExp;
  /** A line with which the report of a crash begins. */
  crashStart?: RegExp;
  /** Any sign of such a report, even after a prompt or among other lines. */
  crashReport?: RegExp;
  outOfMemory?: RegExp;
  outOfStack?: RegExp;
  missingModule?: RegExp;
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

const SANITIZER_START = /(?<!=)={65}$|AddressSanitizer:DEADLYSIGNAL|==\d+== ?ERROR: \w+Sanitizer|:\d+: runtime error: /;

const ALL = Object.values<Failures>({
  python: {
    crashStart: /^Traceback \(|^ *File ".*", line \d/,
    crashReport: /Traceback \(most recent call last\)|^ *File ".*", line \d/m,
    outOfMemory: /\bMemoryError\b/,
    outOfStack: /\bRecursionError\b/,
    missingModule: /No module named /,
    endOfInput: /EOF/,
    wrongArguments: /\(\) (?:takes .*(?:argument|given)|missing \d+ required|got (?:an unexpected|multiple values))/,
    slip: /^(?:NameError|UnboundLocalError|AttributeError|RecursionError|SystemExit): /,
    exit: /^SystemExit$/,
    syntaxError: /^SyntaxError$/,
  },
  java: {
    beforeError: /Exception in thread ".*?" /,
    compilerError: /\berror: (.+)$/,
    crashStart: /^Exception in thread /,
    crashReport: /Exception in thread /,
    outOfMemory: /OutOfMemoryError/,
    outOfStack: /StackOverflowError/,
    missingModule: /package [\w.]+ does not exist/,
    endOfInput: /EOF|NoSuchElement|No line found/,
    slip: /^(?:NullPointerException|StackOverflowError): /,
  },
  // C++'s too.
  c: {
    compilerError: /\berror: (.+)$|(undefined reference to .+)$/,
    crashStart: SANITIZER_START,
    crashReport: SANITIZER_START,
    outOfMemory: /bad_alloc/,
    missingModule: /fatal error: \S+ No such file|cannot find -l/,
  },
  javascript: {
    beforeError: /Uncaught /,
    crashReport: /^ {4}at .*:\d+:\d+\)?$/m,
    outOfMemory: /heap out of memory/,
    outOfStack: /Maximum call stack/,
    missingModule: /Cannot find (?:module|package) /,
    // Most slips have no type of their own.
    slip: /^ReferenceError: |^(?:Type|Range)Error: (?:Cannot (?:read|set) propert|Maximum call stack|Assignment to constant|\S+ is not (?:a function|a constructor|iterable)$)/,
    syntaxError: /^SyntaxError$/,
  },
});

const ERROR = new RegExp(String.raw`^(?:${anyOf('beforeError')})?([\w.$]*(?:Error|Exception)\b.*)$`);
const COMPILER_ERROR = new RegExp(anyOf('compilerError'));

/** Whether any language would take the text for that kind of failure. */
export function showsFailure(kind: keyof Failures, text: string): boolean {
  return ALL.some((failures) => failures[kind]?.test(text));
}

/** All tracebacks begin alike. What went wrong is in the last line that names an error. */
export function errorIn(log: string): string | undefined {
  const error = linesOf(log)
    .flatMap((line) => ERROR.exec(line)?.[1] ?? [])
    .at(-1);
  return error && withoutAddresses(error);
}

/** The first complaint of a compiler or linker, without its place. */
export function compilerErrorIn(log: string): string | undefined {
  return linesOf(log).flatMap((line) => COMPILER_ERROR.exec(line)?.slice(1).find(Boolean) ?? [])[0];
}

export function isCrashLine(line: string): boolean {
  return showsFailure('crashStart', line) || ERROR.test(line);
}

/** They differ from run to run. */
export function withoutAddresses(text: string): string {
  return text.replace(/\b0x[\da-f]{6,}/gi, '0x…');
}

function anyOf(kind: keyof Failures): string {
  return ALL.flatMap((failures) => failures[kind]?.source ?? []).join('|');
}
