import { diffArrays } from 'diff';
import { linesOf } from '../base/text/transcript.ts';
import { shorten, spellBytes } from '../base/text/visible.ts';
import { diagnose } from './diagnose.ts';
import { commonPrefixLength, windowAround } from './excerpt.ts';
import { actualLine } from './line.ts';
import {
  type Divergence,
  dialogueLines,
  type Expectation,
  type ExpectedLine,
  expectation,
  findDivergence,
  lineMatches,
  TooCostly,
  workMeter,
} from './match.ts';
import { type CompareOptions, isAnyWording, normalise } from './options.ts';
import { diagnoseInput, diagnoseStretch } from './order/diagnose.ts';
import { findStretchDifference } from './order/search.ts';
import { hasPattern } from './pattern.ts';
import type { Actual, DialogueLine } from './prompts.ts';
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
  const expected = withNamesFilledIn(given, actual);
  const lines = dialogueLines(actual, expected.options);
  const divergence = findDivergence(expected, lines, actual.endsInPrompt);
  if (!divergence) return finalNewlineMismatch(expected, actual.transcript);
  if (matchesWithBlanks(expected, actual)) return undefined;
  if (expected.options.lineOrder === 'ignore') {
    try {
      return compareInAnyOrder(expected, lines, actual);
    } catch (error) {
      // No order mends a flood of lines, so its first difference in order will do.
      const hasTooMany = lines.filter((line) => !line.optional).length > expected.lines.length + actual.typed.length;
      if (!(error instanceof TooCostly && hasTooMany && expected.lines.every(({ test }) => test))) throw error;
    }
  }

  const pairs = align(
    expected.lines.slice(divergence.expected, divergence.expected + MAX_ALIGNED_LINES),
    lines.slice(divergence.actual, divergence.actual + MAX_ALIGNED_LINES),
    expected.options,
  );
  const [wanted, got] = pairs[0] ?? [];
  const next = lines[divergence.actual];
  return {
    diagnosis: diagnose({
      expected: wanted?.text,
      actual: got?.text,
      typed: actual.typed.find((typed) => typed.line === got?.number),
      isLastPrompt: actual.endsInPrompt === true && got === lines.at(-1) && !actual.transcript.endsWith('\n'),
      outputEnded: next === undefined,
      ...surroundings(expected, lines, divergence),
      options: expected.options,
    }),
    differences: pairs.slice(0, MAX_DIFFERENCES).map((pair) => toDifference(pair, expected.options)),
    agreedLines: next ? next.number - 1 : (lines.at(-1)?.number ?? 0),
    expectedLine: (expected.lines[divergence.expected] ?? expected.lines.at(-1))?.number ?? 1,
  };
}

export function matches(given: Expectation, actual: Actual): boolean {
  if (given.options.lineOrder === 'ignore') return !compare(given, actual);
  const expected = withNamesFilledIn(given, actual);
  const lines = dialogueLines(actual, expected.options);
  if (findDivergence(expected, lines, actual.endsInPrompt)) return matchesWithBlanks(expected, actual);
  return !finalNewlineMismatch(expected, actual.transcript);
}

function compareInAnyOrder(expected: Expectation, lines: DialogueLine[], actual: Actual): Mismatch | undefined {
  const found = findStretchDifference(expected, lines, actual);
  if (!found) return undefined;
  const { missing, extra, input, expectedEnd } = found;
  const count = Math.min(MAX_DIFFERENCES, Math.max(missing.length, extra.length));
  const pairs: Pair[] =
    count > 0 ? Array.from({ length: count }, (_, at) => [missing[at], extra[at]]) : [[expectedEnd, input]];
  const next = extra[0] ?? input;
  return {
    diagnosis: count > 0 ? diagnoseStretch(found, expected, lines) : diagnoseInput(found, expected, actual),
    differences: pairs.map((pair) => toDifference(pair, expected.options)),
    agreedLines: next ? next.number - 1 : (lines.at(-1)?.number ?? 0),
    expectedLine: (missing[0] ?? expectedEnd ?? expected.lines.at(-1))?.number ?? 1,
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

function surroundings(expected: Expectation, actual: DialogueLine[], divergence: Divergence) {
  const [wanted, got] = [expected.lines[divergence.expected - 1], actual[divergence.actual - 1]];
  const { options } = expected;
  const passedFreely =
    wanted && got && isAnyWording(wanted.text, options) && normalise(wanted.text, options) !== got.normal;
  return {
    freeLine: passedFreely ? { expected: wanted.text, actual: got.text } : undefined,
    outputEmpty: actual.length === 0,
    repeatsPrevious: divergence.actual > 0 && actual[divergence.actual]?.text === actual[divergence.actual - 1]?.text,
    expectedEnded: divergence.expected >= expected.lines.length,
    afterLines: divergence.expected > 0 && !expected.lines[divergence.expected - 1]?.test,
  };
}

type Pair = [ExpectedLine | undefined, DialogueLine | undefined];

/** Pairs up the lines that differ, for display only. The first lines given are known to differ. */
function align(expected: ExpectedLine[], actual: DialogueLine[], options: CompareOptions): Pair[] {
  const first: Pair[] = [[expected[0], actual[0]]];
  const wildcard = expected.findIndex((line) => !line.test);
  const spend = workMeter(1_000_000);
  try {
    const changes = diffArrays<ExpectedLine | DialogueLine>(
      wildcard < 0 ? expected : expected.slice(0, wildcard),
      actual,
      {
        comparator: (wanted, got) => 'test' in wanted && 'normal' in got && lineMatches(wanted, got, options, spend),
        maxEditLength: 4 * MAX_DIFFERENCES,
      },
    );
    const pairs: Pair[] = [];
    let removed: ExpectedLine[] = [];
    let added: DialogueLine[] = [];
    for (const change of [...(changes ?? []), undefined]) {
      if (change?.removed) removed = change.value.filter((line) => 'test' in line);
      else if (change?.added) added = change.value.filter((line) => 'normal' in line).filter((line) => !line.optional);
      else {
        // What follows the last expected line here is for `{{lines}}` to match.
        const count = !change && wildcard >= 0 ? removed.length : Math.max(removed.length, added.length);
        for (let index = 0; index < count; index++) pairs.push([removed[index], added[index]]);
        removed = [];
        added = [];
      }
    }
    const [wanted, got] = pairs[0] ?? [];
    return (wanted && wanted === expected[0]) || (got && got === actual[0]) ? pairs : first;
  } catch (error) {
    if (error instanceof TooCostly) return first;
    throw error;
  }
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
