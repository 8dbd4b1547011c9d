import { linesOf } from '../../base/text/transcript.ts';
import type { Call } from '../../compare/calls-text.ts';
import { looksLikePrompt } from '../../compare/prompts.ts';
import { judge } from '../../judge/judge.ts';
import type { CallRun, CallsReport } from '../../judge/marks.ts';
import { type CaseRun, type Judged, neverRan } from '../../judge/outcome.ts';
import { type BlamedCall, type CallJob, calledIn, isDeclaration, isStatement } from '../../languages/call-adapter.ts';
import { doctestJob } from '../../languages/python/doctests.ts';
import { sourceText } from '../../languages/uses.ts';
import { adapterOf, callsOf } from '../../spec/kinds/calls.ts';
import type { CallsCase } from '../../spec/types.ts';
import { driveRunner } from '../drive-runner.ts';
import type { HarnessFor, Program } from '../program.ts';
import { withShortLog } from '../submission-program.ts';

export async function runCalls(testCase: CallsCase, program: Program, patient: boolean): Promise<Judged> {
  const adapter = adapterOf(testCase);
  if (!adapter) return { outcome: neverRan('error', 'The case names no module to call.') };
  const calls = callsOf(testCase);
  const { cases, index: caseIndex } = testCase.batch ?? { cases: [calls.map(({ code }) => code)], index: 0 };
  const job: CallJob & { cases: (string | null)[][] } = {
    module: testCase.module ?? '',
    cases: cases.map((each) => [...each]),
    files: [],
    textOf: sourceText,
    words: [],
    ownership: { given: [], required: [], asked: [], handedIn: [] },
    doctests: testCase.doctests && doctestJob(testCase.doctests),
  };
  const own = job.cases[caseIndex] ?? [];
  const harness: HarnessFor = (files, words, ownership) =>
    adapter.harness(Object.assign(job, { files, words, ownership }));
  const failed = new Map<number, CallRun>();
  const inputs = inputsByCall(calls, testCase.input);
  let written: CaseRun['written'] = {};

  // Each round leaves at least one call out of the build, or makes a statement of it.
  for (;;) {
    const round = { testCase, callCount: calls.length, inputs, failed, written, caseIndex, harness, patient };
    const run = await driveRunner({ ...round, sources: () => job.files }, program);
    if (job.files.length > 0 && !job.files.some(({ name }) => name === job.module)) {
      return { outcome: neverRan('missing-file', `There is no ${job.module}, whose functions this case calls.`) };
    }
    if ('verdict' in run) {
      const blamed = run.verdict === 'build-failed' ? (adapter.blame?.(run.log ?? '', job) ?? []) : [];
      if (!leaveOut(blamed, job.cases, caseIndex, failed)) return { outcome: withShortLog(run) };
      continue;
    }
    const borrowing = borrowingCalls(testCase, job, own, run.report);
    for (const [index, lacking] of borrowing) {
      failed.set(index, notCompiled('', lacking));
      own[index] = null;
    }
    if (borrowing.length > 0) continue;
    const stopper = adapter.blame && run.report ? failedDeclaration(run.report, own) : undefined;
    if (stopper === undefined) return { outcome: judge(testCase, run), run };
    failed.set(stopper, run.report?.calls.get(stopper) ?? notCompiled(''));
    own[stopper] = null;
    written = run.written;
  }
}

/** The calls that reached a library's function in place of one that the program must define, each with its name. */
function borrowingCalls(
  testCase: CallsCase,
  { files, textOf }: CallJob,
  codes: readonly (string | null)[],
  report: CallsReport | undefined,
): [number, string][] {
  const { mayDefine, missingName } = adapterOf(testCase) ?? {};
  const lacking = testCase.defines?.filter((name) => files.every((file) => mayDefine?.(textOf(file), name) === false));
  return codes.flatMap((code, index): [number, string][] => {
    const name = calledIn(code ?? '').find((each) => lacking?.includes(each));
    const result = report?.calls.get(index)?.result;
    const wasFound = result && !('message' in result && missingName?.(result.message) === name);
    return name && wasFound ? [[index, name]] : [];
  });
}

/** Says whether anything changed. */
function leaveOut(blamed: BlamedCall[], cases: (string | null)[][], caseIndex: number, failed: Map<number, CallRun>) {
  const firsts = new Map(blamed.toReversed().map((each) => [`${each.caseIndex} ${each.callIndex}`, each]));
  const present = [...firsts.values()].filter((each) => cases[each.caseIndex]?.[each.callIndex]);
  for (const { caseIndex: blamedCase, callIndex, message, isVoid } of present) {
    const calls = cases[blamedCase] ?? [];
    const code = calls[callIndex] ?? '';
    calls[callIndex] = isVoid && !isStatement(code) ? `${code}\n;` : null;
    if (blamedCase === caseIndex && calls[callIndex] === null) failed.set(callIndex, notCompiled(message));
  }
  return present.length > 0;
}

function notCompiled(message: string, lacking?: string): CallRun {
  return { printed: '', typed: [], sentEnd: false, result: { kind: 'not-compiled', message, lacking } };
}

/** A compiled runner cannot go on past a declaration that failed, until that is left out of the build. */
function failedDeclaration({ calls }: CallsReport, own: readonly (string | null)[]): number | undefined {
  const index = own.findIndex((code, at) => {
    const kind = calls.get(at)?.result.kind;
    return code && isStatement(code) && isDeclaration(code) && (kind === 'raised' || kind === 'ended');
  });
  return index >= 0 && index < own.length - 1 ? index : undefined;
}

/** Undefined unless the printed lines show beyond doubt where each input is typed. */
function inputsByCall(calls: readonly Call[], input: readonly string[]): string[][] | undefined {
  const lines = calls.flatMap(({ printed }, call) =>
    linesOf(printed?.text ?? '').map((text) => ({ text: text.trimEnd(), call })),
  );
  const earliest = (candidates: typeof lines, typed: readonly string[]) => {
    let at = -1;
    return typed.map((each) => {
      const found = candidates.findIndex(({ text }, index) => index > at && text.endsWith(each.trimEnd()));
      at = found < 0 ? Infinity : found;
      return candidates[found]?.call;
    });
  };
  const prompts = lines.filter(({ text }) =>
    input.some((each) => text.endsWith(each) && looksLikePrompt(text.slice(0, text.length - each.length))),
  );
  for (const candidates of [lines, prompts]) {
    const first = earliest(candidates, input);
    const last = earliest(candidates.toReversed(), input.toReversed()).reverse();
    if (first.some((call, index) => call === undefined || call !== last[index])) continue;
    return calls.map((_, call) => input.filter((_, index) => first[index] === call));
  }
  return undefined;
}
