import { posix } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { judge } from '../../judge/judge.ts';
import type { Judged } from '../../judge/outcome.ts';
import { REPORT_COPY, SIGNS } from '../../judge/tampering.ts';
import { type Suite, testsHarness } from '../../languages/python/calls.ts';
import { PYTEST_SETTINGS } from '../../languages/test-configuration.ts';
import { suiteOf, type TestsCase } from '../../spec/types.ts';
import { driveRunner } from '../drive-runner.ts';
import type { HarnessFor, Program } from '../program.ts';
import { inputOf } from './dialogue.ts';

// A framework prints and reports a thousand lines for each stack overflow, and that is not the student's output.
const FRAMEWORK_BYTES = 32 * 2 ** 20;

export async function runTests(given: TestsCase, program: Program, patient: boolean): Promise<Judged> {
  const { junit = '', limits } = given;
  const suite = suiteOf(given);
  const outputBytes = Math.max(limits.outputBytes, FRAMEWORK_BYTES);
  const testCase = junit ? { ...given, limits: { ...limits, outputBytes } } : given;
  // The report is read as any file in `writes` is, so one that was handed in does not count.
  const writes = Object.fromEntries(
    [junit, SIGNS, REPORT_COPY].map((name) => [name, { text: '', file: '', firstLine: 1 }]),
  );
  const run = suite
    ? await runSuite(testCase, suite, program, patient)
    : await program({ ...testCase, writes }, inputOf(testCase, patient));
  return 'verdict' in run ? { outcome: run } : { outcome: judge(testCase, run), run };
}

function runSuite(testCase: TestsCase, suite: Suite, program: Program, patient: boolean) {
  const { isForSubmission, tests, configuration = [] } = testCase;
  // A test whose definition fails is not found at all, which shows only where the tests are known.
  const ofStudent = tests ? 'all' : 'values';
  const forgives = isForSubmission ? ofStudent : 'nothing';
  const settings = configuration.find((name) => PYTEST_SETTINGS.includes(posix.basename(name)));
  let sources: NamedFile[] = [];
  const harness: HarnessFor = (files, words, ownership) => {
    sources = files.filter(({ name }) => name !== suite.file);
    return testsHarness(words, { ...suite, ...ownership, forgives, settings });
  };
  return driveRunner({ testCase, caseIndex: 0, harness, sources: () => sources, patient }, program);
}
