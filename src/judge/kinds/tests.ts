// Each of the teacher's tests is a part. One that is not reported has failed, so ending early is never a pass.

import { isGlob } from '../../base/disk/globs.ts';
import { groupBy } from '../../base/group-by.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { nearest } from '../../base/text/words.ts';
import { partsOfTest, standsFor } from '../../languages/unit-tests.ts';
import { tamperingText } from '../../notices/about-tampering.ts';
import { type Outcome, TRACE } from '../../results/types.ts';
import type { TestsCase } from '../../spec/types.ts';
import { type CaseRun, neverRan, observed } from '../outcome.ts';
import { tamperingIn } from '../tampering.ts';
import { fromJunit, isForged } from '../tests/from-junit.ts';
import { fromRunner } from '../tests/from-runner.ts';
import type { JudgedTest } from '../tests/judged-test.ts';
import { whyNothingRan } from './calls.ts';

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
