import { linesOf } from '../../base/text/transcript.ts';
import type { Call } from '../../compare/calls-text.ts';
import { looksLikePrompt } from '../../compare/prompts.ts';
import { judge } from '../../judge/judge.ts';
import type { CallRun, CallsReport } from '../../judge/marks.ts';
import { type CaseRun, type Judged, neverRan } from '../../judge/outcome.ts';
import {
  type BlamedCall,
  type CallJob,
  calledIn,
  type Fault,
  type Harness,
  isDeclaration,
  isStatement,
  type Rivals,
} from '../../languages/call-adapter.ts';
import { doctestJob } from '../../languages/python/doctests.ts';
import { sourceText } from '../../languages/uses.ts';
import type { Outcome } from '../../results/types.ts';
import { adapterOf, callsOf } from '../../spec/kinds/calls.ts';
import type { CallsCase } from '../../spec/types.ts';
import { driveRunner } from '../drive-runner.ts';
import type { HarnessFor, Program } from '../program.ts';
import { notBuilt, shortLog, withShortLog } from '../submission-program.ts';

const MAX_CHOICES_TRIED = 8;

/** What the builds of one try came to. A program that has no source makes none. */
interface Builds {
  picks: number[];
  /** Of the build that had the most. */
  rivals: Rivals[];
  /** Of the latest. */
  job?: CallJob;
  harness?: Harness;
}

export async function runCalls(testCase: CallsCase, program: Program, patient: boolean): Promise<Judged> {
  const { job, ...first } = await withEachRival(testCase, program, patient);
  const hasModule = job?.files.some(({ name }) => name === job.module);
  if (first.run || first.outcome.verdict === 'error' || !job || !hasModule) return first;
  // A module that is empty or does not compile costs nothing of the calls that are about another file.
  const codes = callsOf(testCase).map(({ code }) => code);
  const { batch: _, ...alone } = testCase;
  let best: Judged = first;
  for (const module of adapterOf(testCase)?.otherModules?.(job, codes) ?? []) {
    const { job: _job, ...other } = await withEachRival({ ...alone, module }, program, patient);
    if (other.outcome.verdict === 'error' || other.outcome.verdict === 'passed') return other;
    if (passes(other).length <= passes(best).length) continue;
    const { verdict, log } = first.outcome;
    best = log === undefined ? other : { ...other, outcome: { ...other.outcome, verdict, log } };
  }
  return best;
}

function passes({ outcome }: Judged): number[] {
  return outcome.parts?.flatMap(({ passed }, index) => (passed ? index : [])) ?? [];
}

/** Where files have an equal claim to supply a name, each is tried. If that changes what passes, the worst stands, in doubt. */
async function withEachRival(testCase: CallsCase, program: Program, patient: boolean) {
  const tries: (Judged & { rivals: Rivals[]; job: CallJob | undefined })[] = [];
  // It grows on the way.
  const choices: number[][] = [[]];
  for (const picks of choices) {
    const builds: Builds = { picks, rivals: [] };
    const judged = await runWith(testCase, program, patient, builds);
    const { rivals, job } = builds;
    if (judged.outcome.verdict === 'error') return { ...judged, job };
    tries.push({ ...judged, rivals, job });
    for (const [at, { files }] of [...rivals.entries()].slice(picks.length)) {
      const before = Array.from({ length: at }, (_, index) => picks[index] ?? 0);
      const others = files.slice(1).map((_, index) => [...before, index + 1]);
      choices.push(...others.slice(0, MAX_CHOICES_TRIED - choices.length));
    }
  }
  const { rivals, ...worst } = tries.reduce((one, other) => (passes(other).length < passes(one).length ? other : one));
  const matters = tries.some((each) => String(passes(each)) !== String(passes(worst)));
  return matters ? { ...worst, outcome: { ...worst.outcome, rivals } } : worst;
}

