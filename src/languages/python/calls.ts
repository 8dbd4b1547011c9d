import { isPython } from '../../base/command.ts';
import { type CallAdapter, HARNESS_FOLDER, type Harness } from '../call-adapter.ts';

export const pythonCalls: CallAdapter = {
  notation: { bracesAreSets: true, boolsAreNumbers: true },
  hasSemicolons: false,
  programs: (named) => [interpreterIn(named)],
  harness: ({ module, cases, words }) =>
    pythonHarness(words, { module, cases: cases.map((calls) => calls.map((code) => code ?? '')) }),
  missingName: (message) => /^(?:name|.* has no attribute|cannot import name) '(\w+)'/.exec(message)?.[1],
};

/** Runs the teacher's unittest file, with the student's modules loaded as they are for calls. */
export function unittestHarness(words: readonly string[], file: string): Harness {
  return pythonHarness(words, { unittest: file });
}

function pythonHarness(words: readonly string[], job: object): Harness {
  return {
    runners: ['nim_main.py', 'nim_loader.py', 'nim_report.py', ...('unittest' in job ? ['nim_unittest.py'] : [])],
    files: { [`${HARNESS_FOLDER}/nim_job.py`]: `JOB = ${JSON.stringify(job)}\n` },
    command: [interpreterIn(words), '-B', `${HARNESS_FOLDER}/nim_main.py`],
  };
}

function interpreterIn(words: readonly string[]): string {
  return words.find(isPython) ?? 'python3';
}
