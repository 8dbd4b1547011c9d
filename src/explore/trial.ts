// One program, tried on probes.
import { UserError } from '../base/user-error.ts';
import { forSubmission } from '../judge/for-submission.ts';
import type { Program } from '../replay/program.ts';
import { runCase, truncated } from '../replay/run-case.ts';
import type { Outcome } from '../results/types.ts';
import { type Move, shapeOf } from './dialogue-state.ts';
import type { Probe } from './reference-runner.ts';
import { transitionsOf } from './state-graph.ts';

/** A probe that the program fails. */
export interface Counterexample {
  probe: Probe;
  outcome: Outcome;
}

/** A run of the program ended in `error`. In a class, that concerns one student only. */
export class Unjudged extends UserError {}

export class Trial {
  runs = 0;
  private readonly rightSteps = new Map<string, number>();

  constructor(private readonly program: Program) {}

  /** Runs them all at once, and gives the first that fails. Throws on a failure of ours. */
  async firstFailure(probes: readonly Probe[]): Promise<Counterexample | undefined> {
    this.runs += probes.length;
    const outcomeOf = async ({ testCase }: Probe) =>
      truncated(await runCase(forSubmission(testCase), this.program), testCase);
    const tried = await Promise.all(probes.map(async (probe) => ({ probe, outcome: await outcomeOf(probe) })));
    for (const { probe, outcome } of tried) {
      if (outcome.verdict === 'error') throw new Unjudged(outcome.message ?? '');
      const moves = transitionsOf(probe.trace);
      const right = outcome.verdict === 'passed' ? moves.length : inputsToFailure({ probe, outcome }) - 1;
      for (const move of moves.slice(0, right)) {
        const key = stepKey(move, shapeOf(move.next));
        this.rightSteps.set(key, (this.rightSteps.get(key) ?? 0) + 1);
      }
    }
    return tried.find(({ outcome }) => outcome.verdict !== 'passed');
  }

  /** How often the program has taken this answer to this question, with this effect, as it should. */
  timesRight(move: Move, shape: string): number {
    return this.rightSteps.get(stepKey(move, shape)) ?? 0;
  }
}

/** How many inputs had been typed when the two parted ways. */
export function inputsToFailure({ probe, outcome: { typed, mismatch } }: Counterexample): number {
  if (probe.testCase.io === 'pipe') return probe.testCase.input.length;
  return mismatch ? typed.filter(({ line }) => line <= mismatch.agreedLines).length : typed.length;
}

function stepKey({ state, answer }: Move, shape: string): string {
  return `${state.question}\0${answer}\0${shape}`;
}
