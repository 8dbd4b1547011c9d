// What a run printed and left, in the forms in which it is compared. Pure.

import { INTERRUPT } from '../base/terminal/keys.ts';
import { withoutStyles } from '../base/terminal/styles.ts';
import { type Content, fileContent } from '../compare/output.ts';
import type { Actual } from '../compare/prompts.ts';
import { ABSENT, type Run, type Unusable } from '../run/types.ts';
import { type Case, type Expected, screensOf } from '../spec/types.ts';
import type { Ruling } from './ruling.ts';
import { movesOf } from './script.ts';

export interface Output extends Actual, Pick<Run, 'verbatim' | 'played'> {
  stderr?: string | undefined;
  /** Set where the case has a judge, and the program ended as it should. */
  ruling?: Ruling | undefined;
  /** File name → its verbatim text, for the files in `writes` and `absent` that the program left. */
  written: Record<string, string | Unusable | undefined>;
}

/** An expected text, with what a terminal showed for it, or what went down a pipe or into a file. */
export type Counterpart = { expected: Expected } & ({ shown: Actual } | { sent: Content | Unusable; file?: string });

export function outputOf<Ran extends Run>(run: Ran): Ran & Actual {
  return { ...run, endsInPrompt: run.ending.kind === 'waiting' };
}

/** In the order in which they are compared. The text of calls is compared call by call, and is not among them. Nor is a judge's, once it is recorded. */
export function counterpartsOf(testCase: Case, output: Output): Counterpart[] {
  const { kind, io, transcript, stderr, writes } = testCase;
  const streams = streamsOf(output);
  const screens = screensOf(testCase).map((expected, index) => ({
    expected,
    shown: { transcript: output.played?.screens[index] ?? '', typed: [] },
  }));
  const main = io === 'pipe' ? { sent: streams.stdout } : { shown: output };
  return [
    ...screens,
    ...(transcript && kind !== 'calls' && (!testCase.judge || transcript.missing)
      ? [{ expected: transcript, ...main }]
      : []),
    ...(stderr ? [{ expected: stderr, sent: streams.stderr }] : []),
    ...Object.entries(writes).map(([file, expected]) => ({ expected, sent: fileLeft(output, file), file })),
  ];
}

export function streamsOf({ transcript, stderr = '', verbatim }: Output): Record<'stdout' | 'stderr', Content> {
  return {
    stdout: { text: transcript, verbatim: verbatim?.stdout },
    stderr: { text: stderr, verbatim: verbatim?.stderr },
  };
}

export function fileLeft({ written }: Output, file: string): Content | Unusable {
  const left = written[file] ?? ABSENT;
  return typeof left === 'string' ? fileContent(left) : left;
}

/** Values are looked for in the text alone. A change of colour may cut a word in two, and the echo of Ctrl-C may join one. */
export function plainOutput(testCase: Case, output: Actual): Actual {
  const plain = testCase.compare.styles === 'exact' ? withoutStyles(output.transcript) : output.transcript;
  const interrupts = movesOf(testCase)?.some(
    (move) => typeof move !== 'string' && 'key' in move && move.key === INTERRUPT,
  );
  const isAsked = [testCase.contains, testCase.lacks].flat().some((value) => value?.includes('^C'));
  return { ...output, transcript: interrupts && !isAsked ? plain.replace(/\^C(?=\S)/g, '^ ') : plain };
}
