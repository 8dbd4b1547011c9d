// For a run that differs only in layout: the `compare` options that would pass it. Pure.

import { attempt } from '../base/attempt.ts';
import { once } from '../base/once.ts';
import { asText, type CompareOptions, ignoringLayout } from '../compare/options.ts';
import { changedOptions } from '../spec/keys/compare.ts';
import type { Case } from '../spec/types.ts';
import { CaseMatcher } from './matcher.ts';
import type { Output } from './output.ts';

/** As a spec would write them. It ignores all layout, then takes back whatever the run does not need. */
export function passesWith(testCase: Case, output: Output): Record<string, string> | undefined {
  const own = asText(testCase.compare);
  const variant = (options: CompareOptions) => variantsOf(testCase)(JSON.stringify(options));
  // A search that is too costly must not change a verdict that is known already.
  const passes = (options: CompareOptions) => attempt(() => !variant(options).firstMismatch(output));
  let least = ignoringLayout(own);
  if (!passes(least)) return undefined;
  const stricter: Partial<CompareOptions>[][] = [
    [{ letterCase: own.letterCase }],
    [{ blankLines: own.blankLines }],
    [{ spaces: own.spaces }, { spaces: 'trim' }, { spaces: 'collapse' }],
  ];
  for (const choices of stricter) {
    least = choices.map((choice) => ({ ...least, ...choice })).find(passes) ?? least;
  }
  const changed = Object.entries(changedOptions(least, testCase.compare));
  return changed.length > 0 ? Object.fromEntries(changed.map(([name, value]) => [name, String(value)])) : undefined;
}

/** Patterns are compiled once for each set of options, given as JSON, however many students need it. */
const variantsOf = once((testCase: Case) =>
  once((options: string) => new CaseMatcher({ ...testCase, compare: JSON.parse(options) })),
);
