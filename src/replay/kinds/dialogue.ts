import { linesOf, textOf } from '../../base/transcript.ts';
import { judge } from '../../judge/judge.ts';
import type { CaseRun, Judged } from '../../judge/outcome.ts';
import type { Outcome } from '../../results/types.ts';
import { type Input, typistOf } from '../../run/types.ts';
import type { Case } from '../../spec/types.ts';
import { hintsFor } from '../hints.ts';
import type { Program } from '../program.ts';

export async function runDialogue(testCase: Case, program: Program, patient: boolean): Promise<Judged> {
  const run = await program(testCase, inputOf(testCase, patient));
  if ('verdict' in run) return { outcome: run };
  const outcome = judge(testCase, run);
  if (!patient || !heldItsOutputBack(testCase, run, outcome)) return { outcome, run };
  const message =
    'With no terminal here, the program held its output back until the end, so the dialogue cannot be told. Grade it on Linux, macOS or WSL, with koffi installed.';
  return { outcome: { ...outcome, verdict: 'error', message, mismatch: undefined, parts: undefined } };
}

export function inputOf(testCase: Case, patient: boolean): Input {
  if (testCase.io === 'pipe') return { io: 'pipe', text: testCase.pipedInput ?? textOf(testCase.input) };
  return { io: 'terminal', typist: typistOf(testCase.input, hintsFor(testCase)), end: testCase.end, patient };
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
