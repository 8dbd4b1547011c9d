import type { NamedFile } from '../../base/disk/files.ts';
import { judge } from '../../judge/judge.ts';
import type { CaseRun, Judged } from '../../judge/outcome.ts';
import { unittestHarness } from '../../languages/python/calls.ts';
import type { Outcome } from '../../results/types.ts';
import type { TestsCase } from '../../spec/types.ts';
import { driveRunner } from '../drive-runner.ts';
import type { HarnessFor, Program } from '../program.ts';
import { namesIn } from './calls.ts';
import { inputOf } from './dialogue.ts';

export async function runTests(testCase: TestsCase, program: Program, patient: boolean): Promise<Judged> {
  const { unittest, junit = '' } = testCase;
  const run = unittest
    ? await runUnittest(testCase, unittest, program, patient)
    : await program(leaving(testCase, junit), inputOf(testCase, patient));
  return 'verdict' in run ? { outcome: run } : { outcome: judge(testCase, run), run };
}

async function runUnittest(
  testCase: TestsCase,
  file: string,
  program: Program,
  patient: boolean,
): Promise<CaseRun | Outcome> {
  let sources: NamedFile[] = [];
  const harness: HarnessFor = (files, words) => {
    sources = files.filter(({ name }) => name !== file);
    return unittestHarness(words, file);
  };
  const run = await driveRunner({ testCase, caseIndex: 0, harness, patient }, program);
  return 'verdict' in run ? run : { ...run, report: run.report && { ...run.report, names: namesIn(sources) } };
}

/** The report is read as any file in `writes` is, so one that was handed in does not count. */
function leaving(testCase: TestsCase, report: string): TestsCase {
  return { ...testCase, writes: { [report]: { text: '', file: '', firstLine: 1 } } };
}
