// Holds a run against all that its case expects of the output. Pure.

import { attempt } from '../base/attempt.ts';
import { isMeantBy } from '../base/disk/globs.ts';
import { once } from '../base/once.ts';
import { readable } from '../base/text/verbatim.ts';
import { quote } from '../base/text/visible.ts';
import { compare, type Mismatch } from '../compare/compare.ts';
import { findUnwanted, findValues } from '../compare/contains/contains.ts';
import { type Expectation, expectation } from '../compare/match.ts';
import { asText, type CompareOptions, DEFAULT_COMPARE, ignoringLayout, onTerminal } from '../compare/options.ts';
import { type Content, ExpectedOutput, verbatimOf } from '../compare/output.ts';
import type { Actual } from '../compare/prompts.ts';
import type { CaseMismatch } from '../results/types.ts';
import { changedOptions } from '../spec/keys/compare.ts';
import { type Case, type Expected, screensOf } from '../spec/types.ts';
import { fileLeft, type Output, plainOutput, streamsOf } from './output.ts';
import { rejection } from './ruling.ts';
import { withStyleDiagnosis } from './script.ts';

export class CaseMatcher {
  /** What a terminal would show. */
  readonly transcript: Expectation | undefined;
  private readonly options: CompareOptions;
  private readonly screens: { text: string; ready: Expectation }[];
  private readonly stdout: ExpectedOutput | undefined;
  private readonly stderr: ExpectedOutput | undefined;
  private readonly writes: Map<string, ExpectedOutput>;
  readonly ignoringLayout = once((): CaseMatcher => new CaseMatcher(this.testCase, { ignoresLayout: true }));

  constructor(
    private readonly testCase: Case,
    { ignoresLayout = false } = {},
  ) {
    const { io, stderr, writes, compare: given } = testCase;
    const transcript = testCase.judge ? undefined : testCase.transcript;
    this.options = ignoresLayout ? ignoringLayout(asText(given)) : asText(given);
    // Options that `bytes: exact` sets aside must not come back to forgive a wrong number as layout.
    const exact = ignoresLayout ? ignoringLayout(DEFAULT_COMPARE) : given;
    const ready = (expected: Expected) =>
      new ExpectedOutput(this.asCompared(expected), given.bytes === 'exact' ? exact : this.options);
    this.transcript = transcript && io !== 'pipe' ? expectation(transcript.text, onTerminal(this.options)) : undefined;
    this.screens = screensOf(testCase).map(({ text }) => ({ text, ready: expectation(text, this.options) }));
    this.stdout = transcript && io === 'pipe' ? ready(transcript) : undefined;
    this.stderr = stderr && ready(stderr);
    this.writes = new Map(Object.entries(writes).map(([name, expected]) => [name, ready(expected)]));
  }

  firstMismatch(output: Output): CaseMismatch | undefined {
    for (const [index, screen] of (output.played?.screens ?? []).entries()) {
      const inScreen = this.screenMismatch(index, screen);
      if (inScreen) return { in: 'transcript', screen: index + 1, ...inScreen };
    }
    const rejected = this.testCase.judge && rejection(output.ruling);
    if (rejected) return rejected;
    const inTranscript = this.transcriptMismatch(output);
    if (inTranscript) return { in: 'transcript', ...inTranscript };
    const { contains, lacks, compare: given } = this.testCase;
    const plain = plainOutput(this.testCase, output);
    // To be blind to layout would find more of the values in `lacks`, and so be stricter.
    const inValues =
      (contains && findValues(contains, plain, this.options)) ?? (lacks && findUnwanted(lacks, plain, given));
    if (inValues) return { in: 'contains', ...inValues };
    const inStderr = this.stderrMismatch(output);
    if (inStderr) return { in: 'stderr', ...inStderr };
    for (const file of this.writes.keys()) {
      const inFile = this.fileMismatch(file, output);
      if (inFile) return inFile;
    }
    const left = Object.keys(output.written).filter(
      (file) => output.written[file] !== undefined && !this.writes.has(file),
    );
    const stray = left.find((file) => this.testCase.absent?.some((pattern) => isMeantBy(pattern, file)));
    return stray === undefined
      ? undefined
      : aboutFile(stray, `The program should not leave ${quote(stray)}, but it does.`);
  }

