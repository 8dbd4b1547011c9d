import { linesOf, textOf } from '../base/text/transcript.ts';
import { hunksOf } from './align.ts';
import { compare } from './compare.ts';
import { renewLines, withPatternsOf } from './keep-patterns.ts';
import { actualLine, lineTest } from './line.ts';
import { expectation, TooCostly, workMeter } from './match.ts';
import { BYTE_FOR_BYTE, type CompareOptions, isBlank } from './options.ts';
import { escapeLine, hasNames, hasPattern, isLinesPattern, type Part, parseLine, writeLine } from './pattern.ts';
import type { Actual } from './prompts.ts';
import { learnWords, NO_WORDS, withWords } from './words.ts';

/** The result always matches `actual`, with the words that earlier text of the case has `known`. */
export function revise(expected: string, actual: Actual, given: CompareOptions, known = NO_WORDS): string {
  const isExact = given.bytes === 'exact' || given.as === 'text';
  const options = isExact ? BYTE_FOR_BYTE : given;
  const all = linesOf(actual.transcript);
  const lines = isExact ? all : all.slice(0, all.findLastIndex((line) => !isBlank(line)) + 1);
  const joined = (revised: string[]) =>
    isExact && !actual.transcript.endsWith('\n') ? revised.join('\n') : textOf(revised);
  try {
    const ordered = options.lineOrder === 'ignore' ? inOrderOf(lines, linesOf(expected), options) : linesOf(expected);
    const merged = merge(ordered, lines, options);
    // Each round gives up the names on one line, where they no longer stand for the same words.
    for (;;) {
      const words = learnWords(joined(merged), actual, options, known);
      const mismatch = compare(expectation(withWords(joined(merged), words, options), options), actual);
      if (!mismatch) return joined(merged);
      const index = mismatch.expectedLine - 1;
      const [old = '', line] = [merged[index], lines[mismatch.agreedLines]];
      if (!hasNames(old) || line === undefined) break;
      const others = parseLine(old).map((part): Part => (part.kind === 'word' ? { kind: 'literal', text: '' } : part));
      merged[index] = withPatternsOf(writeLine(others), line, options);
    }
  } catch (error) {
    if (!(error instanceof TooCostly)) throw error;
  }
  return joined(lines.map(escapeLine));
}

/** Each expected line goes where the first free actual line that it fits is, so that a pattern follows its line. */
function inOrderOf(actual: string[], expected: string[], options: CompareOptions): string[] {
  if (!expected.some(hasPattern)) return expected;
  const spend = workMeter();
  const free = new Set(actual.map((text, number) => actualLine(text, options, number)));
  let place = -1;
  const placed = expected.map((text) => {
    const test = isLinesPattern(text) ? undefined : lineTest(text, options);
    spend(free.size / 4);
    const found = test && [...free].find((line) => test(line, spend));
    if (found) free.delete(found);
    place = found?.number ?? place;
    return { text, place };
  });
  return placed.sort((a, b) => a.place - b.place).map(({ text }) => text);
}

function merge(expected: string[], actual: string[], options: CompareOptions): string[] {
  const spend = workMeter();
  const wanted = expected.map((text) => ({ text, test: isLinesPattern(text) ? undefined : lineTest(text, options) }));
  const got = actual.map((text) => actualLine(text, options));
  const hunks = hunksOf(wanted, got, ({ test }, line) => test?.(line, spend) ?? false);
  if (!hunks) return replaced(expected, actual, options);
  const texts = (lines: { text: string }[]) => lines.map(({ text }) => text);
  return hunks.flatMap(({ missing, extra, agreed }) => [
    ...replaced(texts(missing), texts(extra), options),
    ...texts(agreed),
  ]);
}

/** The new lines for a stretch that differs. `{{lines}}` stays, and the lines on either side of it are renewed. */
function replaced(old: string[], actual: string[], options: CompareOptions): string[] {
  const renew = (olds: string[], news: string[]) => renewLines(olds, news, options);
  const first = old.findIndex(isLinesPattern);
  if (first < 0) return renew(old, actual);
  const after = old.slice(old.findLastIndex(isLinesPattern) + 1);
  const tail = actual.slice(Math.max(first, actual.length - after.length));
  return [...renew(old, actual.slice(0, first)), old[first] ?? '', ...renew(after, tail)];
}
