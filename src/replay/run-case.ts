import { displayPath } from '../base/disk/paths.ts';
import { withCells } from '../judge/cells.ts';
import type { Judged } from '../judge/outcome.ts';
import { scoreCase } from '../results/score.ts';
import type { CaseOutcome, CaseResult, Outcome } from '../results/types.ts';
import { type Case, expectedTextsOf, lineInFile, screensOf, variantsOf } from '../spec/types.ts';
import { withCheckedGuesses } from './check-guesses.ts';
import { runCalls } from './kinds/calls.ts';
import { runDialogue } from './kinds/dialogue.ts';
import { runSteps, stepsToRun } from './kinds/steps.ts';
import { runTests } from './kinds/tests.ts';
import { placedOnPage } from './pages.ts';
import type { Program } from './program.ts';
import { withWholeArrays } from './whole-arrays.ts';

// What is stored of a transcript beyond twice the expected one, so that a class of floods still fits in memory.
const KEPT_CHARACTERS = { usual: 32_768, flood: 4096 };

export async function runAndJudge(testCase: Case, program: Program): Promise<Judged> {
  const judged = await withWholeArrays(testCase, (each) => runByKind(each, program));
  return { ...judged, outcome: withCells(testCase, judged.outcome, judged.run) };
}

function runByKind(testCase: Case, program: Program): Promise<Judged> {
  return withCheckedGuesses(program, (paced, patient): Promise<Judged> => {
    switch (testCase.kind) {
      case 'dialogue':
        return runDialogue(testCase, paced, patient);
      case 'steps':
        return runSteps(testCase, paced, patient);
      case 'calls':
        return runCalls(testCase, paced, patient);
      case 'tests':
        return runTests(testCase, paced, patient);
    }
  });
}

export async function runCase(testCase: Case, program: Program): Promise<Outcome> {
  return (await runAndJudge(testCase, program)).outcome;
}

/** The outcome under its case's name, with the place of the expected line that differs. */
export function caseOutcome(testCase: Case, judged: Outcome): CaseOutcome {
  const { name } = testCase;
  const { mismatch, step } = judged;
  const failed = (step && testCase.kind === 'steps' && stepsToRun(testCase)[step.number - 1]) || testCase;
  const { stderr, writes } = failed;
  const closest = variantsOf(failed)[(mismatch?.anyOf?.number ?? 1) - 1];
  const transcript = mismatch?.screen ? screensOf(failed)[mismatch.screen - 1] : closest?.transcript;
  // To differ from a transcript that has yet to be recorded says nothing about the program.
  if (transcript?.missing && mismatch?.in === 'transcript') {
    const message = judged.message ?? 'This case has no expected transcript yet.';
    return { name, ...judged, mismatch: undefined, message };
  }
  const expected =
    mismatch &&
    { transcript, stderr, file: writes[mismatch.file ?? ''], contains: undefined, judge: undefined }[mismatch.in];
  if (failed.page && step) return { name, ...placedOnPage(failed, expectedTextsOf(testCase)[0]?.file ?? '', judged) };
  if (!expected) return { name, ...judged };
  const line = lineInFile(expected, mismatch.expectedLine);
  return { name, ...judged, expectedAt: { file: displayPath(expected.file), line } };
}

export function caseResult(testCase: Case, judged: Outcome): CaseResult {
  return scoreCase(caseOutcome(testCase, judged), testCase);
}

/** The outcome with its texts cut to a size that is fit to keep. `inFull` cuts only a flood. */
export function truncated(outcome: Outcome, testCase: Case, { inFull = false } = {}): Outcome {
  const flood = outcome.verdict === 'too-much-output';
  if (inFull && !flood) return outcome;
  const room =
    2 * ((outcome.expected ?? testCase.transcript?.text)?.length ?? 0) +
    (flood ? KEPT_CHARACTERS.flood : KEPT_CHARACTERS.usual);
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
