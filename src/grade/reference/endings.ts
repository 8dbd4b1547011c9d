// A program that is still waiting after the last input is sent ^D. That is only fair where the reference needs it too:
// elsewhere, a program that ends on it would never have ended for a person.

import { UserError } from '../../base/user-error.ts';
import { replayCases } from '../../replay/replay-spec.ts';
import type { Result } from '../../results/types.ts';
import type { Host } from '../../run/host.ts';
import type { Spec } from '../../spec/types.ts';
import { trustedProgram, withReferenceCases } from './program.ts';

/** `reference` is the result of the spec's reference. A case that says `end-of-input` itself stays as it is. */
export function withEndingsOf(reference: Result, spec: Spec): Spec {
  const cases = spec.cases.map((each) => {
    const outcome = reference.cases.find(({ name }) => name === each.name);
    const endsUnasked = outcome?.verdict === 'passed' && !outcome.endOfInput;
    const applies = each.io === 'terminal' && each.end === 'exit' && each.endOfInput === undefined;
    return endsUnasked && applies ? { ...each, endOfInput: false } : each;
  });
  return { ...spec, cases };
}

/** Runs the reference to find out. With none that can be run, the spec stays as it is. */
export async function learnEndings(spec: Spec, host: Host): Promise<Spec> {
  if (spec.program === undefined && !spec.solution) return spec;
  try {
    const reference = await trustedProgram(spec, host, undefined);
    return withEndingsOf(await replayCases(withReferenceCases(spec), reference), spec);
  } catch (error) {
    if (error instanceof UserError) return spec;
    throw error;
  }
}
