// The tests of any framework, as the JUnit XML that its run left has them.

import { SaxesParser } from 'saxes';
import { attempt } from '../../base/attempt.ts';
import { isMeantBy } from '../../base/disk/globs.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import { type Content, verbatimOf } from '../../compare/output.ts';
import { errorIn, showsFailure } from '../../languages/failures.ts';
import { exceptionIn } from '../../languages/traces.ts';
import type { Outcome, Verdict } from '../../results/types.ts';
import type { TestsCase } from '../../spec/types.ts';
import { endingFault } from '../call-faults.ts';
import { errorTail } from '../explain.ts';
import type { CaseRun } from '../outcome.ts';
import { fileLeft } from '../output.ts';
import { REPORT_COPY } from '../tampering.ts';
import { brief, type JudgedTest } from './judged-test.ts';

const MAX_SEARCHED = 65_536;

export function fromJunit(
  testCase: TestsCase,
  run: CaseRun,
): JudgedTest[] | Pick<Outcome, 'verdict' | 'message' | 'log' | 'lostReport'> {
  const { junit = '' } = testCase;
  const { ending } = run;
  const names = Object.keys(run.written).filter((name) => name !== junit && isMeantBy(junit, name));
  const unusable = (problem: string) => {
    const fault = ending.kind === 'exited' ? undefined : endingFault('The tests', ending, testCase);
    const log = errorTail(run, undefined);
    // One test that exits or never ends takes the report of them all with it.
    const said = linesOf(`${run.stderr ?? ''}\n${run.transcript}`.slice(0, MAX_SEARCHED));
    const complaint = said.findIndex((line) => showsFailure('compilerError', line));
    const verdict: Verdict = fault?.verdict ?? 'crashed';
    if (complaint >= 0) {
      const message = 'The tests do not compile with this code, so none of them ran. Start with the first error.';
      return { verdict, message, log: brief(said.slice(complaint).join('\n')) };
    }
    const message =
      `No test counts as passed, because their report, ${junit}, ${problem}. ${fault?.message ?? ''}`.trim();
    return { verdict, message, log, lostReport: testCase.credit === 'parts' || undefined };
  };
  const tests: JudgedTest[] = [];
  for (const name of names.length > 0 ? names.sort() : [junit]) {
    const left = fileLeft(run, name);
    if ('problem' in left) return unusable(left.problem);
    const own = testsIn(left);
    if (!own) return unusable('is not well-formed XML');
    tests.push(...own);
  }
  return tests;
}

/** Whether a test passes that did not when the framework wrote its report. Undefined if nothing witnessed that. */
export function isForged(reported: readonly JudgedTest[], run: CaseRun): boolean | undefined {
  const copy = fileLeft(run, REPORT_COPY);
  if ('problem' in copy) return undefined;
  const passed = (tests: readonly JudgedTest[]) =>
    tests.flatMap(({ name, verdict }) => (verdict === 'passed' ? name : []));
  const witnessed = new Set(passed(testsIn(copy) ?? []));
  return passed(reported).some((name) => !witnessed.has(name));
}

function testsIn(report: Content): JudgedTest[] | undefined {
  return attempt(() => readJunit(new TextDecoder().decode(fromVerbatim(verbatimOf(report)))));
}

/**
 * A student's process may have written the report, so no entity is expanded, and nothing is fetched. Throws if it is not
 * well-formed. Tests that share a name are numbered.
 */
function readJunit(xml: string): JudgedTest[] {
  // `fault` is the tag that says why it did not pass.
  const tests: { name: string; repeats?: string; fault?: string; message: string; text: string }[] = [];
  const counts = new Map<string, number>();
  let test: (typeof tests)[number] | undefined;
  let wantsText = false;
  const parser = new SaxesParser();
  parser.on('opentag', ({ name: tag, attributes }) => {
    const { classname, name, message = '', status, result } = attributes;
    if (tag === 'testcase') {
      const full = [classname, name].filter(Boolean).join('.');
      const count = (counts.get(full) ?? 0) + 1;
      counts.set(full, count);
      // GoogleTest says so in attributes.
      const fault = status === 'notrun' || result === 'skipped' ? 'skipped' : undefined;
      test = {
        ...(count > 1 ? { name: `${full} (${count})`, repeats: full } : { name: full }),
        fault,
        message: '',
        text: '',
      };
      tests.push(test);
    } else if (test && !test.fault && ['failure', 'error', 'skipped'].includes(tag)) {
      Object.assign(test, { fault: tag, message: brief(message) });
      wantsText = true;
    }
  });
  const onText = (text: string) => {
    if (test && wantsText) test.text += text;
  };
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('closetag', ({ name }) => {
    wantsText = false;
    if (name === 'testcase') test = undefined;
  });
  parser.write(xml).close();
  return tests.map(({ name, repeats, fault, text, message: given }) => {
    if (!fault) return { name, verdict: 'passed' };
    const trace = exceptionIn(text.slice(0, MAX_SEARCHED));
    // pytest says no more than that of a file which it could not import.
    const message = given === 'collection failure' && trace ? `${given}: ${brief(trace.said)}` : given || brief(text);
    const isSkipped = fault === 'skipped';
    const got = errorIn(message) ?? linesOf(message)[0];
    const said = isSkipped ? `It was skipped. ${message}`.trim() : message || undefined;
    return {
      name,
      verdict: fault === 'error' ? 'crashed' : 'wrong-output',
      isSkipped,
      repeats,
      got,
      trace,
      message: said,
    };
  });
}
