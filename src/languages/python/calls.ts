import { isPython } from '../../base/command.ts';
import { type CallAdapter, type CallJob, HARNESS_FOLDER, type Harness, type Ownership } from '../call-adapter.ts';

const EQUALITY_GUARD = ['nim_owners.py', 'nim_equality.py'];
/** They know nothing of any one framework or runner, and need only a job that has an `Ownership`. */
export const PYTHON_GUARDS = [...EQUALITY_GUARD, 'nim_framework.py', 'nim_imports.py'];

export const pythonCalls: CallAdapter = {
  notation: { bracesAreSets: true, boolsAreNumbers: true, hasNumberTypes: true },
  hasSemicolons: false,
  programs: (named) => [interpreterIn(named)],
  harness({ module, cases, words, ownership, doctests }) {
    const job = { module, cases: cases.map((calls) => calls.map((code) => code ?? '')), given: ownership.given };
    return doctests ? doctestHarness(words, job, doctests) : pythonHarness(words, job, EQUALITY_GUARD);
  },
  functionsIn: (source) => source.match(/(?<=^(?:async +)?def +)\w+/gm) ?? [],
  mayDefine: (source, name) =>
    new RegExp(
      String.raw`^[^#\n]*\b(?:def|class|as)\s+${name}\b|^[\w \t,(]*\b${name}\b[\w \t,)]*(?::.*)?=(?!=)`,
      'm',
    ).test(source),
  missingName: (message) => /^(?:name|.* has no attribute|cannot import name) '(\w+)'/.exec(message)?.[1],
};

const TEST_RUNNERS = { unittest: ['nim_unittest.py'], pytest: ['nim_pytest.py', 'nim_witness.py'] };
const NO_SETTINGS = `${HARNESS_FOLDER}/pytest.ini`;

/** A teacher's file of tests, by its name in the program's folder. */
export interface Suite {
  framework: keyof typeof TEST_RUNNERS;
  file: string;
}

interface SuiteJob extends Suite, Ownership {
  /** Which of its top-level statements may fail without failing every test: none, those that set a variable, or any. */
  forgives: 'nothing' | 'values' | 'all';
  /** The teacher's file of pytest's settings. */
  settings: string | undefined;
}

/** Runs the teacher's tests, with the student's modules loaded as they are for calls. */
export function testsHarness(words: readonly string[], { settings = NO_SETTINGS, ...job }: SuiteJob): Harness {
  const shared = [...PYTHON_GUARDS, 'nim_tests.py', 'nim_suite.py', 'nim_gradescope.py'];
  const harness = pythonHarness(words, { ...job, settings, cases: [[]] }, [...shared, ...TEST_RUNNERS[job.framework]]);
  return { ...harness, files: { ...harness.files, [NO_SETTINGS]: '[pytest]\n' } };
}

function doctestHarness(words: readonly string[], job: object, doctests: NonNullable<CallJob['doctests']>): Harness {
  const { starts, isTestFile, isText } = doctests;
  const setUp = `${HARNESS_FOLDER}/set-up.py`;
  const doctest = { starts, setUp, isTestFile: Number(isTestFile), isText: Number(isText) };
  const harness = pythonHarness(words, { ...job, doctest }, [...EQUALITY_GUARD, 'nim_doctest.py']);
  return { ...harness, files: { ...harness.files, [setUp]: doctests.setUp.join('\n') } };
}

/** What our Python is told. JSON of strings and lists is Python too. */
export function jobFile(folder: string, job: object): Record<string, string> {
  return { [`${folder}/nim_job.py`]: `JOB = ${JSON.stringify(job)}\n` };
}

function pythonHarness(words: readonly string[], job: object, runners: readonly string[]): Harness {
  return {
    runners: ['nim_main.py', 'nim_loader.py', 'nim_notebook.py', 'nim_report.py', 'nim_arrays.py', ...runners],
    files: jobFile(HARNESS_FOLDER, job),
    command: [interpreterIn(words), '-B', `${HARNESS_FOLDER}/nim_main.py`],
  };
}

export function interpreterIn(words: readonly string[]): string {
  return words.find(isPython) ?? 'python3';
}
