import type { Limits } from '../../base/limits.ts';
import { textOf } from '../../base/text/transcript.ts';
import type { DialogueCase, Expected } from '../types.ts';
import type { Mistake } from '../yaml.ts';

/** A command of a page, with what the page shows for it. Lines count from 1. */
export interface Example {
  command: string;
  line: number;
  /** The command's last line, below which its output belongs. */
  lastLine: number;
  /** What each of its lines begins with. */
  margin: string;
  /** As expected text, each with its line of the page. */
  shown: { line: number; text: string }[];
  /** Where the page gives an exit status apart from the output. */
  status?: { line: number; value: number } | undefined;
}

/** A way of writing examples in a file that people also read. */
export interface Notation {
  /** Of a file's name. */
  ending: RegExp;
  /** A page cannot set its own, and its commands may build or install. */
  limits: Limits;
  /** Why a page that is empty, or has no steps, is skipped. */
  whyEmpty: string;
  examplesIn(lines: readonly string[]): Example[];
  /** `unmarked` is given the lines that look like commands, but are neither run nor marked to be skipped. */
  stepsIn(
    lines: readonly string[],
    file: string,
    base: DialogueCase,
    mistakes: Mistake[],
    unmarked: number[],
  ): DialogueCase[];
  /** A line of expected text as the page must have it. */
  write(text: string, margin: string): string;
}

export function stepOf({ command, line, lastLine, shown }: Example, file: string) {
  const transcript: Expected = {
    text: textOf(shown.map(({ text }) => text)),
    file,
    firstLine: shown[0]?.line ?? line,
    lines: shown.map((each) => each.line),
    keys: [lastLine],
  };
  return { line, run: command, transcript };
}
