// Holds a run against all that its case expects of the output. Pure.
import { quote } from '../base/visible.ts';
import { compare } from '../compare/compare.ts';
import { findValues } from '../compare/contains.ts';
import { type Expectation, expectation } from '../compare/match.ts';
import { type CompareOptions, ignoringLayout } from '../compare/options.ts';
import type { Actual } from '../compare/prompts.ts';
import type { CaseMismatch } from '../results/types.ts';
import type { Case, Expected } from '../spec/types.ts';

export interface Output extends Actual {
  stderr?: string | undefined;
  /** File name → its text, for the files in `writes` that the program left. */
  written: Record<string, string | { problem: string }>;
}

export class CaseMatcher {
  readonly transcript: Expectation | undefined;
  private readonly testCase: Case;
  private readonly options: CompareOptions;
  private readonly stderr: Expectation | undefined;
  private readonly writes: [string, Expectation][];
  private lenient: CaseMatcher | undefined;

  constructor(testCase: Case, options = testCase.compare) {
    const ready = (expected: Expected | undefined) => expected && expectation(expected.text, options);
    this.testCase = testCase;
    this.options = options;
    this.transcript = ready(testCase.transcript);
    this.stderr = ready(testCase.stderr);
    this.writes = Object.entries(testCase.writes).map(([name, { text }]) => [name, expectation(text, options)]);
  }

  firstMismatch(output: Output): CaseMismatch | undefined {
    const inTranscript = this.transcript && compare(this.transcript, output);
    if (inTranscript) return { in: 'transcript', ...inTranscript };
    const inValues = this.testCase.contains && findValues(this.testCase.contains, output, this.options);
    if (inValues) return { in: 'contains', ...inValues };
    const inStderr = this.stderr && compare(this.stderr, { transcript: output.stderr ?? '', typed: [] });
    if (inStderr) return { in: 'stderr', ...inStderr };
    for (const [file, expected] of this.writes) {
      const text = output.written[file] ?? { problem: 'is not there' };
      const inFile =
        typeof text === 'string'
          ? compare(expected, { transcript: text, typed: [] })
          : {
              diagnosis: `The program should write the file ${quote(file)}, but it ${text.problem}.`,
              differences: [],
              agreedLines: 0,
              expectedLine: 1,
            };
      if (inFile) return { in: 'file', file, ...inFile };
    }
    return undefined;
  }

  differsOnlyInLayout(output: Output): boolean {
    this.lenient ??= new CaseMatcher(this.testCase, ignoringLayout(this.options));
    return !this.lenient.firstMismatch(output);
  }
}

const matchers = new WeakMap<Case, CaseMatcher>();

/** Patterns are compiled once a case, however many students there are. */
export function matcherOf(testCase: Case): CaseMatcher {
  const ready = matchers.get(testCase) ?? new CaseMatcher(testCase);
  matchers.set(testCase, ready);
  return ready;
}
