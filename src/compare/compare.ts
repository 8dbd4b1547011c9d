import { linesOf } from '../base/text/transcript.ts';
import { shorten, spellBytes } from '../base/text/visible.ts';
import { align, commonPrefixLength, type Pair, sideBySide, windowAround } from './align.ts';
import { diagnose, diagnoseStretch } from './diagnose.ts';
import { actualLine } from './line.ts';
import { dialogueLines, type Expectation, type ExpectedLine, expectation, findDivergence, TooCostly } from './match.ts';
import { BYTE_FOR_BYTE, type CompareOptions, isAnyWording, normalise } from './options.ts';
import { findStretchDifference } from './order/search.ts';
import { hasPattern } from './pattern.ts';
import type { Actual, DialogueLine } from './prompts.ts';
import { actualSequence, inPlace, unitOf } from './sequence.ts';
import { textMismatch } from './whole-text.ts';
import { learnWords, withWords } from './words.ts';

export interface Difference {
  /** Null for a line too many. */
  expected: NumberedLine | null;
  /** Null for a missing line. */
  actual: NumberedLine | null;
}

export interface NumberedLine {
  /** Counted from 1. */
  line: number;
  /** A long line is cut to the part around the difference. */
  text: string;
  /** Under `as`: where in `text` the token, word or number that differs begins and ends. */
  focus?: [from: number, to: number];
}

export interface Mismatch {
  /** One plain sentence about the first difference. */
  diagnosis: string;
  /** The first difference, then as many more as a bounded search finds. */
  differences: Difference[];
  /** How many lines of the actual text come before the first difference. */
  agreedLines: number;
  /** The expected line at which the two part ways, or the last one. */
  expectedLine: number;
}

export const MAX_DIFFERENCES = 40;
const MAX_ALIGNED_LINES = 400;

/** Undefined when the actual dialogue is as expected. */
export function compare(given: Expectation, actual: Actual): Mismatch | undefined {
  const unit = unitOf(given.options);
  if (unit && given.sequence) {
    const items = actualSequence(actual, unit);
    const found = compare(given.sequence.ready, items);
    return found && inPlace(found, given.sequence, items, given.options);
  }
  const expected = withNamesFilledIn(given, actual);
  const { options, whole } = expected;
  if (whole) {
    const byLines = (text: string, transcript: string) =>
      compare(expectation(text, BYTE_FOR_BYTE), { transcript, typed: [] });
    return whole.fits(actual.transcript) ? undefined : textMismatch(whole.text, actual.transcript, options, byLines);
  }
  const lines = dialogueLines(actual, options);
  const divergence = findDivergence(expected, lines, actual.endsInPrompt);
  if (!divergence) return finalNewlineMismatch(expected, actual.transcript);
  if (matchesWithBlanks(expected, actual)) return undefined;
  if (options.lineOrder === 'ignore') {
    try {
      return compareInAnyOrder(expected, lines, actual);
    } catch (error) {
      // No order mends a flood of lines, so its first difference in order will do.
      const hasTooMany = lines.filter((line) => !line.optional).length > expected.lines.length + actual.typed.length;
      if (!(error instanceof TooCostly && hasTooMany && expected.lines.every(({ test }) => test))) throw error;
    }
  }

  const ahead = <Line>(all: Line[], from: number) => all.slice(from, from + MAX_ALIGNED_LINES);
  const pairs = align(ahead(expected.lines, divergence.expected), ahead(lines, divergence.actual), options);
  const [wanted, got] = pairs[0] ?? [];
  const [previous, next] = [lines[divergence.actual - 1], lines[divergence.actual]];
  const passed = expected.lines[divergence.expected - 1];
  const passedFreely =
    passed && previous && isAnyWording(passed.text, options) && normalise(passed.text, options) !== previous.normal;
  const diagnosis = diagnose({
    ...linesIn([wanted, got], actual),
    isLastPrompt: actual.endsInPrompt === true && got === lines.at(-1) && !actual.transcript.endsWith('\n'),
    freeLine: passedFreely ? { expected: passed.text, actual: previous.text } : undefined,
    repeatsPrevious: previous && next?.text === previous.text,
    outputEmpty: lines.length === 0,
    outputEnded: next === undefined,
    expectedEnded: divergence.expected >= expected.lines.length,
    afterLines: passed && !passed.test,
    options,
  });
  return { diagnosis, ...placed(pairs, [expected.lines[divergence.expected], next], expected, lines) };
}

