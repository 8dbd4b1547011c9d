// Decides pass or fail. Expected lines are run as a small automaton over the actual ones, so `{{lines}}` needs no
// backtracking, and the furthest point reached is the first difference.
import { type Dialogue, linesOf, splitTyped, typedByLine } from '../base/transcript.ts';
import { type ActualLine, type LineTest, lineTest } from './line.ts';
import { type CompareOptions, isBlank, normalise } from './options.ts';
import { hasPattern, isLinesPattern } from './pattern.ts';

/** Expected text, made ready once for any number of comparisons. */
export interface Expectation {
  options: CompareOptions;
  lines: ExpectedLine[];
}

export interface ExpectedLine {
  number: number;
  text: string;
  /** Undefined for `{{lines}}`. */
  test: LineTest | undefined;
}

export interface Actual extends Dialogue {
  /** The program was left waiting, so an unfinished last line is a prompt. */
  endsInPrompt?: boolean;
}

export interface DialogueLine extends ActualLine {
  /** Set where the prompt is not compared: the input, normalised, in which the expected line must end. */
  answer?: string;
  /** A prompt of the student's own wording, which the expected text need not have a line for. */
  optional?: boolean;
}

/** Where the two part ways, as indexes of lines. Either may be one past the end. */
export interface Parting {
  expected: number;
  actual: number;
}

/** Thrown rather than search for ever. It says nothing about whether the two match. */
export class TooCostly extends Error {}

// In characters searched by patterns, which is about a second's work. Trying one line costs a quarter.
const WORK_LIMIT = 16_000_000;

export function expectation(text: string, options: CompareOptions): Expectation {
  const lines = linesOf(text).map((line, index) => ({
    number: index + 1,
    text: line,
    test: isLinesPattern(line) ? undefined : lineTest(line, options),
  }));
  return { options, lines: withoutIgnoredBlanks(lines, options, (line) => isBlank(line.text)) };
}

export function dialogueLines(actual: Actual, options: CompareOptions): DialogueLine[] {
  const lines = linesOf(actual.transcript).map(
    (text, index): DialogueLine => ({ number: index + 1, text, normal: normalise(text, options) }),
  );
  if (options.prompts === 'ignore') markPrompts(lines, actual, options);
  return withoutIgnoredBlanks(lines, options, (line) => isBlank(line.text) && line.answer === undefined);
}

export function findParting({ lines: expected, options }: Expectation, actual: DialogueLine[]): Parting | undefined {
  const spend = workMeter();
  let furthest: Parting = { expected: 0, actual: 0 };
  let states = settle([0], expected);
  for (const [index, line] of actual.entries()) {
    const next: number[] = [];
    for (const state of states) {
      const wanted = expected[state];
      if (line.optional || (wanted && !wanted.test)) next.push(state);
      if (wanted?.test && lineMatches(wanted, line, options, spend)) next.push(state + 1);
    }
    if (next.length === 0) return { expected: states.at(-1) ?? 0, actual: index };
    states = settle(next, expected);
    const reached = states.at(-1) ?? 0;
    if (reached > furthest.expected) furthest = { expected: reached, actual: index + 1 };
  }
  if (states.includes(expected.length)) return undefined;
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
  const wanted = normalise(expected.text, options);
  return wanted.endsWith(actual.answer) || (hasPattern(expected.text) && wanted.endsWith('}}'));
}

export function workMeter(limit = WORK_LIMIT): (characters: number) => void {
  let spent = 0;
  return (characters) => {
    spent += characters;
    if (spent > limit) throw new TooCostly('The patterns take too long to search this much output.');
  };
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

function markPrompts(lines: DialogueLine[], actual: Actual, options: CompareOptions): void {
  const typed = typedByLine(actual.typed);
  for (const [number, each] of typed) {
    const line = lines[number - 1];
    if (!line) continue;
    const { input, after } = splitTyped(line.text, each);
    line.answer = normalise(input + after, options);
    // A bare Enter has no text to find at the end of an expected line, and that line may be blank and ignored.
    line.optional = isBlank(each.text) && options.blankLines === 'ignore';
    // With nothing before the input, the prompt was printed on a line of its own.
    const previous = lines[number - 2];
    if (previous && isBlank(line.text.slice(0, each.column)) && !typed.has(number - 1)) previous.optional = true;
  }
  const last = lines.at(-1);
  if (last && actual.endsInPrompt && !typed.has(last.number)) Object.assign(last, { answer: '', optional: true });
}

function withoutIgnoredBlanks<Line>(lines: Line[], options: CompareOptions, blank: (line: Line) => boolean): Line[] {
  if (options.blankLines === 'ignore') return lines.filter((line) => !blank(line));
  return lines.slice(0, lines.findLastIndex((line) => !blank(line)) + 1);
}
