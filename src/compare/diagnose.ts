// Says in one sentence what is wrong with the first difference, in words that a beginner knows.

import { groupBy } from '../base/group-by.ts';
import type { Typed } from '../base/text/transcript.ts';
import { characterName, quote } from '../base/text/visible.ts';
import { plural } from '../base/text/words.ts';
import { commonPrefixLength } from './align.ts';
import type { Expectation } from './match.ts';
import { type CompareOptions, isBlank, normalise, trimEnd } from './options.ts';
import type { StretchDifference } from './order/search.ts';
import { hasPattern } from './pattern.ts';
import type { DialogueLine } from './prompts.ts';

interface FirstDifference {
  expected: string | undefined;
  actual: string | undefined;
  /** The input typed on the actual line, if any. */
  typed: Typed | undefined;
  /** The program was left waiting at the actual line. */
  isLastPrompt?: boolean;
  repeatsPrevious?: boolean;
  /** The line before, if it passed only because any wording does. That line may be the real fault. */
  freeLine?: { expected: string; actual: string };
  outputEmpty?: boolean;
  outputEnded: boolean;
  expectedEnded: boolean;
  /** The expected line follows `{{lines}}`. */
  afterLines?: boolean;
  options: CompareOptions;
}

// A number keeps its sign and its fraction. After a word or a number, a hyphen is no sign.
const TOKEN = /\s*(?:(?:(?<![\p{L}\p{N}-])-(?=\d))?[\p{L}\p{N}]+(?:\.\d+)*|\S)/gu;

const LOOKALIKES: Record<string, string> = {
  "'": 'a straight quote',
  '"': 'a straight double quote',
  '‘': 'a curly quote',
  '’': 'a curly quote',
  '“': 'a curly double quote',
  '”': 'a curly double quote',
  '-': 'a hyphen',
  '–': 'a dash',
  '—': 'a long dash',
  '−': 'a minus sign',
  '…': 'a one-character ellipsis',
};

export function diagnose(first: FirstDifference): string {
  const { expected, actual, typed } = first;
  if (actual === undefined) return missingLine(expected ?? '', first);
  if (first.freeLine && expected !== undefined && expected[0] !== actual[0]) {
    return `The program should print a message such as ${quote(first.freeLine.expected)} and then ${quote(expected.trim())}, but printed ${quote(first.freeLine.actual)} and then ${quote(actual)}.`;
  }
  if (first.repeatsPrevious && !typed && !isBlank(actual)) {
    return `The program printed ${quote(actual)} again, where ${expected === undefined ? 'once is enough' : `${quote(expected)} should come next`}.`;
  }
  if (expected === undefined) {
    if (typed || first.isLastPrompt) {
      return `The program asked for input at ${quote(actual.slice(0, typed?.column))}, where it should not ask.`;
    }
    if (isBlank(actual)) return 'There is a blank line here that should not be there.';
    return `The program printed ${quote(actual)}${first.expectedEnded ? ' after it should have finished' : ', a line that should not be there'}.`;
  }
  const unseen = unseenDifference(expected, actual, first.options);
  if (unseen) return unseen;
  if (isBlank(expected) !== isBlank(actual)) {
    return isBlank(actual) ? `This line is blank, but should be ${quote(expected)}.` : 'This line should be blank.';
  }
  if (hasPattern(expected)) return `This line does not fit the pattern ${quote(expected)}.`;
  return changedLine(expected, actual, first.options);
}

/** Under `line-order: ignore` a line has no place of its own, so it can only be missing or one too many. */
export function diagnoseStretch(found: StretchDifference, expected: Expectation, actual: DialogueLine[]): string {
  const [[missing], [extra]] = [found.missing, found.extra];
  const name = ({ text }: { text: string }) => (isBlank(text) ? 'a blank line' : `the line ${quote(text)}`);
  const findings: string[] = [];
  if (missing) {
    const normal = normalise(missing.text, expected.options);
    const isElsewhere = actual.some((line) => line.normal === normal);
    const what = hasPattern(missing.text) ? `a line that fits ${quote(missing.text)}` : name(missing);
    findings.push(`${what} is missing${isElsewhere ? ' here, though it is printed in another place' : ''}`);
  }
  if (extra) {
    const isElsewhere = expected.lines.some(({ text }) => normalise(text, expected.options) === extra.normal);
    findings.push(`${name(extra)} ${isElsewhere ? 'is one too many here' : 'should not be there'}`);
  }
  return `The lines may come in any order, but ${findings.join(', and ')}.`;
}

function missingLine(expected: string, { outputEmpty, outputEnded, afterLines }: FirstDifference): string {
  if (outputEmpty) return `The program printed nothing, but should have printed ${quote(expected)}.`;
  if (isBlank(expected)) return 'A blank line is missing here.';
  if (afterLines && outputEnded) return `The line ${quote(expected)} never appears where it should.`;
  return outputEnded
    ? `The output stops before the line ${quote(expected)}.`
    : `The line ${quote(expected)} is missing.`;
}

/** What looks the same, or like nothing, wherever it is shown. */
function unseenDifference(expected: string, actual: string, options: CompareOptions): string | undefined {
  if (actual.endsWith('\r') && !expected.endsWith('\r')) {
    return 'This line ends in a carriage return, as lines do on Windows (\\r\\n), but should not.';
  }
  if (expected.endsWith('\r') && !actual.endsWith('\r') && (hasPattern(expected) || expected === `${actual}\r`)) {
    return 'This line should end in a carriage return, as lines do on Windows (\\r\\n), but does not.';
  }
  if (options.bytes !== 'exact') return undefined;
  if (expected.startsWith('\ufeff') !== actual.startsWith('\ufeff')) {
    return actual.startsWith('\ufeff')
      ? 'This line begins with a byte-order mark, but should not.'
      : 'This line should begin with a byte-order mark, but does not.';
  }
  if (expected.normalize('NFC') !== actual.normalize('NFC')) return undefined;
  return 'The lines look alike, but an accent is one character with its letter in one of them, and apart in the other.';
}

