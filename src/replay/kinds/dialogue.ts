import { attempt } from '../../base/attempt.ts';
import { linesOf, textOf } from '../../base/text/transcript.ts';
import { judge } from '../../judge/judge.ts';
import { type CaseMatcher, matcherOf } from '../../judge/matcher.ts';
import type { CaseRun, Judged } from '../../judge/outcome.ts';
import { movesOf } from '../../judge/script.ts';
import type { Outcome } from '../../results/types.ts';
import { type Action, type Input, typistOf } from '../../run/types.ts';
import { type Case, isScreen } from '../../spec/types.ts';
import { hintsFor } from '../hints.ts';
import { pageRulesOf } from '../pages.ts';
import type { Program } from '../program.ts';

export async function runDialogue(testCase: Case, program: Program, patient: boolean): Promise<Judged> {
  const made = await program(testCase, inputOf(testCase, patient));
  const run = 'verdict' in made ? made : (pageRulesOf(testCase)?.asShown(testCase, made) ?? made);
  if ('verdict' in run) return { outcome: run };
  const outcome = judge(testCase, run);
  if (!patient || !heldItsOutputBack(testCase, run, outcome)) return { outcome, run };
  const message =
    'With no terminal here, the program held its output back until the end, so the dialogue cannot be told. Grade it on Linux, macOS or WSL, with koffi installed.';
  return { outcome: { ...outcome, verdict: 'error', message, mismatch: undefined, parts: undefined } };
}

export function inputOf(testCase: Case, patient: boolean): Input {
  if (testCase.io === 'pipe') return { io: 'pipe', text: testCase.pipedInput ?? textOf(testCase.input) };
  const { input, end, terminal, compare } = testCase;
  return {
    io: 'terminal',
    typist: typistOf(input, terminal ? undefined : hintsFor(testCase)),
    end,
    patient,
    script: scriptOf(testCase),
    emulated: terminal && { size: terminal, hasStyles: compare.styles === 'exact' },
    ...pageRulesOf(testCase)?.typing?.(testCase),
  };
}

function scriptOf(testCase: Case): Action[] | undefined {
  const matcher = matcherOf(testCase);
  let screens = 0;
  return movesOf(testCase)?.map((move): Action => {
    if (typeof move === 'string') return { line: move };
    if (!isScreen(move)) return move;
    const index = screens++;
    // A search that is too costly decides nothing here. The judge meets it again, and says so.
    const fitsBy = (by: CaseMatcher, screen: string) => !attempt(() => by.screenMismatch(index, screen));
    return {
      fits: (screen) => fitsBy(matcher, screen),
      // After a screen that is wrong only in layout, the rest decides between two verdicts.
      isFatal: (screen) => !fitsBy(matcher, screen) && !fitsBy(matcher.ignoringLayout(), screen),
    };
  });
}

/** With pipes for a terminal, a C program prints nothing until it ends, and all the echo comes first. */
function heldItsOutputBack(testCase: Case, run: CaseRun, { verdict, mismatch }: Outcome): boolean {
  if (!run.echoedByUs || run.ending.kind !== 'exited') return false;
  if (verdict === 'passed' || mismatch?.in !== 'transcript') return false;
  const { typed, transcript } = run;
  const allEchoFirst = typed.length > 0 && typed.every(({ line, column }, index) => line === index + 1 && column === 0);
  return allEchoFirst && mismatch.agreedLines < testCase.input.length && linesOf(transcript).length > typed.length;
}
