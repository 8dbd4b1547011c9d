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

/** There a program could read its process id with no call that the filter sees. So no run that names it is light. */
export const PROC = '/proc';

export const NOT_LIGHT: Failure = { kind: 'error', reason: 'The program needs an ordinary sandbox.' };

export class LightRuns {
  private readonly credits = new Map<string, number>();

  /** What a step did to its folder cannot be undone. */
  mayTry(request: RunRequest): boolean {
    const { command, env, input, workspace, isOrdinary } = request;
    if (isOrdinary || workspace || needsTerminal(input) || this.creditOf(request) <= 0) return false;
    const lines = input.io === 'pipe' ? [input.text] : input.typist.lines;
    if (!lines || (input.io === 'terminal' && lines.some((line) => CONTROL.test(line)))) return false;
    return ![JSON.stringify([command, env]), ...lines].some((text) => text.includes(PROC));
  }

  record(request: RunRequest, fate: 'kept' | 'thrownAway'): void {
    this.credits.set(keyOf(request), this.creditOf(request) + CREDIT[fate]);
  }

  private creditOf(request: RunRequest): number {
    return this.credits.get(keyOf(request)) ?? CREDIT.first;
  }
}

/** A program that tries hard can find out that its run is light. So hidden cases have no say in that for visible ones. */
function keyOf({ command, env, isHidden = false }: RunRequest): string {
  return JSON.stringify([command, Object.keys(env), isHidden]);
}
