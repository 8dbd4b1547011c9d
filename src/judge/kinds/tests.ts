// Each of the teacher's tests is a part. One that is not reported has failed, so ending early is never a pass.

import { SaxesParser } from 'saxes';
import { attempt } from '../../base/attempt.ts';
import { isGlob, isMeantBy } from '../../base/disk/globs.ts';
import { groupBy } from '../../base/group-by.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import { quote, shorten } from '../../base/text/visible.ts';
import { nearest } from '../../base/text/words.ts';
import { type Content, verbatimOf } from '../../compare/output.ts';
import { errorIn, showsFailure } from '../../languages/failures.ts';
import { exceptionIn, type Trace } from '../../languages/traces.ts';
import { partsOfTest, standsFor } from '../../languages/unit-tests.ts';
import { tamperingText } from '../../notices/about-tampering.ts';
import { rounded } from '../../results/score.ts';
import { type CasePart, type Outcome, TRACE, type Verdict } from '../../results/types.ts';
import { adapterOf } from '../../spec/kinds/calls.ts';
import type { TestsCase } from '../../spec/types.ts';
import { endingFault, gotIn, nearestInWords, traceOf } from '../call-faults.ts';
import { errorTail } from '../explain.ts';
import type { CallRun, CallsReport } from '../marks.ts';
import { type CaseRun, neverRan, observed } from '../outcome.ts';
import { fileLeft } from '../output.ts';
import { REPORT_COPY, tamperingIn } from '../tampering.ts';
import { whyNothingRan } from './calls.ts';

interface JudgedTest extends Omit<CasePart, 'passed'> {
  verdict: Verdict;
  isSkipped?: boolean;
  trace?: Trace | undefined;
  /** The name that it shares with an earlier test. */
  repeats?: string | undefined;
}

const MAX_DETAIL_LINES = 8;
const PLAIN_CAUSES = new Map([
  ['SystemExit', 'The code ended the program, where it should return.'],
  ['EOFError', 'The code asked for input, and the test has none for it.'],
]);
const MAX_SEARCHED = 65_536;

export function judgeTests(testCase: TestsCase, run: CaseRun): Outcome {
  const { report } = run;
  if (report?.cannot) return neverRan('error', report.cannot);
  const blocker = report && !report.tests ? whyNothingRan(testCase, run, report) : undefined;
  const reported = report ? fromRunner(testCase, report) : fromJunit(testCase, run);
  const statements = groupBy(report?.skipped ?? [], ({ place }) =>
    testCase.files.some(({ name }) => place.startsWith(`${name}:`)) ? 'teacher' : 'student',
  );
  const seen = { ...observed(run), skipped: statements.get('student') };
  const noneRan = testCase.tests?.map((name) => ({ name, passed: false }));
  const tampering = tamperingIn(run, Array.isArray(reported) ? isForged(reported, run) : false);
  if (tampering) {
    const message = `No test counts as passed, because ${tamperingText(tampering)}.`;
    return { ...seen, verdict: 'wrong-output', message, tampering, parts: noneRan };
  }
  if (blocker) return { ...blocker, parts: noneRan };
  if (!Array.isArray(reported)) return { ...seen, ...reported, parts: noneRan };

  // A test that is skipped for the reference too is none of the case's.
  const names = testCase.tests ?? reported.filter(({ isSkipped }) => !isSkipped).map(({ name }) => name);
  // A student's code may add a test under the name of one of the teacher's. Nothing says which is whose, so both must pass.
  const wanted = new Set(names);
  const byName = groupBy(reported, ({ name, repeats = name }) => (wanted.has(name) ? name : repeats));
  const others = reported.filter(({ name }) => !wanted.has(name));
  // Only our own runner lists its tests before it runs them. A report may have been cut short among a test's parameters.
  const meantBy = (name: string) =>
    byName.get(name) ??
    others.filter((each) => standsFor(name, each.name) && (report || name.includes('[') || !each.name.includes('[')));
  const members =
    testCase.pytest && testCase.isForSubmission
      ? withOtherParameters(names, names.map(meantBy), others)
      : names.map(meantBy);
  const claimed = new Set(members.flat());
  const cause = report ? undefined : others.find((each) => each.verdict !== 'passed' && !claimed.has(each));
  const absent = (name: string): JudgedTest => {
    const near = nearest(name, testCase.isForSubmission ? [] : others.map((each) => each.name));
    const [skipped] = statements.get('teacher') ?? [];
    const reasons = [
      cause && `${cause.name}: ${cause.message}`,
      skipped && `${skipped.place} was skipped, because ${skipped.reason}.`,
      near && `Did you mean ${quote(near)}?`,
    ];
    const message = `It did not run. ${reasons.find(Boolean) ?? ''}`.trim();
    return { name, verdict: 'wrong-output', message, got: cause?.got ?? '', trace: cause?.trace };
  };
  const tests = names.map((name, at) => asOne(name, members[at] ?? [], report !== undefined) ?? absent(name));
  const parts = tests.map(({ name, verdict, message, got, trace, earned, leaderboard }) => ({
    name,
    passed: verdict === 'passed',
    message,
    got,
    ...(trace && { [TRACE]: trace }),
    earned,
    leaderboard,
  }));
  const first = tests.find(({ verdict }) => verdict !== 'passed');
  if (tests.length === 0) {
    return { ...seen, verdict: 'wrong-output', message: 'No test was found, or all were skipped.' };
  }
  if (!first) return { ...seen, verdict: 'passed', parts };
  // Maven writes a report for each class, and none for those after the one that ended it.
  const isCutShort = !report && testCase.credit === 'parts' && isGlob(testCase.junit ?? '') && !cause;
  const lostReport = (isCutShort && members.some(({ length }) => length === 0)) || undefined;
  const diagnosis = `${first.name} failed: ${linesOf(first.message ?? '')[0] ?? ''}`;
  return {
    ...seen,
    verdict: first.verdict,
    parts,
    lostReport,
    mismatch: { in: 'contains', diagnosis, differences: [], agreedLines: 0, expectedLine: 1 },
  };
}

