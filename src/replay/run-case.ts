import { displayPath } from '../base/files.ts';
import { linesOf } from '../base/transcript.ts';
import { type CaseRun, judge } from '../judge/kinds/dialogue.ts';
import { caseScore } from '../results/score.ts';
import type { CaseResult, Outcome } from '../results/types.ts';
import { type Input, typistOf } from '../run/types.ts';
import type { Case } from '../spec/types.ts';
import { hintsFor } from './hints.ts';
import type { Program } from './program.ts';

// What is stored of a transcript beyond twice the expected one, so that a class of floods still fits in memory.
const KEPT_CHARACTERS = { usual: 32_768, flood: 4096 };

export async function runCase(testCase: Case, program: Program): Promise<Outcome> {
  return (await runAndJudge(testCase, program)).outcome;
}

/** A guessed run that fails may have been typed to early, so it costs nothing until a patient one has failed too. */
export async function runAndJudge(testCase: Case, program: Program): Promise<{ outcome: Outcome; run?: CaseRun }> {
  const runOnce = async (patient: boolean) => {
    const run = await program(testCase, inputOf(testCase, patient));
    return 'verdict' in run ? { outcome: run } : { outcome: judge(testCase, run), run };
  };
  const first = await runOnce(false);
  if (first.outcome.verdict === 'passed' || !first.outcome.guessed) return first;
  const second = await runOnce(true);
  if (!second.run || !heldItsOutputBack(testCase, second.run, second.outcome)) return second;
  const message =
    'With no terminal here, the program held its output back until the end, so the dialogue cannot be told. Grade it on Linux, macOS or WSL, with koffi installed.';
  return { outcome: { ...second.outcome, verdict: 'error', message, mismatch: undefined } };
}

export function inputOf(testCase: Case, patient: boolean): Input {
  if (testCase.io === 'pipe') return { io: 'pipe', text: testCase.input.map((line) => `${line}\n`).join('') };
  return { io: 'terminal', typist: typistOf(testCase.input, hintsFor(testCase)), end: testCase.end, patient };
}

export function caseResult(testCase: Case, judged: Outcome): CaseResult {
  // To differ from a transcript that has yet to be recorded says nothing about the program.
  const outcome =
    testCase.transcript?.missing && judged.mismatch?.in === 'transcript'
      ? { ...judged, mismatch: undefined, message: judged.message ?? 'This case has no expected transcript yet.' }
      : judged;
  const { verdict, ...rest } = outcome;
  const { mismatch } = outcome;
  const expected =
    mismatch &&
    {
      transcript: testCase.transcript,
      stderr: testCase.stderr,
      file: testCase.writes[mismatch.file ?? ''],
      contains: undefined,
    }[mismatch.in];
  return {
    name: testCase.name,
    verdict,
    score: caseScore(verdict, testCase),
    maxScore: testCase.points,
    ...rest,
    expectedAt: expected && {
      file: displayPath(expected.file),
      line: expected.firstLine + (mismatch?.expectedLine ?? 1) - 1,
    },
  };
}

/** The outcome with its texts cut to a size that is fit to keep. `inFull` cuts only a flood. */
export function truncated(outcome: Outcome, testCase: Case, { inFull = false } = {}): Outcome {
  const flood = outcome.verdict === 'too-much-output';
  if (inFull && !flood) return outcome;
  const room = 2 * (testCase.transcript?.text.length ?? 0) + (flood ? KEPT_CHARACTERS.flood : KEPT_CHARACTERS.usual);
  const { transcript, stderr } = outcome;
  if (transcript.length <= room && (stderr?.length ?? 0) <= room) return outcome;
  const cut = {
    transcript: transcript.slice(0, room),
    transcriptCut: Math.max(0, transcript.length - room),
    stderr: stderr?.slice(0, room),
  };
  // A slice keeps the whole of its string alive. A copy does not.
  return JSON.parse(JSON.stringify({ ...outcome, ...cut }));
}

/** With pipes for a terminal, a C program prints nothing until it ends, and all the echo comes first. */
function heldItsOutputBack(testCase: Case, run: CaseRun, outcome: Outcome): boolean {
  if (
    !run.echoedByUs ||
    outcome.verdict === 'passed' ||
    outcome.mismatch?.in !== 'transcript' ||
    run.ending.kind !== 'exited'
  ) {
    return false;
  }
  const allEchoFirst =
    run.typed.length > 0 && run.typed.every(({ line, column }, index) => line === index + 1 && column === 0);
  return (
    allEchoFirst &&
    outcome.mismatch.agreedLines < testCase.input.length &&
    linesOf(run.transcript).length > run.typed.length
  );
}
