// `credit: parts` for a dialogue: its stretches, the values of `contains`, stderr and the written files.

import { shortHash } from '../base/short-hash.ts';
import { quote } from '../base/text/visible.ts';
import { compare, type Mismatch } from '../compare/compare.ts';
import { findUnwanted, longestInOrder, valueInWords } from '../compare/contains/contains.ts';
import { expectation } from '../compare/match.ts';
import { asText, type CompareOptions, onTerminal } from '../compare/options.ts';
import type { Actual } from '../compare/prompts.ts';
import { stretchesOf } from '../compare/stretches.ts';
import { errorIn } from '../languages/failures.ts';
import { whatWentWrong } from '../results/explain.ts';
import type { CasePart, Outcome } from '../results/types.ts';
import { type Case, isScreen, screensOf } from '../spec/types.ts';
import { matcherOf } from './matcher.ts';
import type { CaseRun } from './outcome.ts';
import { outputOf, plainOutput } from './output.ts';
import { rejection } from './ruling.ts';
import { movesOf } from './script.ts';

export function withParts(testCase: Case, run: CaseRun, outcome: Outcome): Outcome {
  if (testCase.credit !== 'parts' || outcome.verdict === 'error') return outcome;
  const { judge, contains = [], lacks, stderr, input, io } = testCase;
  const transcript = judge ? undefined : testCase.transcript;
  const script = movesOf(testCase);
  const options = asText(testCase.compare);
  const output = outputOf(run);
  // What follows a ^D too many is not the program's dialogue.
  const actual = { ...output, transcript: outcome.transcript };
  const matcher = matcherOf(testCase);
  const parts: CasePart[] = [
    ...screensOf(testCase).map((_, index) => screenPart(testCase, run, index)),
    ...(transcript && script ? [partOf('the text at the end', matcher.transcriptMismatch(output))] : []),
    ...(transcript && io === 'terminal' && !script ? stretchParts(transcript.text, input, actual, options) : []),
    ...(transcript && io === 'pipe' ? [partOf('the output', matcher.transcriptMismatch(output))] : []),
    ...(judge ? [judgedPart(run)] : []),
    ...valueParts(contains, plainOutput(testCase, actual), options),
    ...(stderr ? [partOf('stderr', matcher.stderrMismatch(output))] : []),
    ...fileParts(testCase, run).parts,
  ];
  if (outcome.verdict === 'passed') return { ...outcome, parts: parts.map(({ name }) => ({ name, passed: true })) };

  // Or else a program could earn the values by printing every one that it can think of.
  const banned = lacks && findUnwanted(lacks, plainOutput({ ...testCase, contains: [] }, output), testCase.compare);
  if (banned) return { ...outcome, parts: parts.map(({ name }) => partOf(name, banned)) };
  return { ...outcome, parts: chargedToLast(parts, whatWentWrong(outcome), evidenceIn(outcome)) };
}

/** A case that fails never earns all its points, so a fault that is in none of its parts costs the last. */
export function chargedToLast(parts: CasePart[], message: string, got: string | undefined): CasePart[] {
  const last = parts.at(-1);
  if (!last || parts.some(({ passed }) => !passed)) return parts;
  return parts.with(-1, { ...last, passed: false, message, got });
}

/** One for each file in `writes`, and the first mismatch among them. */
export function fileParts(testCase: Case, run: CaseRun) {
  const files = Object.keys(testCase.writes);
  const mismatches = files.map((file) => matcherOf(testCase).fileMismatch(file, run));
  return {
    parts: files.map((file, at) => partOf(`the file ${file}`, mismatches[at])),
    wrongFile: mismatches.find(Boolean),
  };
}

/** The case with nothing expected of its output. */
export function expectingNothing(testCase: Case): Case {
  const script = testCase.script?.map((item) =>
    isScreen(item) ? { screen: { ...item.screen, text: '{{lines}}' } } : item,
  );
  const { transcript, alternatives, judge, stderr, contains, lacks, absent, ...rest } = testCase;
  return { ...rest, writes: {}, script };
}

function partOf(name: string, mismatch: Mismatch | undefined): CasePart {
  return { name, passed: !mismatch, message: mismatch?.diagnosis, got: mismatch && differenceIn(mismatch) };
}

/** The first pair of lines that differ. */
export function differenceIn({ differences: [first] }: Mismatch): string {
  return `${first?.expected?.text ?? ''}\n${first?.actual?.text ?? ''}`;
}

export function evidenceIn({ verdict, mismatch, log = '' }: Outcome): string {
  return errorIn(log) ?? (mismatch ? differenceIn(mismatch) : verdict);
}

function judgedPart({ ruling, transcript }: CaseRun): CasePart {
  const name = 'the output';
  if (!ruling) return { name, passed: false, message: 'It was not judged, as the program did not end as it should.' };
  const rejected = rejection(ruling);
  return { ...partOf(name, rejected), got: rejected && (rejected.said?.join('\n') || shortHash(transcript)) };
}

function screenPart(testCase: Case, { played }: CaseRun, index: number): CasePart {
  const seen = played?.screens[index];
  const name = `screen ${index + 1}`;
  if (seen === undefined) return { name, passed: false, message: 'The run did not get this far.' };
  return partOf(name, matcherOf(testCase).screenMismatch(index, seen));
}

/** A stretch that a program passes by printing nothing is no part. */
function stretchParts(expected: string, input: readonly string[], actual: Actual, options: CompareOptions): CasePart[] {
  return stretchesOf(expected, input, actual).flatMap(({ after, text, actual: own, silence }) => {
    const wanted = expectation(text, onTerminal(options));
    const name = after === 0 ? 'before any input' : `after input ${after}, ${quote(input[after - 1] ?? '')}`;
    return compare(wanted, silence) ? partOf(name, compare(wanted, own)) : [];
  });
}

/** As many values as are there in order, so that one which is missing or out of place costs only itself. */
function valueParts(values: readonly string[], actual: Actual, options: CompareOptions): CasePart[] {
  const found = longestInOrder(values, actual, options);
  return values.map((name, index) => {
    if (found.includes(index)) return { name, passed: true };
    return {
      name,
      passed: false,
      got: '',
      message: `The program's output should hold ${valueInWords(name)} here, but does not.`,
    };
  });
}
