// Cuts a dialogue at its inputs, so that each stretch can be judged by itself. A stretch ends with the line on which the
// next input is typed. In the actual dialogue those lines are known. In the expected text they are the likeliest ones.

import { linesOf, squash, textOf } from '../base/text/transcript.ts';
import { isBlank } from './options.ts';
import { isLinesPattern } from './pattern.ts';
import { type Actual, looksLikePrompt } from './prompts.ts';

export interface Stretch {
  /** How many inputs come before it. */
  after: number;
  text: string;
  actual: Actual;
  /** What a program would show here that only reads. */
  silence: Actual;
}

/** Of an input in the actual dialogue: the index of its line, and texts that are squashed. */
interface Surroundings {
  line: number;
  prompt: string;
  above: string;
  below: string;
}

const MAX_CHOICES = 4_000_000;

/** Stretches that expect nothing are joined to the one before, or left out, since anything would pass them. */
export function stretchesOf(expected: string, input: readonly string[], actual: Actual): Stretch[] {
  const wanted = linesOf(expected);
  const got = actual.transcript.split('\n');
  const seen = actual.typed.map(({ line, column }) => ({
    line: line - 1,
    prompt: squash((got[line - 1] ?? '').slice(0, column)),
    above: squash(got[line - 2] ?? ''),
    below: squash(got[line] ?? ''),
  }));
  const ends = inputLines(wanted, input, seen);
  if (ends.length > 0 && wanted.slice((ends.at(-1) ?? 0) + 1).every(isBlank)) ends.pop();

  const stretches = [...ends, wanted.length - 1].map((end, after) => {
    const previous = ends[after - 1] ?? -1;
    // `{{lines}}` may stand for several inputs, and for what follows them.
    const start = isLinesPattern(wanted[previous] ?? '') ? previous : previous + 1;
    const isLast = after === ends.length;
    const from = after === 0 ? 0 : (actual.typed[after - 1]?.line ?? got.length);
    const to = isLast ? undefined : actual.typed[after]?.line;
    const typed = actual.typed
      .slice(after, isLast ? undefined : after + 1)
      .map((each) => ({ ...each, line: each.line - from }));
    const transcript = got.slice(from, to).join('\n') + (to === undefined ? '' : '\n');
    return {
      after,
      text: textOf(wanted.slice(start, end + 1)),
      actual: { transcript, typed, endsInPrompt: isLast && actual.endsInPrompt },
      silence: echoOf(input.slice(after, isLast ? undefined : after + 1)),
    };
  });
  return stretches.filter(({ text }) => !linesOf(text).every((line) => isBlank(line) || isLinesPattern(line)));
}

function echoOf(input: readonly string[]): Actual {
  return { transcript: textOf(input), typed: input.map((text, index) => ({ text, line: index + 1, column: 0 })) };
}

/** The index of each input's line: of all choices that keep their order, the one whose lines fit best. */
function inputLines(lines: readonly string[], input: readonly string[], seen: readonly Surroundings[]): number[] {
  if (input.length * lines.length > MAX_CHOICES) return [];
  const squashed = lines.map(squash);
  // best[i][l]: the best fit of the inputs from i on, with none before line l.
  const best = input.map(() => new Float64Array(lines.length + 1).fill(-Infinity));
  const withLine = (index: number, line: number) => {
    const next = isLinesPattern(lines[line] ?? '') ? line : line + 1;
    const { line: typedAt, prompt, above, below } = seen[index] ?? {};
    // Where the prompt is wrong, its place and the lines around it still tell it from output that happens to end like the input.
    const neighbours = Number(above === (squashed[line - 1] ?? '')) + Number(below === (squashed[line + 1] ?? ''));
    const own =
      fit(lines[line] ?? '', squashed[line] ?? '', input[index] ?? '', prompt) +
      (neighbours + Number(typedAt === line)) / 4;
    return own + (best[index + 1]?.[next] ?? 0);
  };
  for (const [index, row] of [...best.entries()].reverse()) {
    for (let line = lines.length - 1; line >= 0; line--) {
      row[line] = Math.max(withLine(index, line), row[line + 1] ?? -Infinity);
    }
  }
  if ((best[0]?.[0] ?? -Infinity) === -Infinity) return [];

  let line = 0;
  return best.map((row, index) => {
    while (withLine(index, line) < (row[line] ?? 0)) line++;
    return isLinesPattern(lines[line] ?? '') ? line : line++;
  });
}

/** `prompt` is the one at which the program took this input, squashed. */
function fit(line: string, squashed: string, input: string, prompt: string | undefined): number {
  const typed = squash(input);
  if (prompt !== undefined && squashed === prompt + typed) return 8;
  // A password is not echoed.
  if (prompt && squashed === prompt) return 6;
  const text = line.trimEnd();
  if (!text.endsWith(input.trimEnd())) return text.endsWith('}}') ? 2 : 0;
  const before = text.slice(0, text.length - input.trimEnd().length);
  if (typed === '') return looksLikePrompt(before) ? 4 : 1;
  return before === '' || looksLikePrompt(before) ? 4 : 3;
}
