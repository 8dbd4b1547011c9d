// Drives one of our runners through its calls. Where a call or a top-level statement takes the process down with it,
// the runner is started again and told to skip that one, so that it costs nothing else.

import { randomBytes } from 'node:crypto';
import type { NamedFile } from '../base/disk/files.ts';
import { pick } from '../base/pick.ts';
import { type CallRun, type CallsReport, currentCall, type Marks, readMarks } from '../judge/marks.ts';
import type { CaseRun } from '../judge/outcome.ts';
import { standsFor } from '../languages/unit-tests.ts';
import { sourceText } from '../languages/uses.ts';
import type { Outcome } from '../results/types.ts';
import type { Ending, Input } from '../run/types.ts';
import type { Case } from '../spec/types.ts';
import { inputOf } from './kinds/dialogue.ts';
import type { HarnessFor, Program } from './program.ts';

interface RunnerJob {
  testCase: Case;
  /** Undefined where the runner finds them itself. */
  callCount?: number;
  /** The inputs of each call, where the expected text shows them. Otherwise each takes the next that is left. */
  inputs?: string[][] | undefined;
  /** The calls that are known to fail already. */
  failed?: ReadonlyMap<number, CallRun>;
  /** What earlier starts left in their folders. */
  written?: CaseRun['written'];
  caseIndex: number;
  harness: HarnessFor;
  /** The student's files, once the harness has been given them. */
  sources(): readonly NamedFile[];
  patient: boolean;
}

// No program can print it by chance, and it is the same length in every run.
const TOKEN = `nim-${randomBytes(12).toString('hex')}`;
const MAX_STATEMENTS_SKIPPED = 10;
// Those that may stand before a bracket, as a function's name does.
const KEYWORD =
  /^(?:if|elif|else|for|while|switch|catch|except|return|throw|raise|yield|await|assert|and|or|not|in|is|new|function|sizeof|typeof|super|this)$/;
// In Python and JavaScript, a student may well call a function `double`.
const TYPE = /^(?:void|int|long|float|double|char|bool)$/;

export async function driveRunner(job: RunnerJob, program: Program): Promise<CaseRun | Outcome> {
  const report: CallsReport = { calls: new Map(job.failed), skipped: [], names: () => namesIn(job.sources()) };
  const skips = new Set([...report.calls.keys()].map(String));
  let [wallMs, guessed, sentEnd] = [0, false, false];
  let written = job.written ?? {};
  for (;;) {
    const args = [TOKEN, String(job.caseIndex), ...skips];
    const run = await program({ ...job.testCase, args }, inputFor(job, report), job.harness);
    if ('verdict' in run || run.ending.kind === 'error') return run;
    const marks = readMarks(run, TOKEN);
    const culprit = absorb(report, marks, run.ending, job.testCase.input.length);
    written = withEarlierFiles(run, written, job.testCase);
    wallMs += run.wallMs ?? 0;
    guessed ||= run.guessed;
    sentEnd ||= run.endOfInput !== undefined;

    const isComplete = report.calls.size >= (job.callCount ?? report.tests?.length ?? Infinity);
    const isCall = culprit !== undefined && /^\d+$/.test(culprit);
    // One failed call is enough to fail a case that is credited whole, and another endless loop would only cost time.
    const isLost =
      isCall &&
      job.testCase.credit !== 'parts' &&
      run.ending.kind === 'timed-out' &&
      isAsked(job.testCase, report.tests?.[Number(culprit)]);
    const isStuck =
      culprit === undefined ||
      skips.has(culprit) ||
      (!isCall && skips.size - report.calls.size >= MAX_STATEMENTS_SKIPPED);
    if (isComplete || isLost || isStuck) {
      const stderr = run.stderr?.replaceAll(TOKEN, 'nim');
      const endOfInput = sentEnd ? { line: 1, column: 0 } : undefined;
      return { ...run, transcript: marks.outside, stderr, endOfInput, written, wallMs, guessed, report };
    }
    skips.add(culprit);
  }
}

/** A runner runs all the tests of a file, and a case may be about only some. */
function isAsked(testCase: Case, test = ''): boolean {
  return testCase.kind !== 'tests' || (testCase.tests?.some((name) => standsFor(name, test)) ?? true);
}

/** A new start repeats all calls but those that ended a process, so only a file of theirs can be lacking from it. */
function withEarlierFiles(run: CaseRun, earlier: CaseRun['written'], { writes }: Case): CaseRun['written'] {
  const lacking = pick(earlier, (file) => Object.hasOwn(writes, file) && run.written[file] === undefined);
  return { ...run.written, ...lacking };
}

/** Adds what is new to the report. Gives the call or statement that the next run must skip, if this one stopped short. */
function absorb(report: CallsReport, marks: Marks, ending: Ending, inputCount: number): string | undefined {
  report.unreadable ??= marks.unreadable;
  report.cannot ??= marks.cannot;
  report.tests ??= marks.tests;
  report.tampering ??= marks.tampering;
  const note = (place: string, reason: string) => {
    if (!report.skipped.some((each) => each.place === place)) report.skipped.push({ place, reason });
  };
  for (const { place, reason } of marks.skipped) note(place, reason);
  if (marks.unreadable) return undefined;
  if (marks.gaveUpAt) return marks.gaveUpAt;

  for (const [index, call] of marks.calls) {
    if (report.calls.has(index)) continue;
    report.calls.set(index, call);
    // A program may go on taking its input for ended, which would starve the calls after this one.
    const typed = [...report.calls.values()].flatMap((each) => each.typed).length;
    if (call.result.kind === 'ended' || (call.sentEnd && typed < inputCount)) return String(index);
  }
  if (marks.calls.size > 0 || marks.loading === undefined) return undefined;
  note(marks.loading, ending.kind === 'exited' ? 'it ends the program' : 'it crashes or never ends');
  return marks.loading;
}

function inputFor({ testCase, inputs, patient }: RunnerJob, { calls }: CallsReport): Input {
  if (testCase.io === 'pipe') return inputOf(testCase, patient);
  let given = new Map<number, number>();
  let queue: string[] = [];
  const next = (index: number, transcript: () => string) => {
    if (index === 0) {
      given = new Map();
      queue = testCase.input.slice([...calls.values()].flatMap(({ typed }) => typed).length);
    }
    const call = currentCall(transcript(), TOKEN);
    if (call === undefined) return undefined;
    const count = given.get(call) ?? 0;
    given.set(call, count + 1);
    // A call that is made again, for the sake of later ones, gets what it got before.
    const own = calls.get(call)?.typed.map(({ text }) => text) ?? inputs?.[call];
    return own ? own[count] : queue.shift();
  };
  return { io: 'terminal', typist: { next }, end: 'exit', patient };
}

/** What a student may have meant by a name: all that their source defines or calls. Read only if one is missing. */
function namesIn(files: readonly NamedFile[]): string[] {
  const defined = /\b[A-Za-z_]\w{0,80}(?= ?(?:\(|=(?!=)))|(?<=\bclass )\w{1,80}/g;
  const namesOf = (file: NamedFile) =>
    (sourceText(file).match(defined) ?? []).filter((name) => !TYPE.test(name) || /\.(?:py|[cm]?js)$/.test(file.name));
  const names = new Set(files.flatMap(namesOf));
  return [...names].filter((name) => !KEYWORD.test(name)).slice(0, 5000);
}
