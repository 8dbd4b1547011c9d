import { isPython } from '../../base/command.ts';
import { type CallAdapter, HARNESS_FOLDER, type Harness, type Ownership } from '../call-adapter.ts';

const EQUALITY_GUARD = ['nim_owners.py', 'nim_equality.py'];
/** They know nothing of any one framework or runner, and need only a job that has an `Ownership`. */
export const PYTHON_GUARDS = [...EQUALITY_GUARD, 'nim_framework.py', 'nim_imports.py'];

export const pythonCalls: CallAdapter = {
  notation: { bracesAreSets: true, boolsAreNumbers: true, hasNumberTypes: true },
  hasSemicolons: false,
  programs: (named) => [interpreterIn(named)],
  harness: ({ module, cases, words, ownership }) =>
    pythonHarness(
      words,
      { module, cases: cases.map((calls) => calls.map((code) => code ?? '')), given: ownership.given },
      EQUALITY_GUARD,
    ),
  functionsIn: (source) => source.match(/(?<=^(?:async +)?def +)\w+/gm) ?? [],
  mayDefine: (source, name) =>
    new RegExp(
      String.raw`^[^#\n]*\b(?:def|class|as)\s+${name}\b|^[\w \t,(]*\b${name}\b[\w \t,)]*(?::.*)?=(?!=)`,
      'm',
    ).test(source),
  missingName: (message) => /^(?:name|.* has no attribute|cannot import name) '(\w+)'/.exec(message)?.[1],
};

/** Runs the teacher's unittest file, with the student's modules loaded as they are for calls. */
export function unittestHarness(words: readonly string[], file: string, ownership: Ownership): Harness {
  return pythonHarness(words, { unittest: file, cases: [[]], ...ownership }, [...PYTHON_GUARDS, 'nim_unittest.py']);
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

function interpreterIn(words: readonly string[]): string {
  return words.find(isPython) ?? 'python3';
}
