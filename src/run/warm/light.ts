// A light run. To make a sandbox's network and its first process costs more than a small program does, and most such programs
// only compute, read and print. So a fork is first tried with neither: the program is itself the first process of its
// namespaces, under a filter that ends it at any call by which it could tell, or reach its server's empty network.
//
// Up to that call it has done just what it would have done anyway. Then the run is thrown away, and made in the ordinary way.
// So is one that fails by any other fault of ours. sources.ts picks the programs for which that is seldom needed.
import { type Failure, needsTerminal, type RunRequest } from '../types.ts';

// The terminal may turn one into a signal, which a first process would ignore.
const CONTROL = /[\0-\x1f\x7f]/;

/** The filter cannot see a path, and /proc gives a process's id. So a run that names it is not light. One that hides the name can tell. */
export const NAMES_PROC = /\bproc\b/;

export const NOT_LIGHT: Failure = { kind: 'error', reason: 'The program needs an ordinary sandbox.' };

/** Whatever its program is. What a step did to its folder cannot be undone. */
export function mayBeLight({ command, env, input, workspace, isOrdinary }: RunRequest): boolean {
  if (isOrdinary || workspace || needsTerminal(input)) return false;
  const lines = input.io === 'pipe' ? [input.text] : input.typist.lines;
  if (!lines || (input.io === 'terminal' && lines.some((line) => CONTROL.test(line)))) return false;
  return ![command, Object.values(env), lines].flat().some((text) => NAMES_PROC.test(text));
}
