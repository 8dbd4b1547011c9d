// A user's program, written against what docs/library.md and docs/json.md promise. Each field is read into the type that
// it had in format 1, so one that goes, turns optional or changes its type fails to compile. Choices that may grow are
// read as strings; verdicts grow only with a step in the changelog.
import {
  type CaseResult,
  type CheckResult,
  type CompareOptions,
  compare,
  type Difference,
  explain,
  type Finding,
  type GradeOptions,
  grade,
  loadSpec,
  type Mismatch,
  type ReplayOptions,
  type Result,
  type Results,
  type RunOptions,
  replay,
  type Spec,
  UserError,
  type Verdict,
} from 'nim-grader';

type Line = { line: number; text: string };
type Override = {
  value: string;
  comment: string;
  excused: boolean;
  graded: { score: number | null; maxScore: number };
};

/** Every key of `Shape`, at every depth: plain assignment would let an optional field vanish. */
type Keys<Shape> = Shape extends readonly (infer Item)[]
  ? readonly Keys<Item>[]
  : Shape extends object
    ? { [Key in keyof Shape]-?: Keys<NonNullable<Shape[Key]>> }
    : unknown;

function reads<Shape>() {
  return <Value extends Shape>(value: Value & (Keys<Value> extends Keys<Shape> ? unknown : 'a field is gone')): Shape =>
    value;
}

export const readSpec = (spec: Spec) => reads<{ cases: { name: string }[] }>()(spec);

export const readDifference = (difference: Difference) =>
  reads<{ expected: Line | null; actual: Line | null }>()(difference);

export const readMismatch = (mismatch: Mismatch) =>
  reads<{ diagnosis: string; differences: Difference[]; agreedLines: number; expectedLine: number }>()(mismatch);

export const readFinding = (finding: Finding) =>
  reads<{ file: string; line: number | null; message: string; review?: boolean }>()(finding);

export const readCheckResult = (check: CheckResult) =>
  reads<{ name: string; score: number | null; maxScore: number; override?: Override; findings: Finding[] }>()(check);

export const readCaseResult = (result: CaseResult) =>
  reads<{
    name: string;
    verdict: Verdict;
    score: number | null;
    maxScore: number;
    override?: Override;
    transcript: string;
    transcriptCut?: number;
    typed: { text: string; line: number; column: number }[];
    stderr?: string;
    ending?: { kind: string };
    guessed: boolean;
    message?: string;
    log?: string;
    mismatch?: Mismatch & { in: string; file?: string };
    expectedAt?: { file: string; line: number };
  }>()(result);

export function readEnding({ ending }: CaseResult): string {
  switch (ending?.kind) {
    case 'exited':
      return ending.status.toFixed();
    case 'signalled':
      return ending.signal;
    case 'timed-out':
      return ending.clock;
    case 'waiting':
    case 'too-much-output':
    case 'out-of-memory':
      return ending.kind;
    default:
      return '';
  }
}

export const readResult = (result: Result) =>
  reads<{
    spec: string;
    specFile: string;
    submission: {
      id: string;
      name: string;
      late: boolean;
      aliases?: string[];
      chosen?: readonly string[];
      hash: string;
    } | null;
    target?: string[];
    score: number | null;
    maxScore: number;
    override?: Override;
    cases: CaseResult[];
    checks: CheckResult[];
    guesses: string[];
    review: string[];
    sources: { file: string; text: string }[];
  }>()(result);

export const readResults = (results: Results) =>
  reads<{
    format: 1;
    sandbox: string;
    warnings: string[];
    specs: {
      name: string;
      file: string;
      hash: string;
      interpreters: Record<string, string>;
      cases: {
        name: string;
        line: number;
        points: number;
        input: string[];
        io: string;
        expected?: string;
        hidden: boolean;
        hint?: string;
      }[];
    }[];
    download?: { path: string; layout: string; unassigned: string[] };
    results: Result[];
  }>()(results);

function outcomeOf({ verdict }: CaseResult): string {
  switch (verdict) {
    case 'passed':
      return 'right';
    case 'wrong-layout':
      return 'near';
    case 'error':
    case 'undecided':
    case 'skipped':
      return 'open';
    case 'missing-file':
    case 'build-failed':
    case 'wants-more-input':
    case 'timed-out':
    case 'too-much-output':
    case 'out-of-memory':
    case 'crashed':
    case 'wrong-output':
      return 'wrong';
    default:
      return verdict satisfies never;
  }
}

// Every choice that a program could write.
export const SANDBOXES: RunOptions['sandbox'][] = ['auto', 'bubblewrap', 'none'];
export const SPACES: CompareOptions['spaces'][] = ['exact', 'trim', 'collapse', 'ignore'];
export const SWITCHES: CompareOptions['blankLines' | 'letterCase'][] = ['exact', 'ignore'];

const LENIENT: Partial<CompareOptions> = {
  spaces: 'collapse',
  blankLines: 'ignore',
  letterCase: 'ignore',
  anyWording: ['Bye'],
  tolerance: 0.5,
};

async function refusalOf(work: () => unknown): Promise<string> {
  try {
    await work();
    return 'nothing';
  } catch (error) {
    return error instanceof UserError ? (error satisfies Error).name : String(error);
  }
}

/** It runs in a copy of format-1/course. */
export async function main() {
  const run: RunOptions = { sandbox: 'none', jobs: 2 };
  const spec: Spec = loadSpec('lab.yaml');
  const submitted = await replay(spec, { ...run, submission: 'class/ada', cases: ['five'] });
  const choice: ReplayOptions = { command: ['sh', 'solution/main.sh'], cases: ['five'] };
  const chosen: Results = await replay(spec, choice);

  let progress: number[] = [];
  const options: GradeOptions = {
    ...run,
    out: 'nim-results',
    only: 'ada',
    fresh: true,
    onProgress: (done, total) => {
      progress = [done, total];
    },
  };
  const graded: Results = await grade(spec, 'class', options);
  const text: string = explain(chosen);
  const mismatch: Mismatch | undefined = compare('a\nb\n', 'a\nc\n');
  const line = (side: Line | null) => side && { line: side.line, text: side.text };

  return {
    submitted: submitted.results[0].cases.map(outcomeOf),
    chosen: chosen.results[0].cases.map(({ name }) => name),
    scores: graded.results.map(({ score }) => score),
    progress,
    explains: text.includes('five'),
    lenient: [
      compare('a 1\nBye\n', 'A   1.2\n\nSo long\n', LENIENT),
      compare('a {{number}}', 'A 12', { letterCase: 'ignore' }),
    ].every((found) => found === undefined),
    mismatch: mismatch && {
      agreedLines: mismatch.agreedLines,
      expectedLine: mismatch.expectedLine,
      differences: mismatch.differences.map(({ expected, actual }) => ({
        expected: line(expected),
        actual: line(actual),
      })),
    },
    refusals: [
      await refusalOf(() => loadSpec('absent.yaml')),
      await refusalOf(() => replay(spec, { cases: ['absent'] })),
    ],
  };
}
