// `line-order: ignore`. The lines at which input was typed keep their order, and part the dialogue into stretches.
// Expected text does not say where those lines are, so every place that fits is followed up.

import { type Typed, typedByLine } from '../../base/text/transcript.ts';
import {
  type Expectation,
  type ExpectedLine,
  isPromptAbove,
  lineMatches,
  requiredLength,
  workMeter,
} from '../match.ts';
import type { CompareOptions } from '../options.ts';
import { hasPattern } from '../pattern.ts';
import type { Actual, DialogueLine } from '../prompts.ts';
import { pairUp, type Unpaired } from './pairing.ts';

/** What is wrong in the first stretch that differs. */
export interface StretchDifference extends Unpaired {
  /** The line that ends the stretch, if input was typed at it. */
  input: DialogueLine | undefined;
  /** The expected line that ends it. */
  expectedEnd: ExpectedLine | undefined;
}

/** Where a stretch begins, as indexes of lines. */
interface Start {
  expected: number;
  actual: number;
}

export function findStretchDifference(
  expected: Expectation,
  lines: DialogueLine[],
  actual: Actual,
): StretchDifference | undefined {
  const search = new Search(expected, lines, actual);
  let starts: Start[] = [{ expected: 0, actual: 0 }];
  for (const [index, line] of lines.entries()) {
    if (!search.isInput(line)) continue;
    const next = starts.flatMap((start) => search.after(start, index));
    if (next.length === 0) return search.differenceAt(starts, index);
    starts = [...new Map(next.map((start) => [`${start.expected} ${start.actual}`, start])).values()];
  }
  return starts.some((start) => search.ends(start)) ? undefined : search.differenceAt(starts, lines.length);
}

class Search {
  private readonly expected: ExpectedLine[];
  private readonly options: CompareOptions;
  private readonly lines: DialogueLine[];
  private readonly typed: Map<number, Typed>;
  private readonly required: number;
  private readonly spend = workMeter();

  constructor(expected: Expectation, lines: DialogueLine[], actual: Actual) {
    this.expected = expected.lines;
    this.options = expected.options;
    this.lines = lines;
    this.typed = typedByLine(actual.typed);
    this.required = requiredLength(expected, actual.endsInPrompt ?? false);
  }

  isInput({ number }: DialogueLine): boolean {
    return this.typed.has(number);
  }

  /** Where the next stretch may begin, if the one from `start` ends in the input at `index`. */
  after(start: Start, index: number): Start[] {
    const { expected, options } = this;
    const input = this.lines[index];
    if (!input) return [];
    const next: Start[] = [];
    for (const end of this.endsInReach(start, index)) {
      const lengths = [
        ...(input.optional || (input.answer === '' && end === expected.length) ? [0] : []),
        ...(this.fits(expected[end], input) ? [1] : []),
        ...(isPromptAbove(expected, end, input, options) ? [2] : []),
      ];
      if (lengths.length === 0 || !this.agrees(start, end, index)) continue;
      next.push(...lengths.map((length) => ({ expected: end + length, actual: index + 1 })));
    }
    if (next.length > 0) return next;
    // `{{lines}}` may stand for an input too, but not for one that is spelled out.
    const rest = expected.slice(start.expected);
    const isSpelledOut = rest.some((line) => !hasPattern(line.text) && this.fits(line, input));
    return !isSpelledOut && rest.some(({ test }) => !test) ? [start] : [];
  }

  ends(start: Start): boolean {
    const { length } = this.lines;
    return this.endsInReach(start, length).some((end) => end >= this.required && this.agrees(start, end, length));
  }

  /** From the start that got furthest, up to the expected line that is most likely that of the input. */
  differenceAt(starts: Start[], index: number): StretchDifference {
    const start = starts.reduce((best, each) => (each.expected > best.expected ? each : best));
    const input = this.lines[index];
    const likely = Math.min(start.expected + index - start.actual, this.expected.length);
    const fitting = [...this.expected.keys()].filter(
      (at) => at >= start.expected && input && this.fits(this.expected[at], input),
    );
    const [nearest = likely] = fitting.sort((a, b) => Math.abs(a - likely) - Math.abs(b - likely));
    const end = input ? nearest : this.expected.length;
    const { missing, extra } = this.unpaired(start, end, index);
    const lastRequired = this.expected[this.required - 1]?.number ?? 0;
    return {
      missing: missing.filter(({ number }) => number <= lastRequired),
      extra,
      input,
      expectedEnd: this.expected[end],
    };
  }

  /** The ends of those expected stretches that have neither too many lines nor too few. */
  private endsInReach(start: Start, index: number): number[] {
    const stretch = this.lines.slice(start.actual, index);
    const least = stretch.filter((line) => !line.optional).length;
    const ends: number[] = [];
    let count = 0;
    let isOpen = false;
    this.spend(stretch.length);
    for (let end = start.expected; end <= this.expected.length && count <= stretch.length; end++) {
      if (isOpen || count >= least) ends.push(end);
      if (this.expected[end]?.test) count++;
      else isOpen = true;
    }
    return ends;
  }

  private agrees(start: Start, end: number, index: number): boolean {
    const { missing, extra } = this.unpaired(start, end, index);
    return missing.length === 0 && extra.length === 0;
  }

  private unpaired(start: Start, end: number, index: number): Unpaired {
    const wanted = this.expected.slice(start.expected, end);
    const stretch = this.lines.slice(start.actual, index);
    this.spend(wanted.length + stretch.length);
    const output = stretch.filter((line) => !this.isInput(line));
    const unpaired = pairUp(wanted, output, this.options, this.spend);
    if (wanted.some(({ test }) => !test)) return unpaired;
    const inputs = stretch.filter((line) => this.isInput(line));
    return { ...unpaired, extra: [...inputs, ...unpaired.extra].sort((a, b) => a.number - b.number) };
  }

  private fits(expected: ExpectedLine | undefined, line: DialogueLine): boolean {
    return expected?.test !== undefined && lineMatches(expected, line, this.options, this.spend);
  }
}
