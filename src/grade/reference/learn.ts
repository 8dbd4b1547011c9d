// What a spec leaves to its reference: which unit tests and figures there are, and whether a program may need ^D. One that is still
// waiting after the last input is sent that, which is only fair where the reference needs it too. Elsewhere, a program
// that ends on it would never have ended for a person.

import { quote } from '../../base/text/visible.ts';
import { UserError } from '../../base/user-error.ts';
import { figuresAmong } from '../../judge/figures.ts';
import { replayCases } from '../../replay/replay-spec.ts';
import type { Result } from '../../results/types.ts';
import type { Host } from '../../run/host.ts';
import type { Case, Spec } from '../../spec/types.ts';
import { trustedProgram, withReferenceCases } from './program.ts';
import { withReferenceSource } from './read.ts';

/** `reference` is the result of the spec's reference. What a case says itself stays as it is. */
export function learnFrom(reference: Result, spec: Spec): Spec {
  const cases = spec.cases.map((each): Case => {
    const outcome = reference.cases.find(({ name }) => name === each.name);
    if (outcome?.verdict !== 'passed') return each;
    if (each.kind === 'tests') return each.tests ? each : { ...each, tests: outcome.parts?.map(({ name }) => name) };
    const applies = each.io === 'terminal' && each.end === 'exit' && each.endOfInput === undefined;
    const ending = applies && !outcome.endOfInput ? { ...each, endOfInput: false } : each;
    const figures = each.kind === 'steps' ? 0 : figuresAmong(outcome.shown ?? [], each);
    return figures > 0 && each.figures === undefined ? { ...ending, figures } : ending;
  });
  return { ...spec, cases };
}

/** Runs the reference to find out. With none that can be run, the spec stays as it is. */
export async function learnFromReference(given: Spec, host: Host): Promise<Spec> {
  const spec = withReferenceSource(given);
  if (spec.program === undefined && !spec.solution) return spec;
  try {
    const reference = await trustedProgram(spec, host, undefined);
    return learnFrom(await replayCases(withReferenceCases(spec), reference), spec);
  } catch (error) {
    if (error instanceof UserError) return spec;
    throw error;
  }
}

/** A report that was cut short looks just like a whole one, so only the names of the tests can show that it was. */
export function refuseUnknownTests({ cases, label }: Spec): void {
  const unknown = cases.find((each) => each.kind === 'tests' && each.junit && !each.tests);
  if (!unknown) return;
  throw new UserError(
    `${label}:${unknown.line}: Nothing says which tests ${quote(unknown.name)} has. Give the spec a "solution" that passes them, or list their names in "tests".`,
  );
}