function changedLine(expected: string, actual: string, options: CompareOptions): string {
  const sameBut = (ignored: Partial<CompareOptions>) =>
    normalise(expected, { ...options, ...ignored }) === normalise(actual, { ...options, ...ignored });
  const [expectedAt, actualAt] = commonPrefixLength(expected, actual, options);
  if (sameBut({ spaces: 'ignore' })) return spacing(expected, expectedAt, actual, actualAt);

  const wanted = characterAt(expected, expectedAt);
  const got = characterAt(actual, actualAt);
  if (isOdd(wanted) || isOdd(got)) {
    const cause =
      isOdd(wanted) && options.bytes !== 'exact'
        ? ', which the expected text may have picked up when it was pasted'
        : '';
    return `The program printed ${describe(got)} where there should be ${describe(wanted)}${cause}.`;
  }
  const [wantedWords, gotWords] = differingWords(expected, expectedAt, actual, actualAt);
  if (sameBut({ spaces: 'ignore', letterCase: 'ignore' })) {
    return `Capital and small letters differ: ${quote(gotWords)} should be ${quote(wantedWords)}.`;
  }
  if (!gotWords) return `${quote(wantedWords)} is missing from this line.`;
  if (!wantedWords) return `${quote(gotWords)} should not be in this line.`;
  return `The program printed ${quote(gotWords)} where ${quote(wantedWords)} was expected.`;
}

function spacing(expected: string, expectedAt: number, actual: string, actualAt: number): string {
  const before = trimEnd(actual.slice(0, actualAt));
  const wanted = spacesAt(expected, trimEnd(expected.slice(0, expectedAt)).length);
  const got = spacesAt(actual, before.length);
  let place = `after ${quote(before.slice(-40).split(/\s/).at(-1) ?? '')}`;
  if (before === '') place = 'at the start of the line';
  else if (before.length + got.length === actual.length) place = 'at the end of the line';
  return `The spacing differs ${place}: there should be ${describeSpaces(wanted)}, but the program printed ${describeSpaces(got)}.`;
}

function spacesAt(line: string, index: number): string {
  const rest = line.slice(index);
  return rest.slice(0, rest.length - rest.trimStart().length);
}

function describeSpaces(spaces: string): string {
  const named = [...groupBy(spaces, (space) => space)].map(([space, { length }]) =>
    plural(length, space === ' ' ? 'space' : characterName(space)),
  );
  return named.join(' and ') || 'no space';
}

function characterAt(line: string, index: number): string {
  return [...line.slice(index, index + 2)][0] ?? '';
}

/** Characters that cannot be told from plain ones by eye. */
function isOdd(character: string): boolean {
  if (character <= '~') return character !== '\t' && /\p{Cc}/u.test(character);
  return character in LOOKALIKES || /[\p{Cc}\p{Cf}\p{Cs}\p{Z}\ufffd]/u.test(character);
}

function describe(character: string): string {
  if (character === '') return 'nothing';
  if (character === ' ') return 'a space';
  if (character === '\ufffd') return 'a byte that is not valid UTF-8';
  if (/\p{Cs}/u.test(character)) return `the ${characterName(character)} (not valid UTF-8)`;
  if (character in LOOKALIKES) return `${LOOKALIKES[character]} (${character})`;
  return /[\p{C}\p{Z}]/u.test(character) ? `an invisible character (${characterName(character)})` : quote(character);
}

/** What is left of each line once the words that both begin and end with are taken away. */
function differingWords(expected: string, expectedFrom: number, actual: string, actualFrom: number): [string, string] {
  // Where one word goes on and the other has ended, spaces that do not count may have been passed over already.
  const goesOn = (line: string, at: number) => at > 0 && /^[\p{L}\p{N}]{2}$/u.test(line.slice(at - 1, at + 1));
  const wordEnd = (line: string, at: number) => line.slice(0, at).trimEnd().length;
  const expectedAt = goesOn(actual, actualFrom) ? wordEnd(expected, expectedFrom) : expectedFrom;
  const actualAt = goesOn(expected, expectedFrom) ? wordEnd(actual, actualFrom) : actualFrom;
  // Where the lines part inside a word or number of either, both are quoted from its start.
  const lead = Math.max(tokenLead(expected, expectedAt), tokenLead(actual, actualAt));
  const [wanted = [], got = []] = [tokensFrom(expected, expectedAt - lead), tokensFrom(actual, actualAt - lead)].map(
    (found) => found.map(([token]) => token),
  );
  while (wanted.length > 0 && wanted.at(-1)?.trim() === got.at(-1)?.trim()) {
    wanted.pop();
    got.pop();
  }
  return [wanted.join('').trim(), got.join('').trim()];
}

/** How many characters stand before an index, of the word or number that goes on past it. */
function tokenLead(line: string, index: number): number {
  const across = tokensFrom(line, index - 30, 60).find((found) => found.index + found[0].length > index);
  return across ? Math.max(0, index - across.index - across[0].search(/\S/)) : 0;
}

/** Each with the spaces before it. */
function tokensFrom(line: string, from: number, length = 2000): RegExpExecArray[] {
  const token = new RegExp(TOKEN);
  token.lastIndex = Math.max(0, from);
  return [...line.slice(0, token.lastIndex + length).matchAll(token)];
}