async function runWith(testCase: CallsCase, program: Program, patient: boolean, last: Builds): Promise<Judged> {
  const adapter = adapterOf(testCase);
  if (!adapter) return { outcome: neverRan('error', 'The case names no module to call.') };
  const calls = callsOf(testCase);
  const { cases, index: caseIndex } = testCase.batch ?? { cases: [calls.map(({ code }) => code)], index: 0 };
  const codes: (string | null)[][] = cases.map((each) => [...each]);
  const own = codes[caseIndex] ?? [];
  const { picks, rivals } = last;
  const harness: HarnessFor = async (files, words, ownership, builder) => {
    const module = testCase.module ?? '';
    const doctests = testCase.doctests && doctestJob(testCase.doctests);
    last.job = { ...builder, module, cases: codes, files, textOf: sourceText, words, ownership, picks, doctests };
    last.harness = await adapter.harness(last.job);
    rivals.push(...(last.harness.rivals ?? []).slice(rivals.length));
    return last.harness;
  };
  const failed = new Map<number, CallRun>();
  const inputs = inputsByCall(calls, testCase.input);
  let written: CaseRun['written'] = {};

  // Each round leaves at least one call out of the build, or makes a statement of it.
  for (;;) {
    const round = { testCase, callCount: calls.length, inputs, failed, written, caseIndex, harness, patient };
    const run = await driveRunner({ ...round, sources: () => last.job?.files ?? [] }, program);
    const { job, harness: made } = last;
    if (job?.files.length && !job.files.some(({ name }) => name === job.module)) {
      return { outcome: neverRan('missing-file', `There is no ${job.module}, whose functions this case calls.`) };
    }
    if ('verdict' in run) {
      const blamed = run.verdict === 'build-failed' && job && made ? adapter.blame?.(run.log ?? '', job, made) : [];
      if (!leaveOut(blamed ?? [], codes, caseIndex, failed)) return { outcome: withShortLog(run) };
      const lost = own.every((code) => code === null) ? lostToFile(failed) : undefined;
      if (lost) return { outcome: lost };
      continue;
    }
    const borrowing = job ? borrowingCalls(testCase, job, made?.faults ?? [], own, run.report) : [];
    for (const [index, lacking] of borrowing) {
      failed.set(index, notCompiled('', { lacking, needs: made?.faults?.find(({ symbol }) => symbol === lacking) }));
      own[index] = null;
    }
    if (borrowing.length > 0) continue;
    const stopper = adapter.blame && run.report ? failedDeclaration(run.report, own) : undefined;
    if (stopper === undefined) {
      const outcome = judge(testCase, run);
      const lost = outcome.parts?.some(({ passed }) => passed) ? undefined : lostToFile(failed, job);
      return lost ? { outcome: lost } : { outcome, run };
    }
    failed.set(stopper, run.report?.calls.get(stopper) ?? notCompiled(''));
    own[stopper] = null;
    written = run.written;
  }
}

/** For a case that earned nothing: its outcome, if calls needed a file that is not there or does not compile. */
function lostToFile(failed: ReadonlyMap<number, CallRun>, job?: CallJob): Outcome | undefined {
  const needs = [...failed.values()].flatMap(({ result }) => (result.kind === 'not-compiled' && result.needs) || []);
  const absentModule = job?.files.find(({ name, isStandIn }) => isStandIn && name === job.module)?.name;
  const file = needs[0]?.file ?? absentModule;
  if (needs[0]?.log) return notBuilt(needs[0].log);
  return file === undefined ? undefined : neverRan('missing-file', `There is no ${file}, which this case needs.`);
}

/** The calls that reached a library's function in place of one that the program must define, each with its name. */
function borrowingCalls(
  testCase: CallsCase,
  { files, textOf }: CallJob,
  faults: readonly Fault[],
  codes: readonly (string | null)[],
  report: CallsReport | undefined,
): [number, string][] {
  const { mayDefine, missingName } = adapterOf(testCase) ?? {};
  const lacking = testCase.defines?.filter(
    (name) =>
      faults.some(({ symbol }) => symbol === name) || files.every((file) => mayDefine?.(textOf(file), name) === false),
  );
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
  for (const { caseIndex: blamedCase, callIndex, message, isVoid, needs } of present) {
    const calls = cases[blamedCase] ?? [];
    const code = calls[callIndex] ?? '';
    calls[callIndex] = isVoid && !isStatement(code) ? `${code}\n;` : null;
    if (blamedCase === caseIndex && calls[callIndex] === null) failed.set(callIndex, notCompiled(message, { needs }));
  }
  return present.length > 0;
}

function notCompiled(
  message: string,
  { lacking, needs }: Pick<BlamedCall, 'needs'> & { lacking?: string } = {},
): CallRun {
  const file = needs && { file: needs.file, log: needs.log && shortLog(needs.log) };
  return { printed: '', typed: [], sentEnd: false, result: { kind: 'not-compiled', message, lacking, needs: file } };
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
