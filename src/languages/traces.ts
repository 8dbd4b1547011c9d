// What a runtime or a compiler says went wrong, and where. The text may be the student's own, so no pattern here backtracks far.

import { linesOf } from '../base/text/transcript.ts';
import { errorIn } from './failures.ts';

export interface Trace {
  /** An exception's type, a sanitizer's name for the error, or a warning's option. */
  kind: string;
  /** The tool's own words. */
  said: string;
  /** The innermost first. */
  frames: Frame[];
}

export interface Frame {
  path: string;
  line: number;
  within?: string | undefined;
}

const MAX_LINE = 1000;
// Python's traceback; Java's and JavaScript's; a sanitizer's; that of pytest and of our Python runner.
const FRAMES = [
  /^(?:E)? *File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<within>\S+))?/,
  /^\s*(?:at )?(?:async |new )?(?<within>[^\s(]+)(?: \[as \w+\])? ?\((?<path>[^()]+?):(?<line>\d+)(?::\d+)?\)(?: \{)?$/,
  /^\s*at (?:async )?(?<path>[^()]+?):(?<line>\d+):\d+(?: \{)?$/,
  /^\s*#\d+ 0x\w+ in (?<within>[^\s(]+)(?:.*\S)? (?<path>\S+?):(?<line>\d+)(?::\d+)?$/,
  /^(?<path>[^\s:][^:]*|file:[^:]+):(?<line>\d+)(?:[,:] in (?<within>[^\s:]+)|: |:?$)/,
];
// A student's ArrayList.java or random.py is not the library's.
const LIBRARY =
  /^(?:java|javax|jdk|sun|org\.junit|junit)\.|[/\\](?:lib[/\\]python[\d.]*|site-packages|node_modules)[/\\]/;
const COMPLAINT = /^(?:\[ERROR\] )?(.+?):(?:(\d+)(?::\d+)?: (?:fatal )?error:|\[(\d+),\d+\]) (.+)$/;

/** The last exception in what a program printed. Of a chain, Python prints the outermost last, and Java the first cause. */
export function exceptionIn(text: string): Trace | undefined {
  const lines = shortLines(text);
  const errorAt = (line: string) => errorIn(line.replace(/^E +|^Caused by: |^.+(?=Exception in thread ")/, ''));
  const isBelow = (line: string) => /^\s+at /.test(line);
  const at = lines.findLastIndex((line) => errorAt(line));
  if (at < 0) return undefined;
  // pytest gives the innermost place after the error.
  const below = lines.slice(at + 1).filter((line) => isBelow(line) || /^\S+:\d+: \w+$/.test(line));
  const above = lines.slice(0, at).filter((line) => !isBelow(line));
  return raised(errorAt(lines[at] ?? '') ?? '', [...below, ...above.reverse()]);
}

/** `error` is `Type: message`, and `stack` has the innermost frame first. */
export function raised(error: string, stack: readonly string[]): Trace {
  const said = error.replace(/^[\w.$]*[.$](?=\w)|: $/g, '');
  return { kind: /^\w*/.exec(said)?.[0] ?? '', said, frames: framesIn(stack) };
}

/** A compiler's first error. */
export function complaintIn(text: string): Trace | undefined {
  const [, path, line, mavenLine, said] = shortLines(text).flatMap((each) => [COMPLAINT.exec(each) ?? []].flat());
  return path && said ? { kind: 'error', said, frames: [{ path, line: Number(line ?? mavenLine) }] } : undefined;
}

export function framesIn(lines: readonly string[]): Frame[] {
  return lines.flatMap((text) => {
    const { path, line, within } = FRAMES.map((frame) => frame.exec(text)?.groups).find(Boolean) ?? {};
    if (!path || LIBRARY.test(path) || LIBRARY.test(within ?? '')) return [];
    return { path: path.replaceAll('\\', '/'), line: Number(line), within: within?.split(/[./]|::/).at(-1) };
  });
}

export function shortLines(text: string): string[] {
  return linesOf(text).map((line) => line.slice(0, MAX_LINE).trimEnd());
}
