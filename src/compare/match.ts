// Decides pass or fail. Expected lines are run as a small automaton over the actual ones, so `{{lines}}` needs no
// backtracking, and the furthest point reached is the first difference.

import { linesOf } from '../base/text/transcript.ts';
import { actualLine, type LineTest, lineTest } from './line.ts';
import { BYTE_FOR_BYTE, type CompareOptions, isBlank, normalise } from './options.ts';
import { hasNames, hasPattern, isLinesPattern } from './pattern.ts';
import { type Actual, type DialogueLine, looksLikePause, looksLikePrompt, markPrompts } from './prompts.ts';
import { expectedSequence, itemOptions, type Sequence, unitOf } from './sequence.ts';
import { asOneLine, wholeText } from './whole-text.ts';

/** Expected text, made ready once for any number of comparisons. */
export interface Expectation {
  options: CompareOptions;
  lines: ExpectedLine[];
  /** Whether the last line must end in a newline. Undefined where that does not count. */
  endsInNewline?: boolean | undefined;
  /** The text, where it has `{{=name}}`. In `lines`, that fits any word. */
  withNames?: string | undefined;
  /** Under `as: text`: all of it, and whether an actual text is that. */
  whole?: { text: string; fits(actual: string): boolean } | undefined;
  /** Under `as`: what is compared in place of `lines`. */
  sequence?: (Sequence & { ready: Expectation }) | undefined;
}

export interface ExpectedLine {
  number: number;
  text: string;
  /** Undefined for `{{lines}}`. */
  test: LineTest | undefined;
  /** Under `prompts: ignore`: a bare Enter, or an input that is not shown, may have been typed on this line. */
  mayBePause?: boolean;
}

/** An index of a line in each of the two. Either may be one past the end. */
export interface Position {
  expected: number;
  actual: number;
}

/** Thrown rather than search for ever. It says nothing about whether the two match. */
export class TooCostly extends Error {}

// In characters searched by patterns, which is about a second's work. Trying one line costs a quarter.
const WORK_LIMIT = 16_000_000;

export function expectation(text: string, given: CompareOptions): Expectation {
  const options = given.bytes === 'exact' ? BYTE_FOR_BYTE : given;
  const lines = linesOf(text).map((line, index, all) => ({
    number: index + 1,
    text: line,
    test: isLinesPattern(line) ? undefined : lineTest(line, options),
    mayBePause: options.prompts === 'ignore' && mayBePause(line, all[index + 1], options),
  }));
  const unit = unitOf(options);
  const sequence = unit && expectedSequence(text, unit, options);
  return {
    options,
    sequence: sequence && { ...sequence, ready: expectation(sequence.text, itemOptions(options)) },
    lines: withoutIgnoredBlanks(lines, options, (line) => isBlank(line.text)),
    endsInNewline: options.bytes === 'exact' && lines.at(-1)?.test ? text.endsWith('\n') : undefined,
    whole: options.as === 'text' ? { text, fits: wholeTest(text, options) } : undefined,
    withNames: hasNames(text) ? text : undefined,
  };
}

function wholeTest(expected: string, given: CompareOptions): (actual: string) => boolean {
  const [line, options] = asOneLine(expected, given);
  const test = lineTest(line, options);
  return (actual) => test(actualLine(wholeText(actual, given).text, options), workMeter());
}

/** `keepsBlanks`: the blank lines that do not count are kept too, as optional ones. */
export function dialogueLines(actual: Actual, options: CompareOptions, keepsBlanks = false): DialogueLine[] {
  const lines = linesOf(actual.transcript).map((text, index) => actualLine(text, options, index + 1));
  if (options.prompts === 'ignore') markPrompts(lines, actual, options);
  const counted = withoutIgnoredBlanks(lines, options, (line) => isBlank(line.text) && line.answer === undefined);
  if (!keepsBlanks) return counted;
  const counts = new Set(counted);
  return lines.map((line) => (counts.has(line) ? line : { ...line, optional: true }));
}