  screenMismatch(index: number, screen: string): Mismatch | undefined {
    const expected = this.screens[index];
    return expected && this.compareShown(expected.ready, expected.text, { transcript: screen, typed: [] });
  }

  transcriptMismatch(output: Output): Mismatch | undefined {
    if (!this.transcript) return this.stdout?.mismatch(this.asCompared(streamsOf(output).stdout));
    return this.compareShown(this.transcript, this.testCase.transcript?.text ?? '', output);
  }

  stderrMismatch(output: Output): Mismatch | undefined {
    return this.stderr?.mismatch(this.asCompared(streamsOf(output).stderr));
  }

  fileMismatch(file: string, output: Output): CaseMismatch | undefined {
    const left = fileLeft(output, file);
    if ('problem' in left)
      return aboutFile(file, `The program should write the file ${quote(file)}, but it ${left.problem}.`);
    const mismatch = this.writes.get(file)?.mismatch(this.asCompared(left));
    return mismatch && { in: 'file', file, ...mismatch };
  }

  /** The streams that are compared by their bytes, as results hold them. */
  shownStreams(output: Output): { transcript?: string; stderr?: string } {
    const { stdout, stderr } = streamsOf(output);
    return {
      ...(this.stdout?.comparesBytes && { transcript: readable(verbatimOf(stdout)) }),
      ...(this.stderr?.comparesBytes && { stderr: readable(verbatimOf(stderr)) }),
    };
  }

  private compareShown(expected: Expectation, text: string, actual: Actual): Mismatch | undefined {
    const mismatch = compare(expected, actual);
    return mismatch && this.options.styles === 'exact'
      ? withStyleDiagnosis(mismatch, text, actual.transcript)
      : mismatch;
  }

  /** Where every byte counts, a control character or a wrong encoding is more than layout, so none may be hidden. */
  private asCompared(content: Content): Content {
    const { bytes, as } = this.testCase.compare;
    return bytes === 'exact' || as === 'text' ? { text: verbatimOf(content) } : content;
  }
}

function aboutFile(file: string, diagnosis: string): CaseMismatch {
  return { in: 'file', file, diagnosis, differences: [], agreedLines: 0, expectedLine: 1 };
}

/** Patterns are compiled once a case, however many students there are. */
export const matcherOf = once((testCase: Case) => new CaseMatcher(testCase));

/**
 * For a run that differs only in layout: the `compare` options that would pass it, as a spec would write them. It ignores
 * all layout, then takes back whatever the run does not need.
 */
export function passesWith(testCase: Case, output: Output): Record<string, string> | undefined {
  const own = asText(testCase.compare);
  const variant = (options: CompareOptions) => matchersOf(testCase)(JSON.stringify(options));
  // A search that is too costly must not change a verdict that is known already.
  const passes = (options: CompareOptions) => attempt(() => !variant(options).firstMismatch(output));
  let least = ignoringLayout(own);
  if (!passes(least)) return undefined;
  const stricter: Partial<CompareOptions>[][] = [
    [{ letterCase: own.letterCase }],
    [{ blankLines: own.blankLines }],
    [{ spaces: own.spaces }, { spaces: 'trim' }, { spaces: 'collapse' }],
  ];
  for (const choices of stricter) {
    least = choices.map((choice) => ({ ...least, ...choice })).find(passes) ?? least;
  }
  const changed = Object.entries(changedOptions(least, testCase.compare));
  return changed.length > 0 ? Object.fromEntries(changed.map(([name, value]) => [name, String(value)])) : undefined;
}

/** Patterns are compiled once for each set of options, given as JSON, however many students need it. */
const matchersOf = once((testCase: Case) =>
  once((options: string) => new CaseMatcher({ ...testCase, compare: JSON.parse(options) })),
);
