// How the languages word a failure. A spec need not name its language, so a text is held against them all.
// The class page bundles this file, so it imports nothing else of a language.
import { linesOf } from '../base/text/transcript.ts';
import { cFailures } from './c/failures.ts';
import { javaFailures } from './java/failures.ts';
import { javascriptFailures } from './javascript/failures.ts';
import type { Failures } from './language.ts';
import { pythonFailures } from './python/failures.ts';

const ALL = [pythonFailures, javaFailures, cFailures, javascriptFailures];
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
