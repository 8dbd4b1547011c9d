// Works out what was typed in a sample run: each time the reference waits, the rest of that line of the sample.
import { linesOf, promptOf, squash } from '../../base/text/transcript.ts';
import type { Typist } from '../../run/types.ts';

/** A sample may end at a prompt because Enter was pressed there, or because it was cut off: `lastEnter` says which. */
export function handoutTypist(sample: string, lastEnter: boolean): Typist {
  const lines = linesOf(sample);
  const lastFilled = lines.findLastIndex((line) => line.trim() !== '');
  /** The sample's first line that is not yet accounted for, and how many lines the reference had shown by then. */
  let [from, shownBefore] = [0, 0];
  return {
    next(index, transcript) {
      if (index === 0) [from, shownBefore] = [0, 0];
      const shown = linesOf(`${transcript()}\n`);
      const prompt = promptOf(transcript());
      const at = lineOfInput(lines, from, shown.slice(shownBefore, -1), prompt);
      if (at === undefined) return undefined;
      const input = afterPrompt(lines[at] ?? '', prompt);
      [from, shownBefore] = [at + 1, shown.length];
      return input === '' && at >= lastFilled && !lastEnter ? undefined : input;
    },
  };
}

/** Follows the output since the last input through the sample, however that was wrapped or spaced. */
function lineOfInput(lines: string[], from: number, printed: string[], prompt: string): number | undefined {
  let rest = squash(printed.join(''));
  let at = from;
  for (; rest !== '' && at < lines.length && rest.startsWith(squash(lines[at] ?? '')); at++) {
    rest = rest.slice(squash(lines[at] ?? '').length);
  }
  const agrees = rest === '';
  if (squash(prompt) !== '') {
    // Where the two disagree, the next line with this prompt is still the likeliest.
    const found = lines.findIndex((line, index) => index >= at && squash(line).startsWith(squash(prompt)));
    return found < 0 ? undefined : found;
  }
  if (agrees) {
    let blanks = printed.length - 1 - printed.findLastIndex((line) => line.trim() !== '');
    for (; blanks > 0 && lines[at]?.trim() === ''; blanks--) at++;
  } else {
    at = from + printed.length;
  }
  return at < lines.length ? at : undefined;
}

function afterPrompt(line: string, prompt: string): string {
  if (prompt !== '' && line.startsWith(prompt)) return line.slice(prompt.length).trim();
  const characters = [...line.normalize('NFC')];
  let at = 0;
  for (let left = [...prompt.normalize('NFC').replace(/\s/g, '')].length; left > 0 && at < characters.length; at++) {
    if (characters[at]?.trim()) left--;
  }
  return characters.slice(at).join('').trim();
}
