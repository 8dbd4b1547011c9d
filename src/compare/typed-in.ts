// Finds the input in a transcript that does not mark it: where the program waits, it is the rest of that line.

import { attempt } from '../base/attempt.ts';
import { linesOf, promptOf, textOf } from '../base/text/transcript.ts';
import { matches } from './compare.ts';
import { expectation, fitsLine } from './match.ts';
import { type CompareOptions, onTerminal } from './options.ts';
import { hasPattern, isLinesPattern, parseLine, withoutPatterns, writeLine } from './pattern.ts';

// Blank lines at the end of a text do not count, but here they say where we are.
const END = '.';

/**
 * `expected` are the lines below the last input, and `printed` is all that has come since that input's line. Once the
 * program has parted from them, the case has failed. It is still answered where that is plain, to show what else differs.
 */
export function typedIn(expected: readonly string[], printed: string, options: CompareOptions) {
  const prompt = promptOf(printed);
  const done = linesOf(printed.slice(0, printed.length - prompt.length));
  const candidates = expected.flatMap((line, index) => {
    // Python's prompt for more lines, with Enter alone typed at it, looks just like the dots for any lines.
    const atDots = prompt.trim() === '...' ? '' : undefined;
    const text = isLinesPattern(line) ? atDots : restOf(line, prompt, options);
    return text === undefined ? [] : [{ index, text }];
  });
  const actual = { transcript: textOf([...done, END]), typed: [] };
  const isReached = (index: number) =>
    attempt(() => matches(expectation(textOf([...expected.slice(0, index), END]), onTerminal(options)), actual));
  const reached = candidates.find(({ index }) => isReached(index));
  if (reached || prompt.trim() === '') return reached;
  if (candidates[0]) return candidates[0];
  const reworded = expected.flatMap((line, index) => {
    const text = afterAnyPrompt(line, prompt);
    return text === undefined ? [] : [{ index, text }];
  });
  const endsAlike = (index: number) => expected[index]?.includes(`${prompt.trimEnd().at(-1)} `);
  return (
    reworded.find(({ index }) => isReached(index)) ??
    reworded.find(({ index }) => index === done.length) ??
    // The program also prints more than it did.
    reworded.findLast(({ index }) => index < done.length && endsAlike(index))
  );
}

/** The old prompt is taken to end as the new one does, or else at the last mark that may end a prompt. */
function afterAnyPrompt(line: string, prompt: string): string | undefined {
  const text = `${withoutPatterns(line)} `;
  const ends = [...text.matchAll(/[:?>\]$#] /g)];
  const end = ends.find(([mark]) => prompt.trimEnd().endsWith(mark.trim())) ?? ends.at(-1);
  return end && text.slice(end.index + 2, -1);
}

function restOf(line: string, prompt: string, options: CompareOptions): string | undefined {
  if (!hasPattern(line)) {
    const text = withoutPatterns(line);
    if (text.startsWith(prompt)) return text.slice(prompt.length);
    return text.trimEnd() === prompt.trimEnd() ? '' : undefined;
  }
  // What is typed holds no pattern, and the prompt takes all that it can.
  const parts = parseLine(line);
  const last = parts.at(-1);
  const tail = last?.kind === 'literal' ? last.text : '';
  const head = tail === '' ? parts : parts.slice(0, -1);
  for (let length = tail.length; length >= 0; length--) {
    const start = writeLine([...head, { kind: 'literal', text: tail.slice(0, length) }]);
    const spaces = length === tail.length ? options.spaces : 'exact';
    if (attempt(() => fitsLine(start, prompt, { ...options, spaces }))) return tail.slice(length);
  }
  return undefined;
}
