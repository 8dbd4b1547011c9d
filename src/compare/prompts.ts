// `prompts: ignore`: which lines of a dialogue are prompts, and so are the program's own to word.
// Where input was typed is known only for the actual text. In the expected text, a prompt is told by its look.
import { type Dialogue, endOf, linesOf, type Place, splitTyped, typedByLine } from '../base/text/transcript.ts';
import { type CompareOptions, isBlank, normalise } from './options.ts';

export interface Actual extends Dialogue {
  /** The program was left waiting, so what it printed last may be a prompt. */
  endsInPrompt?: boolean;
  /** Where it waited after the last input, and was sent ^D. */
  endOfInput?: Place | undefined;
}

export interface DialogueLine {
  /** Counted from 1. */
  number: number;
  text: string;
  /** The text, normalised once for all the expected lines that it will meet. */
  normal: string;
  /** Set where the prompt is not compared: the input, normalised, in which the expected line must end. */
  answer?: string;
  /** A prompt, which the expected text need not have a line for. */
  optional?: boolean;
}

export function looksLikePrompt(line: string): boolean {
  return (
    /[:?>]\s{0,8}$|\? .{0,30}[)\]]\s{0,8}$/.test(line.slice(-60)) ||
    /^\s{0,8}(?:please|enter|type|input|choose|press|pick|select) (?!is |was |error)/i.test(line)
  );
}

/** As a program might word it where it waits for a bare Enter. */
export function looksLikePause(line: string): boolean {
  const end = line.slice(-80);
  return looksLikePrompt(line) || /\b(?:press|hit|enter|any key|continue)\b|(?:\.\.\.|…)\s{0,8}$/i.test(end);
}

/** Each line less its echo and, under `prompts: ignore`, less its prompt: what the program has to say. */
export function ownOutput(actual: Actual, options: CompareOptions): string[] {
  const shown = linesOf(actual.transcript);
  const lines = [...shown];
  // From the last, so that the columns of earlier inputs on the same line stay true.
  for (const each of actual.typed.toReversed()) {
    const { before, input, after } = splitTyped(lines[each.line - 1] ?? '', each);
    if (input !== '') lines[each.line - 1] = `${before}${' '.repeat(input.length)}${after}`;
  }
  if (options.prompts !== 'ignore') return lines;
  const waits = [...actual.typed, actual.endsInPrompt ? endOf(actual.transcript) : actual.endOfInput];
  const typed = typedByLine(actual.typed);
  for (const { line, column } of waits.filter((place) => place !== undefined)) {
    const text = lines[line - 1] ?? '';
    if (line <= lines.length) lines[line - 1] = text.slice(column).padStart(text.length);
    const isAbove = !hasWord((shown[line - 1] ?? '').slice(0, column)) && !typed.has(line - 1);
    if (isAbove && looksLikePrompt(shown[line - 2] ?? '')) lines[line - 2] = '';
  }
  return lines;
}

export function markPrompts(lines: DialogueLine[], actual: Actual, options: CompareOptions): void {
  const typed = typedByLine(actual.typed);
  const markLineAbove = (number: number, prompt: string) => {
    // With no word before the input, the prompt was printed on a line of its own.
    const above = lines[number - 2];
    if (above && !hasWord(prompt) && !typed.has(number - 1)) above.optional = true;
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

function hasWord(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}
