// Holds a run against all that its case expects of the output. Pure.

import { readable } from '../base/verbatim.ts';
import { quote } from '../base/visible.ts';
import { compare, type Mismatch } from '../compare/compare.ts';
import { findUnwanted, findValues } from '../compare/contains.ts';
import { type Expectation, expectation } from '../compare/match.ts';
import { asText, type CompareOptions, DEFAULT_COMPARE, ignoringLayout } from '../compare/options.ts';
import { type Content, ExpectedOutput, fileContent, verbatimOf } from '../compare/output.ts';
import type { Actual } from '../compare/prompts.ts';
import type { CaseMismatch } from '../results/types.ts';
import type { Run } from '../run/types.ts';
import type { Case, Expected } from '../spec/types.ts';

export interface Output extends Actual, Pick<Run, 'verbatim'> {
  stderr?: string | undefined;
  /** File name → its verbatim text, for the files in `writes` that the program left. */
  written: Record<string, string | { problem: string }>;
}

export class CaseMatcher {
  /** What a terminal would show. */
  readonly transcript: Expectation | undefined;
  private readonly testCase: Case;
  private readonly options: CompareOptions;
  private readonly stdout: ExpectedOutput | undefined;
  private readonly stderr: ExpectedOutput | undefined;
  private readonly writes: [string, ExpectedOutput][];
  private lenient: CaseMatcher | undefined;

  constructor(testCase: Case, { ignoresLayout = false } = {}) {
    const { io, transcript, stderr, writes, compare: given } = testCase;
    this.testCase = testCase;
    this.options = ignoresLayout ? ignoringLayout(asText(given)) : asText(given);
    // Options that `bytes: exact` sets aside must not come back to forgive a wrong number as layout.
    const exact = ignoresLayout ? ignoringLayout(DEFAULT_COMPARE) : given;
    const ready = (expected: Expected) =>
      new ExpectedOutput(this.asCompared(expected), given.bytes === 'exact' ? exact : this.options);
    this.transcript = transcript && io !== 'pipe' ? expectation(transcript.text, this.options) : undefined;
    this.stdout = transcript && io === 'pipe' ? ready(transcript) : undefined;
    this.stderr = stderr && ready(stderr);
    this.writes = Object.entries(writes).map(([name, expected]) => [name, ready(expected)]);
  }

  firstMismatch(output: Output): CaseMismatch | undefined {
    const { stdout, stderr } = streamsOf(output);
    const inTranscript = this.transcript
      ? compare(this.transcript, output)
      : this.stdout?.mismatch(this.asCompared(stdout));
    if (inTranscript) return { in: 'transcript', ...inTranscript };
    const { contains, lacks, compare: given } = this.testCase;
    // To be blind to layout would find more of the values in `lacks`, and so be stricter.
    const inValues =
      (contains && findValues(contains, output, this.options)) ?? (lacks && findUnwanted(lacks, output, given));
    if (inValues) return { in: 'contains', ...inValues };
    const inStderr = this.stderr?.mismatch(this.asCompared(stderr));
    if (inStderr) return { in: 'stderr', ...inStderr };
    for (const [file, expected] of this.writes) {
      const left = output.written[file] ?? { problem: 'is not there' };
      const inFile =
        typeof left === 'string' ? expected.mismatch(this.asCompared(fileContent(left))) : unusable(file, left.problem);
      if (inFile) return { in: 'file', file, ...inFile };
    }
    return undefined;
  }

  differsOnlyInLayout(output: Output): boolean {
    this.lenient ??= new CaseMatcher(this.testCase, { ignoresLayout: true });
    return !this.lenient.firstMismatch(output);
  }

  /** The streams that are compared by their bytes, as results hold them. */
  shownStreams(output: Output): { transcript?: string; stderr?: string } {
    const { stdout, stderr } = streamsOf(output);
    return {
      ...(this.stdout?.comparesBytes && { transcript: readable(verbatimOf(stdout)) }),
      ...(this.stderr?.comparesBytes && { stderr: readable(verbatimOf(stderr)) }),
    };
  }

  /** Where every byte counts, a control character or a wrong encoding is more than layout, so none may be hidden. */
  private asCompared(content: Content): Content {
    return this.testCase.compare.bytes === 'exact' ? { text: verbatimOf(content) } : content;
  }
}

export function streamsOf({ transcript, stderr = '', verbatim }: Output): Record<'stdout' | 'stderr', Content> {
  return {
    stdout: { text: transcript, verbatim: verbatim?.stdout },
    stderr: { text: stderr, verbatim: verbatim?.stderr },
  };
}

function unusable(file: string, problem: string): Mismatch {
  return {
    diagnosis: `The program should write the file ${quote(file)}, but it ${problem}.`,
    differences: [],
    agreedLines: 0,
    expectedLine: 1,
  };
}

const matchers = new WeakMap<Case, CaseMatcher>();

/** Patterns are compiled once a case, however many students there are. */
export function matcherOf(testCase: Case): CaseMatcher {
  const ready = matchers.get(testCase) ?? new CaseMatcher(testCase);
  matchers.set(testCase, ready);
  return ready;
}
