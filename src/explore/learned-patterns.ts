// What the spec's patterns leave free in the reference's output, carried over to dialogues that no case has. Pure.
import { diffArrays } from 'diff';
import { once } from '../base/once.ts';
import { type Dialogue, linesOf, splitTyped, textOf, typedByLine } from '../base/text/transcript.ts';
import { MAX_LINE_EDITS } from '../compare/align.ts';
import { actualLine, lineTest } from '../compare/line.ts';
import { type CompareOptions, isBlank, trimEnd } from '../compare/options.ts';
import { escapeLine, escapeText, hasPattern, isLinesPattern, parseLine } from '../compare/pattern.ts';
import type { Run } from '../run/types.ts';
import { masked } from './dialogue-state.ts';

interface Line {
  text: string;
  input: string;
  /** The same for lines that differ only in their numbers and input. */
  shape: string;
}

interface Pattern {
  /** Less the input that ends it, if `takesInput`. */
  written: string;
  takesInput: boolean;
  /** Set where the pattern has too few words to know its line by. */
  shape: string | undefined;
}

export class LearnedPatterns {
  /** The shapes of lines that some case spells out, which no other case's pattern loosens. */
  private readonly pinned = new Set<string>();
  private readonly patterns = new Map<string, Pattern>();
  private readonly tests = once((options: CompareOptions) => once((expected: string) => lineTest(expected, options)));

  /** `actual` is the reference's run of a case that it passes. */
  learn(expectedText: string, actual: Dialogue, options: CompareOptions): void {
    const [expected, lines] = [linesOf(expectedText), linesIn(actual)];
    const fits = (wanted: string | Line, got: string | Line) =>
      typeof wanted === 'string' && typeof got !== 'string' && isTelling(wanted) && this.fits(wanted, got, options);
    const changes =
      diffArrays<string | Line>(expected, lines, { comparator: fits, maxEditLength: MAX_LINE_EDITS }) ?? [];
    let vague: string[] = [];
    for (const { added, removed, count } of changes) {
      const written = added ? vague : expected.splice(0, count);
      const shown = removed ? [] : lines.splice(0, count);
      vague = removed ? written.filter(hasPattern) : [];
      if (!added) for (const [index, line] of shown.entries()) this.note(written[index] ?? '', line, options);
      else if (written.length > 0) this.noteVague(written, shown, options);
    }
  }

  /** The expected text for this run of the reference. */
  expectedText(actual: Dialogue & Pick<Run, 'verbatim'>, options: CompareOptions): string {
    const bytes = options.bytes === 'exact' ? actual.verbatim?.stdout : undefined;
    const lines = linesIn({ ...actual, transcript: bytes ?? actual.transcript });
    const written = lines.map((line) => this.patternFor(line, options) ?? escapeLine(line.text));
    return bytes?.endsWith('\n') === false ? written.join('\n') : textOf(written);
  }

  private patternFor(line: Line, options: CompareOptions): string | undefined {
    if (this.pinned.has(line.shape)) return undefined;
    return [...this.patterns.values()]
      .filter(({ shape, takesInput }) => (shape ?? line.shape) === line.shape && (!takesInput || line.input !== ''))
      .map(({ written, takesInput }) => written + (takesInput ? escapeText(line.input) : ''))
      .find((candidate) => isLinesPattern(candidate) || this.fits(candidate, line, options));
  }

  private noteVague(written: string[], shown: Line[], options: CompareOptions): void {
    const filled = shown.filter(({ text }) => !isBlank(text));
    const isLineByLine = written.length === filled.length && !written.some(isLinesPattern);
    for (const [index, line] of filled.entries()) {
      this.note((isLineByLine && written[index]) || '{{lines}}', line, options);
    }
  }

  private note(expected: string, line: Line, options: CompareOptions): void {
    if (!hasPattern(expected)) {
      this.pinned.add(line.shape);
      return;
    }
    const whole = options.spaces === 'exact' ? expected : trimEnd(expected);
    const takesInput = line.input !== '' && whole.endsWith(line.input) && !whole.endsWith('}}');
    const written = takesInput ? whole.slice(0, -line.input.length) : expected;
    const pattern = { written, takesInput, shape: isTelling(written) ? undefined : line.shape };
    this.patterns.set(JSON.stringify(pattern), pattern);
  }

  private fits(expected: string, { text }: Line, options: CompareOptions): boolean {
    return this.tests(options)(expected)(actualLine(text, options), () => {});
  }
}

function linesIn({ transcript, typed }: Dialogue): Line[] {
  const typedAt = typedByLine(typed);
  return linesOf(transcript).map((text, index) => {
    const { before, input } = splitTyped(text, typedAt.get(index + 1));
    return { text, input, shape: masked(before) };
  });
}

/** It could not be taken for any line at all. */
function isTelling(line: string): boolean {
  if (!hasPattern(line)) return true;
  if (isLinesPattern(line)) return false;
  return parseLine(line).some((part) => part.kind === 'literal' && part.text.trim().length > 2);
}