export function matches(expected: Expectation, actual: Actual): boolean {
  return !compare(expected, actual);
}

function compareInAnyOrder(expected: Expectation, lines: DialogueLine[], actual: Actual): Mismatch | undefined {
  const found = findStretchDifference(expected, lines, actual);
  if (!found) return undefined;
  const { missing, extra, input, expectedEnd } = found;
  const unpaired = sideBySide(missing, extra);
  const parting: Pair = [missing[0] ?? expectedEnd, extra[0] ?? input];
  if (unpaired.length > 0) {
    return { diagnosis: diagnoseStretch(found, expected, lines), ...placed(unpaired, parting, expected, lines) };
  }
  // The stretch is right but for the line at which input was typed, which does have its place.
  const ended = { outputEnded: !input, expectedEnded: !expectedEnd };
  const diagnosis = diagnose({ ...linesIn(parting, actual), ...ended, options: expected.options });
  return { diagnosis, ...placed([parting], parting, expected, lines) };
}

function linesIn([wanted, got]: Pair, { typed }: Actual) {
  return { expected: wanted?.text, actual: got?.text, typed: typed.find(({ line }) => line === got?.number) };
}

/** `wanted` and `got` are the lines at which the two part ways, unless they have ended. */
function placed(pairs: Pair[], [wanted, got]: Pair, expected: Expectation, lines: DialogueLine[]) {
  return {
    differences: pairs.slice(0, MAX_DIFFERENCES).map((pair) => toDifference(pair, expected.options)),
    agreedLines: got ? got.number - 1 : (lines.at(-1)?.number ?? 0),
    expectedLine: (wanted ?? expected.lines.at(-1))?.number ?? 1,
  };
}

function withNamesFilledIn(expected: Expectation, actual: Actual): Expectation {
  const { withNames: text, options } = expected;
  if (text === undefined) return expected;
  return expectation(withWords(text, learnWords(text, actual, options), options), options);
}

/** A blank line that need not be there may still be what a pattern, such as `{{any}}`, stands for. */
function matchesWithBlanks(expected: Expectation, actual: Actual): boolean {
  const blank = actualLine('', expected.options);
  const takesBlank = ({ text, test }: ExpectedLine) => hasPattern(text) && test?.(blank, () => {});
  if (expected.options.bytes === 'exact' || !expected.lines.some(takesBlank)) return false;
  return !findDivergence(expected, dialogueLines(actual, expected.options, true), actual.endsInPrompt);
}

/** For texts whose lines all match. */
function finalNewlineMismatch({ lines, endsInNewline }: Expectation, actual: string): Mismatch | undefined {
  const last = lines.at(-1);
  if (!last || endsInNewline === undefined || endsInNewline === actual.endsWith('\n')) return undefined;
  const actualLines = linesOf(actual);
  const ended = (line: number, text: string, inNewline: boolean) => ({
    line,
    text: spellBytes(windowAround(text, text.length)) + (inNewline ? '⟨newline⟩' : '⟨no newline⟩'),
  });
  return {
    diagnosis: endsInNewline
      ? 'The last line should end in a newline, but does not.'
      : 'The last line ends in a newline, but should not.',
    differences: [
      {
        expected: ended(last.number, last.text, endsInNewline),
        actual: ended(actualLines.length, actualLines.at(-1) ?? '', !endsInNewline),
      },
    ],
    agreedLines: actualLines.length - 1,
    expectedLine: last.number,
  };
}

function toDifference([expected, actual]: Pair, options: CompareOptions): Difference {
  if (!expected || !actual) {
    const alone = (line?: ExpectedLine | DialogueLine) =>
      line ? { line: line.number, text: spellBytes(shorten(line.text, 200)) } : null;
    return { expected: alone(expected), actual: alone(actual) };
  }
  const [expectedAt, actualAt] = commonPrefixLength(expected.text, actual.text, options);
  return {
    expected: { line: expected.number, text: spellBytes(windowAround(expected.text, expectedAt)) },
    actual: { line: actual.number, text: spellBytes(windowAround(actual.text, actualAt)) },
  };
}
