import type { NamedFile } from '../../base/disk/files.ts';
import { judge } from '../../judge/judge.ts';
import type { Judged } from '../../judge/outcome.ts';
import { REPORT_COPY, SIGNS } from '../../judge/tampering.ts';
import { unittestHarness } from '../../languages/python/calls.ts';
import type { TestsCase } from '../../spec/types.ts';
import { driveRunner } from '../drive-runner.ts';
import type { HarnessFor, Program } from '../program.ts';
import { inputOf } from './dialogue.ts';

// A framework prints and reports a thousand lines for each stack overflow, and that is not the student's output.
const FRAMEWORK_BYTES = 32 * 2 ** 20;

export async function runTests(given: TestsCase, program: Program, patient: boolean): Promise<Judged> {
  const { unittest, junit = '', limits } = given;
  const outputBytes = Math.max(limits.outputBytes, FRAMEWORK_BYTES);
  const testCase = junit ? { ...given, limits: { ...limits, outputBytes } } : given;
  // The report is read as any file in `writes` is, so one that was handed in does not count.
  const writes = Object.fromEntries(
    [junit, SIGNS, REPORT_COPY].map((name) => [name, { text: '', file: '', firstLine: 1 }]),
  );
  const run = unittest
    ? await runUnittest(testCase, unittest, program, patient)
    : await program({ ...testCase, writes }, inputOf(testCase, patient));
  return 'verdict' in run ? { outcome: run } : { outcome: judge(testCase, run), run };
}

function runUnittest(testCase: TestsCase, file: string, program: Program, patient: boolean) {
  let sources: NamedFile[] = [];
  const harness: HarnessFor = (files, words, ownership) => {
    sources = files.filter(({ name }) => name !== file);
    return unittestHarness(words, file, ownership);
  };
  return driveRunner({ testCase, caseIndex: 0, harness, sources: () => sources, patient }, program);
}
