import { Pairing } from '../../base/pairing.ts';
import { type ExpectedLine, lineMatches } from '../match.ts';
import { type CompareOptions, hasTolerance, isAnyWording, normalise } from '../options.ts';
import type { DialogueLine } from '../prompts.ts';

export interface Unpaired {
  missing: ExpectedLine[];
  extra: DialogueLine[];
}

/** What is left once lines are paired in any order. `{{lines}}` among the expected ones takes all that are over. */
export function pairUp(
  expected: ExpectedLine[],
  actual: DialogueLine[],
  options: CompareOptions,
  spend: (characters: number) => void,
): Unpaired {
  const wanted = expected.filter(({ test }) => test);
  const pairing = new Pairing<ExpectedLine, DialogueLine>(wanted, {
    isLoose: ({ text }) =>
      text.includes('{{') || isAnyWording(text, options) || (hasTolerance(options) && /\d/.test(text)),
    keyOf(line, isLoose) {
      if (isLoose) return line.text;
      return 'normal' in line ? line.normal : normalise(line.text, options);
    },
    fits: (one, other) => lineMatches(one, other, options, spend),
  });
  // Those that need a place go first.
  const extra = actual.filter((line) => !line.optional && !pairing.place(line));
  for (const line of actual) if (line.optional) pairing.place(line);
  const pairs = pairing.pairs();
  return { missing: wanted.filter((line) => !pairs.has(line)), extra: wanted.length < expected.length ? [] : extra };
}
