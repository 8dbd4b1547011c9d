// What the teacher is told of the files that visible cases were not given, or were hidden for.

import { displayPath } from '../base/disk/paths.ts';
import type { Notice } from '../notices/notice.ts';
import { casesAtStake } from '../results/needs.ts';
import { sharedFunction } from '../spec/secrets/split.ts';
import type { Case, Spec } from '../spec/types.ts';

export function hiddenUnasked({ cases }: Spec): Notice[] {
  return cases.flatMap((testCase): Notice | [] => {
    const { name, hiddenFor } = testCase;
    if (!hiddenFor) return [];
    const file = displayPath(hiddenFor);
    const rivals = cases.filter(
      (each) => each.hidden && !each.hiddenFor && each.files.some(({ path }) => path === hiddenFor),
    );
    const test = rivals.map((each) => sharedFunction(testCase, each)).find(Boolean);
    if (test) return { code: 'hidden-for-parameters', facts: { name, file, test } };
    return {
      code: 'hidden-for-file',
      facts: { name, file, hasTests: 'tests' in testCase && testCase.tests !== undefined },
    };
  });
}

/** A case that nothing passes may have needed such a file, in a way that could not be seen. */
export function failedWithout(
  cases: readonly Case[],
  outcomes: readonly { name: string; verdict: string }[],
): Notice[] {
  const passed = new Set(outcomes.filter(({ verdict }) => verdict === 'passed').map(({ name }) => name));
  const atStake = casesAtStake(cases);
  return cases.flatMap(({ name, withheldFiles: files }) =>
    files && atStake.has(name) && !passed.has(name)
      ? { code: 'files-withheld', facts: { name, files }, item: name }
      : [],
  );
}
