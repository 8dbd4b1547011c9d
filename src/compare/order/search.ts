// `line-order: ignore`. The lines at which input was typed keep their order, and part the dialogue into stretches.
// Expected text does not say where those lines are, so every place that fits is followed up.

import { Pairing } from '../../base/pairing.ts';
import { typedByLine } from '../../base/text/transcript.ts';
import {
  type Expectation,
  type ExpectedLine,
  isPromptAbove,
  lineMatches,
  type Position,
  requiredLength,
  workMeter,
} from '../match.ts';
import { hasLeeway, isAnyWording, normalise } from '../options.ts';
import { hasPattern } from '../pattern.ts';
import type { Actual, DialogueLine } from '../prompts.ts';

/** What is wrong in the first stretch that differs. */
export interface StretchDifference {
  missing: ExpectedLine[];
  extra: DialogueLine[];
  /** The line that ends the stretch, if input was typed at it. */
  input: DialogueLine | undefined;
  /** The expected line that ends it. */
  expectedEnd: ExpectedLine | undefined;
}

export function findStretchDifference(
  given: Expectation,
  lines: DialogueLine[],
  actual: Actual,
): StretchDifference | undefined {
  const { lines: expected, options } = given;
  const typed = typedByLine(actual.typed);
  const isInput = ({ number }: DialogueLine) => typed.has(number);
  const required = requiredLength(given, actual.endsInPrompt ?? false);
  const spend = workMeter();

  // Where the stretch at hand may begin.
  let starts: Position[] = [{ expected: 0, actual: 0 }];
  for (const [index, line] of lines.entries()) {
    if (!isInput(line)) continue;
    const next = starts.flatMap((start) => after(start, index, line));
    if (next.length === 0) return differenceAt(index);
    starts = [...new Map(next.map((start) => [`${start.expected} ${start.actual}`, start])).values()];
  }
  const isComplete = (start: Position) =>
    endsInReach(start, lines.length).some((end) => end >= required && agrees(start, end, lines.length));
  return starts.some(isComplete) ? undefined : differenceAt(lines.length);

  /** Where the next stretch may begin, if the one from `start` ends in the input at `index`. */
  function after(start: Position, index: number, input: DialogueLine): Position[] {
    const next: Position[] = [];
    for (const end of endsInReach(start, index)) {
      const lengths = [
        ...(input.optional || (input.answer === '' && end === expected.length) ? [0] : []),
        ...(fits(expected[end], input) ? [1] : []),
        ...(isPromptAbove(expected, end, input, options) ? [2] : []),
      ];
      if (lengths.length === 0 || !agrees(start, end, index)) continue;
      next.push(...lengths.map((length) => ({ expected: end + length, actual: index + 1 })));
    }
    if (next.length > 0) return next;
    // `{{lines}}` may stand for an input too, but not for one that is spelled out.
    const rest = expected.slice(start.expected);
    const isSpelledOut = rest.some((line) => !hasPattern(line.text) && fits(line, input));
    return !isSpelledOut && rest.some(({ test }) => !test) ? [start] : [];
  }

  /** From the start that got furthest, up to the expected line that is most likely that of the input. */
  function differenceAt(index: number): StretchDifference {
    const start = starts.reduce((best, each) => (each.expected > best.expected ? each : best));
    const input = lines[index];
    const likely = Math.min(start.expected + index - start.actual, expected.length);
    const fitting = [...expected.keys()].filter((at) => at >= start.expected && input && fits(expected[at], input));
    const [nearest = likely] = fitting.sort((a, b) => Math.abs(a - likely) - Math.abs(b - likely));
    const end = input ? nearest : expected.length;
    const { missing, extra } = unpairedIn(start, end, index);
    const lastRequired = expected[required - 1]?.number ?? 0;
    return {
      missing: missing.filter(({ number }) => number <= lastRequired),
      extra,
      input,
      expectedEnd: expected[end],
    };
  }

  /** The ends of those expected stretches that have neither too many lines nor too few. */
  function endsInReach(start: Position, index: number): number[] {
    const stretch = lines.slice(start.actual, index);
    const least = stretch.filter((line) => !line.optional).length;
    const ends: number[] = [];
    let count = 0;
    let isOpen = false;
    spend(stretch.length);
    for (let end = start.expected; end <= expected.length && count <= stretch.length; end++) {
      if (isOpen || count >= least) ends.push(end);
      if (expected[end]?.test) count++;
      else isOpen = true;
    }
    return ends;
  }

  function agrees(start: Position, end: number, index: number): boolean {
    const { missing, extra } = unpairedIn(start, end, index);
    return missing.length === 0 && extra.length === 0;
  }

  /** What is left once the lines of two stretches are paired in any order. */
  function unpairedIn(start: Position, end: number, index: number) {
    const [all, stretch] = [expected.slice(start.expected, end), lines.slice(start.actual, index)];
    spend(all.length + stretch.length);
    const wanted = all.filter(({ test }) => test);
    const output = stretch.filter((line) => !isInput(line));
    const pairing = new Pairing<ExpectedLine, DialogueLine>(wanted, {
      isLoose: ({ text }) => text.includes('{{') || isAnyWording(text, options) || hasLeeway(text, options),
      keyOf(line, isLoose) {
        if (isLoose) return line.text;
        return 'normal' in line ? line.normal : normalise(line.text, options);
      },
      fits,
    });
    // Those that need a place go first.
    const extra = output.filter((line) => !line.optional && !pairing.place(line));
    for (const line of output) if (line.optional) pairing.place(line);
    const pairs = pairing.pairs();
    const missing = wanted.filter((line) => !pairs.has(line));
    // `{{lines}}` takes all that are over.
    if (wanted.length < all.length) return { missing, extra: [] };
    return { missing, extra: [...stretch.filter(isInput), ...extra].sort((a, b) => a.number - b.number) };
  }

  function fits(wanted: ExpectedLine | undefined, line: DialogueLine): boolean {
    return wanted?.test !== undefined && lineMatches(wanted, line, options, spend);
  }
}