/** pytest names a test after its parameters, which the student's code may have worked out. Those are matched in order. */
function withOtherParameters(names: string[], members: JudgedTest[][], others: JudgedTest[]): JudgedTest[][] {
  const functionOf = (name: string) => partsOfTest(name).join('.');
  const claimed = new Set(members.flat());
  const spare = groupBy(
    others.filter((each) => each.name.includes('[') && !each.isSkipped && !claimed.has(each)),
    ({ name }) => functionOf(name),
  );
  const absent = groupBy(
    names.filter((name, at) => name.includes('[') && members[at]?.length === 0),
    functionOf,
  );
  return names.map((name, at) => {
    const [wanted = [], found = []] = [absent.get(functionOf(name)), spare.get(functionOf(name))];
    const place = wanted.length === found.length ? wanted.indexOf(name) : -1;
    return place < 0 ? (members[at] ?? []) : found.slice(place, place + 1);
  });
}

/** All the tests that one name stands for. They share its points, if it is sure that none is absent. */
function asOne(name: string, members: readonly JudgedTest[], areAll: boolean): JudgedTest | undefined {
  const hasFailed = ({ verdict }: JudgedTest) => verdict !== 'passed';
  const counted = members.filter(({ isSkipped }) => !isSkipped);
  const worst = counted.find(hasFailed) ?? counted[0] ?? members.find(hasFailed) ?? members[0];
  if (!worst || !areAll || counted.length < 2 || worst.verdict === 'passed') return worst && { ...worst, name };
  const score = counted.filter(({ verdict }) => verdict === 'passed').length;
  const message = `${worst.message}\nThat is ${worst.name}. Of ${counted.length} such tests, ${score} passed.`;
  return { ...worst, name, message, earned: { score, outOf: counted.length } };
}

/** Whether a test passes that did not when the framework wrote its report. Undefined if nothing witnessed that. */
function isForged(reported: readonly JudgedTest[], run: CaseRun): boolean | undefined {
  const copy = fileLeft(run, REPORT_COPY);
  if ('problem' in copy) return undefined;
  const passed = (tests: readonly JudgedTest[]) =>
    tests.flatMap(({ name, verdict }) => (verdict === 'passed' ? name : []));
  const witnessed = new Set(passed(testsIn(copy) ?? []));
  return passed(reported).some((name) => !witnessed.has(name));
}

function fromRunner(testCase: TestsCase, report: CallsReport): JudgedTest[] {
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

function fromJunit(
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

function brief(text: string): string {
  return linesOf(text.trim())
    .slice(0, MAX_DETAIL_LINES)
    .map((line) => shorten(line, 300))
    .join('\n');
}
