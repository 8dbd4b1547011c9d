// `prompts: ignore`: which lines of a dialogue are prompts, and so are the program's own to word.
// Where input was typed is known only for the actual text. In the expected text, a prompt is told by its look.
import { type Dialogue, splitTyped, typedByLine } from '../base/transcript.ts';
import type { ActualLine } from './line.ts';
import { type CompareOptions, isBlank, normalise } from './options.ts';

export interface Actual extends Dialogue {
  /** The program was left waiting, so what it printed last may be a prompt. */
  endsInPrompt?: boolean;
}

export interface DialogueLine extends ActualLine {
  /** Set where the prompt is not compared: the input, normalised, in which the expected line must end. */
  answer?: string;
  /** A prompt, which the expected text need not have a line for. */
  optional?: boolean;
}

export function looksLikePrompt(line: string): boolean {
  return (
    /[:?>]\s{0,8}$|\? .{0,30}[)\]]\s{0,8}$/.test(line.slice(-60)) ||
    /^\s{0,8}(?:please |enter |type |input |choose |press )/i.test(line)
  );
}

export function markPrompts(lines: DialogueLine[], actual: Actual, options: CompareOptions): void {
  const typed = typedByLine(actual.typed);
  const markLineAbove = (number: number, prompt: string) => {
    // With no word before the input, the prompt was printed on a line of its own.
    const above = lines[number - 2];
    if (above && !/[\p{L}\p{N}]/u.test(prompt) && !typed.has(number - 1)) above.optional = true;
  };
  for (const [number, each] of typed) {
    const line = lines[number - 1];
    if (!line) continue;
    const { input, after } = splitTyped(line.text, each);
    line.answer = normalise(input + after, options);
    // A bare Enter has no text to find at the end of an expected line, and that line may be blank and ignored.
    line.optional = isBlank(each.text) && options.blankLines === 'ignore';
    markLineAbove(number, line.text.slice(0, each.column));
  }
  const last = lines.at(-1);
  if (!last || !actual.endsInPrompt || typed.has(last.number)) return;
  const isUnfinished = !actual.transcript.endsWith('\n');
  if (isUnfinished || looksLikePrompt(last.text)) last.optional = true;
  if (isUnfinished && looksLikePrompt(lines.at(-2)?.text ?? '')) markLineAbove(last.number, last.text);
}