/** Where the two part ways. */
export function findDivergence(
  { lines: expected, options }: Expectation,
  actual: DialogueLine[],
  endsInPrompt = false,
): Position | undefined {
  const spend = workMeter();
  let furthest: Position = { expected: 0, actual: 0 };
  let states = settle([0], expected);
  for (const [index, line] of actual.entries()) {
    const next: number[] = [];
    for (const state of states) {
      const wanted = expected[state];
      // The blank line of a last bare Enter is not kept in expected text.
      if (line.optional || (wanted ? !wanted.test : line.answer === '')) next.push(state);
      if (wanted?.test && lineMatches(wanted, line, options, spend)) next.push(state + 1);
      if (isPromptAbove(expected, state, line, options)) next.push(state + 2);
    }
    if (next.length === 0) return { expected: states.at(-1) ?? 0, actual: index };
    states = settle(next.length > 1 ? next.sort((a, b) => a - b) : next, expected);
    const reached = states.at(-1) ?? 0;
    if (reached > furthest.expected) furthest = { expected: reached, actual: index + 1 };
  }
  if ((states.at(-1) ?? 0) >= requiredLength({ lines: expected, options }, endsInPrompt)) return undefined;
  // Just after `{{lines}}`, no one actual line is to blame: the expected one was never found.
  const reached = Math.max(furthest.expected, states.at(-1) ?? 0);
  const searched = reached > 0 && !expected[reached - 1]?.test;
  return { expected: reached, actual: searched || states.at(-1) === reached ? actual.length : furthest.actual };
}

export function lineMatches(
  expected: ExpectedLine,
  actual: DialogueLine,
  options: CompareOptions,
  spend: (characters: number) => void,
): boolean {
  spend(0.25);
  if (expected.test?.(actual, spend)) return true;
  if (actual.answer === undefined) return false;
  if (actual.answer === '') return expected.mayBePause === true;
  const wanted = normalise(expected.text, options);
  return wanted.endsWith(actual.answer) || (hasPattern(expected.text) && wanted.endsWith('}}'));
}

/** For a text that is tried only once. */
export function fitsLine(expected: string, text: string, options: CompareOptions): boolean {
  return lineTest(expected, options)(actualLine(text, options), workMeter());
}

export function workMeter(limit = WORK_LIMIT): (characters: number) => void {
  let spent = 0;
  return (characters) => {
    spent += characters;
    if (spent > limit) throw new TooCostly('The patterns take too long to search this much output.');
  };
}

/** Blank lines at the very end never count, though `{{lines}}` follow them. Nor does a last prompt that is ignored. */
export function requiredLength({ lines, options }: Expectation, endsInPrompt: boolean): number {
  if (options.bytes === 'exact') return lines.length;
  const length = lines.findLastIndex(({ text, test }) => test && !isBlank(text)) + 1;
  const endsInFreePrompt = endsInPrompt && options.prompts === 'ignore' && endsWithPrompt(lines);
  return endsInFreePrompt ? Math.min(length, lines.length - 1) : length;
}

/**
 * Such an input leaves nothing to find in the expected line, so a result must not be taken for its prompt. A line that
 * does not look like one can only be it if no blank line follows, or may have been dropped, for the Enter to stand on.
 */
function mayBePause(line: string, next: string | undefined, { blankLines }: CompareOptions): boolean {
  if (isBlank(line) || looksLikePause(line)) return true;
  return blankLines === 'exact' && next !== undefined && !isBlank(next) && !isLinesPattern(next);
}

/** Adds the states that `{{lines}}` reaches by matching nothing, and drops those that a later `{{lines}}` covers. */
function settle(states: number[], expected: ExpectedLine[]): number[] {
  let settled: number[] = [];
  for (let state of states) {
    if (state <= (settled.at(-1) ?? -1)) continue;
    settled.push(state);
    for (; state < expected.length && !expected[state]?.test; state++) settled = [state, state + 1];
  }
  return settled;
}

/** The expected line is a prompt on a line of its own, and the next is just the input that was typed here. */
export function isPromptAbove(
  expected: ExpectedLine[],
  state: number,
  { answer }: DialogueLine,
  options: CompareOptions,
): boolean {
  const [prompt, input] = [expected[state], expected[state + 1]];
  if (answer === undefined || !prompt || !input || !looksLikePrompt(prompt.text)) return false;
  return normalise(input.text.replace(/^[>\s]{1,8}/, ''), options) === answer;
}

/** A prompt that was answered earlier stands at the start of another line. */
function endsWithPrompt(expected: ExpectedLine[]): boolean {
  const last = expected.at(-1)?.text ?? '';
  return (
    looksLikePrompt(last) ||
    last.endsWith(' ') ||
    expected.some(({ text }) => text.length > last.length && text.startsWith(last))
  );
}

function withoutIgnoredBlanks<Line>(lines: Line[], options: CompareOptions, blank: (line: Line) => boolean): Line[] {
  if (options.bytes === 'exact') return lines;
  if (options.blankLines === 'ignore') return lines.filter((line) => !blank(line));
  return lines.slice(0, lines.findLastIndex((line) => !blank(line)) + 1);
}
