// A light run. To make a sandbox's network and its first process costs more than a small program does, and most such programs
// only compute, read and print. So a fork is first tried with neither: the program is itself the first process of its
// namespaces, under a filter that ends it at any call by which it could tell, or reach its server's empty network.
//
// Up to that call it has done just what it would have done anyway. Then the run is thrown away, and made in the ordinary way.
// So is one that fails by any other fault of ours.
import { type Failure, needsTerminal, type RunRequest } from '../types.ts';

// The terminal may turn one into a signal, which a first process would ignore.
const CONTROL = /[\0-\x1f\x7f]/;
// A command is tried until this many of its runs were thrown away, and one more for each four that were not.
const CREDIT = { first: 4, kept: 1 / 4, thrownAway: -1 };

export const NOT_LIGHT: Failure = { kind: 'error', reason: 'The program needs an ordinary sandbox.' };

export class LightRuns {
  private readonly credits = new Map<string, number>();

  /** What a step did to its folder cannot be undone. */
  mayTry(request: RunRequest): boolean {
    const { input, workspace, isOrdinary } = request;
    if (isOrdinary || workspace || needsTerminal(input) || this.creditOf(request) <= 0) return false;
    return input.io === 'pipe' || input.typist.lines?.some((line) => CONTROL.test(line)) === false;
  }

  record(request: RunRequest, fate: 'kept' | 'thrownAway'): void {
    this.credits.set(keyOf(request), this.creditOf(request) + CREDIT[fate]);
  }

  private creditOf(request: RunRequest): number {
    return this.credits.get(keyOf(request)) ?? CREDIT.first;
  }
}

/** A program can read in /proc that its run is light. So hidden cases have no say in that for visible ones. */
function keyOf({ command, env, isHidden = false }: RunRequest): string {
  return JSON.stringify([command, Object.keys(env), isHidden]);
}
