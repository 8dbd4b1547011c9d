// The tests of a unittest or pytest file, as our own runner reported them.

import { linesOf } from '../../base/text/transcript.ts';
import { rounded } from '../../results/score.ts';
import { adapterOf } from '../../spec/kinds/calls.ts';
import type { TestsCase } from '../../spec/types.ts';
import { endingFault, gotIn, nearestInWords, traceOf } from '../call-faults.ts';
import type { CallRun, CallsReport } from '../marks.ts';
import { brief, type JudgedTest } from './judged-test.ts';

const PLAIN_CAUSES = new Map([
  ['SystemExit', 'The code ended the program, where it should return.'],
  ['EOFError', 'The code asked for input, and the test has none for it.'],
]);

export function fromRunner(testCase: TestsCase, report: CallsReport): JudgedTest[] {
  return (report.tests ?? []).map((name, index) => {
    const call = report.calls.get(index);
    if (!call) return { name, verdict: 'wrong-output', message: 'It did not run.', got: '' };
    const { optional, earned, leaderboard } = call.about ?? {};
    const fault = faultIn(call, testCase, report);
    // On Gradescope, what a test prints is its feedback.
    const printed = testCase.labels && fault ? linesOf(brief(call.printed)) : [];
    const message = fault && [fault.message, ...printed].join('\n');
    return { name, verdict: 'passed', ...fault, message, isSkipped: optional || fault?.isSkipped, earned, leaderboard };
  });
}

function faultIn(
  { result, about }: CallRun,
  testCase: TestsCase,
  report: CallsReport,
): Omit<JudgedTest, 'name'> | undefined {
  if (result.kind === 'ended') return { got: gotIn(result), ...endingFault('It', result.ending, testCase) };
  if (result.kind !== 'raised') {
    const { score = 0, outOf = 0 } = about?.earned ?? {};
    const got = `${rounded(score)} of ${rounded(outOf)}`;
    return score < outOf ? { verdict: 'wrong-output', got, message: `The test gave it ${got}.` } : undefined;
  }
  const got = gotIn(result);
  const [type] = result.types;
  if (result.types.includes('SkipTest')) {
    // A student's test is skipped only where the reference's is, and `tests` then leaves it out.
    const isSkipped = !testCase.isForSubmission && !testCase.tests;
    return { verdict: 'wrong-output', isSkipped, got, message: `It was skipped. ${brief(result.message)}`.trim() };
  }
  const missing = adapterOf(testCase)?.missingName(result.message);
  const text = `${brief(result.message)}${missing ? `.${nearestInWords(missing, report)}` : ''}`;
  const said = type === 'AssertionError' && testCase.pytest && text ? text : `${type}: ${text}`;
  const verdict = missing || result.types.includes('AssertionError') ? 'wrong-output' : 'crashed';
  const cause = PLAIN_CAUSES.get(type ?? '');
  return {
    verdict,
    got,
    trace: traceOf(result),
    message: [cause ? `${cause} (${said})` : said, ...linesOf(result.where).slice(-2)].join('\n'),
  };
}
