import { compare } from '../../src/compare/compare.ts';
import { expectation } from '../../src/compare/match.ts';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';

/** In `actual`, «…» marks what was typed, and a last … that the program was left waiting. */
export function dialogue(actual) {
  const typed = actual
    .split('\n')
    .flatMap((line, index) =>
      line.includes('«') ? { line: index + 1, column: line.indexOf('«'), text: /«(.*)»/.exec(line)[1] } : [],
    );
  return { transcript: actual.replace(/[«»]|…$/g, ''), typed, endsInPrompt: actual.endsWith('…') };
}

export const check = (expected, actual, options) =>
  compare(expectation(expected, { ...DEFAULT_COMPARE, ...options }), dialogue(actual));
