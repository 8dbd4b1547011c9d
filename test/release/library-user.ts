// A user's program, written against format 1. Each field is read into the type that it had then, so one that goes,
// turns optional or changes its type fails to compile. Choices that may grow are read as strings; verdicts may not grow.
import {
  type Case,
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

type Command = string | string[];
type Line = { line: number; text: string };
type Expected = {
  text: string;
  missing?: boolean;
  file: string;
  firstLine: number;
  keys?: readonly (string | number)[];
};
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

export const readOptions = (options: CompareOptions) =>
  reads<{
    spaces: string;
    blankLines: string;
    letterCase: string;
    prompts: string;
    anyWording: string[];
    tolerance?: number;
  }>()(options);

export const readCase = (testCase: Case) =>
  reads<{
    name: string;
    line: number;
    points: number;
    layoutCredit: number;
    input: string[];
    inputFile?: string;
    inputIsBlock: boolean;
    transcript?: Expected;
    stderr?: Expected;
    writes: Record<string, Expected>;
    contains?: string[];
    run?: Command;
    args: string[];
    env: Record<string, string>;
    exit: number | 'any';
    end: string;
    io: string;
    files: { name: string; path: string }[];
    hidden: boolean;
    hint?: string;
    compare: CompareOptions;
    limits: { timeMs: number; wallMs: number; memoryBytes: number; outputBytes: number };
  }>()(testCase);

export const readSpec = (spec: Spec) =>
  reads<{
    name: string;
    file: string;
    label: string;
    program?: Command;
    solution?: string;
    submission?: { files: string[]; build?: Command; run: Command };
    answers: Record<string, string[]>;
    defaults: Case;
    cases: Case[];
    checks: {
      name: string;
      points: number;
      penalty: number;
      files: string[];
      rules: string[];
      maxLineLength: number;
      mentions: string[];
      forbid: string[];
      forbidImports: string[];
      forbidCalls: string[];
      run?: Command;
      manual: boolean;
    }[];
    starter?: { name: string; text: string };
  }>()(spec);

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
      return ending.status?.toFixed() ?? ending.signal;
    case 'timed-out':
      return ending.clock;
    case 'error':
      return ending.reason;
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
export const SWITCHES: CompareOptions['blankLines' | 'letterCase' | 'prompts'][] = ['exact', 'ignore'];
export const ENDS: Case['end'][] = ['exit', 'waiting'];

// These literals have only what was required, so a field that becomes required fails to compile.
const STRICT: CompareOptions = {
  spaces: 'trim',
  blankLines: 'exact',
  letterCase: 'exact',
  prompts: 'exact',
  anyWording: [],
};

const BLANK: Case = {
  name: '',
  line: 1,
  points: 1,
  layoutCredit: 0,
  input: [],
  inputIsBlock: false,
  writes: {},
  args: [],
  env: {},
  exit: 0,
  end: 'exit',
  io: 'terminal',
  files: [],
  hidden: false,
  compare: STRICT,
  limits: { timeMs: 5000, wallMs: 30_000, memoryBytes: 2 ** 29, outputBytes: 2 ** 20 },
};

const LENIENT: CompareOptions = {
  spaces: 'collapse',
  blankLines: 'ignore',
  letterCase: 'ignore',
  prompts: 'exact',
  anyWording: ['Bye'],
  tolerance: 0.5,
};

function specByHand(folder: string): Spec {
  const file = `${folder}/lab.yaml`;
  const expected = (text: string) => ({ text, file, firstLine: 1 });
  return {
    name: 'By hand',
    file,
    label: 'lab.yaml',
    answers: {},
    defaults: BLANK,
    cases: [
      {
        ...BLANK,
        name: 'lenient',
        points: 2,
        input: ['2'],
        transcript: expected('Number: 2\n\ndouble:   4.2\n'),
        compare: LENIENT,
      },
      {
        ...BLANK,
        name: 'piped',
        io: 'pipe',
        input: ['a'],
        run: ['sh', '-c', 'read a; echo "$a $1 $C"; echo oops >&2; cat five.txt > copy.txt; exit 3', 'sh'],
        args: ['b'],
        env: { C: 'c' },
        exit: 'any',
        files: [{ name: 'five.txt', path: `${folder}/five.txt` }],
        contains: ['a', 'b', 'c'],
        stderr: expected('oops\n'),
        writes: { 'copy.txt': expected('Number: 5\nDouble: 10\n') },
        hidden: true,
        hint: 'Look again.',
      },
      { ...BLANK, name: 'strict', layoutCredit: 0.5, input: ['2'], transcript: expected('Number: 2\nDOUBLE: 4\n') },
    ],
    checks: [],
  };
}

const SHORT_LINES: Spec['checks'][number] = {
  name: 'Short lines',
  points: 1,
  penalty: 0,
  files: [],
  rules: ['line-length'],
  maxLineLength: 80,
  mentions: [],
  forbid: [],
  forbidImports: [],
  forbidCalls: [],
  manual: false,
};

// Results are built by hand too, as in a user's own tests.
const RESULTS_BY_HAND: Results = {
  format: 1,
  sandbox: 'none',
  warnings: [],
  specs: [
    {
      name: 'By hand',
      file: 'lab.yaml',
      hash: '',
      interpreters: {},
      cases: [{ name: 'made up', line: 1, points: 1, input: [], io: 'terminal', hidden: false }],
    },
  ],
  results: [
    {
      spec: 'By hand',
      specFile: 'lab.yaml',
      submission: { id: 'ada', name: 'Ada', late: false, hash: '' },
      score: 0,
      maxScore: 2,
      cases: [
        { name: 'made up', verdict: 'crashed', score: 0, maxScore: 1, transcript: '', typed: [], guessed: false },
      ],
      checks: [{ name: 'Style', score: 0, maxScore: 1, findings: [{ file: 'main.sh', line: 1, message: 'Long.' }] }],
      guesses: [],
      review: [],
      sources: [],
    },
  ],
};

async function refusalOf(work: () => unknown): Promise<string> {
  try {
    await work();
    return 'nothing';
  } catch (error) {
    return error instanceof UserError ? (error satisfies Error).name : String(error);
  }
}

/** `folder` is the current one, and a copy of format-1/course. */
export async function main(folder: string) {
  const run: RunOptions = { sandbox: 'none', jobs: 2 };
  const byHand = await replay({ ...specByHand(folder), program: 'sh solution/main.sh' });
  const submitted = await replay(
    { ...specByHand(folder), submission: { files: ['main.sh'], run: 'sh main.sh' }, checks: [SHORT_LINES] },
    { ...run, submission: 'class/ada' },
  );

  const spec: Spec = loadSpec('lab.yaml');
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
  const text: string = explain(RESULTS_BY_HAND);
  const mismatch: Mismatch | undefined = compare('a\nb\n', 'a\nc\n');
  const line = (side: Line | null) => side && { line: side.line, text: side.text };

  return {
    byHand: byHand.results[0].cases.map(outcomeOf),
    byHandScore: byHand.results[0].score,
    submitted: {
      outcomes: submitted.results[0].cases.map(outcomeOf),
      checks: submitted.results[0].checks.map(({ score }) => score),
      score: submitted.results[0].score,
    },
    chosen: chosen.results[0].cases.map(({ name }) => name),
    scores: graded.results.map(({ score }) => score),
    progress,
    explains: text.includes('made up'),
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
