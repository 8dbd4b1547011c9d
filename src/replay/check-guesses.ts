// A guessed run that fails may have been typed to early. It costs nothing until that has been ruled out.
import type { Judged } from '../judge/outcome.ts';
import type { Pace, Run } from '../run/types.ts';
import type { Program } from './program.ts';

const MAX_CHECKS = 2;

/**
 * The first try is hasty. If it fails, the next outwaits each silence that it showed, and a failure stands once two
 * tries agree. Where silences prove nothing, or no two agree, one with full patience decides.
 */
export async function withCheckedGuesses(
  program: Program,
  tryOnce: (program: Program, patient: boolean) => Promise<Judged>,
): Promise<Judged> {
  let runs: Run[] = [];
  let last = await tryOnce(paced(program, runs, undefined), false);
  if (!isInDoubt(last, runs)) return last;
  for (let check = 0; check < MAX_CHECKS && runs.every(showsItsPauses); check++) {
    const earlier = runs;
    runs = [];
    const next = await tryOnce(paced(program, runs, earlier), true);
    if (!isInDoubt(next, runs) || agree(last, next)) return next;
    last = next;
  }
  return tryOnce(program, true);
}

/** A case may take several runs. Each is added to `runs`, and learns from its like among the `earlier` ones. */
function paced(program: Program, runs: Run[], earlier: readonly Run[] | undefined): Program {
  return async (testCase, input, ...rest) => {
    const pace: Pace | undefined = earlier ? earlier[runs.length]?.pausesMs : 'hasty';
    const run = await program(testCase, input.io === 'terminal' ? { ...input, pace } : input, ...rest);
    if (!('verdict' in run)) runs.push(run);
    return run;
  };
}

function isInDoubt({ outcome }: Judged, runs: readonly Run[]): boolean {
  return outcome.verdict !== 'passed' && runs.some((run) => run.guessed && !run.onlyAtPrompts);
}

/** A silence that we cut short might have been of any length. */
function showsItsPauses({ guessed, pausesMs, ending }: Run): boolean {
  return !guessed || (pausesMs !== undefined && ending.kind !== 'waiting' && ending.kind !== 'timed-out');
}

/** Where nothing is wrong with the text of either, it does not matter where the input stands in it. */
function agree(one: Judged, other: Judged): boolean {
  const [first, second] = [one.outcome, other.outcome];
  const isTextRight = !first.mismatch && !second.mismatch && !first.parts;
  return (
    first.verdict === second.verdict &&
    (first.transcript === second.transcript || (isTextRight && endOf(one) === endOf(other)))
  );
}

/** How it ended, and where that was too soon, how much of its input it had read. */
function endOf({ outcome: { ending, verdict }, run }: Judged): string {
  const read = run && [run.typed.length - Number(run.lastUnread ?? false), run.played?.done];
  return JSON.stringify([ending, verdict === 'wrong-output' && read]);
}
