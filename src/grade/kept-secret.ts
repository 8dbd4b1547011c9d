// What the teacher is told of the files that visible cases were not given, or were hidden for.

import { displayPath } from '../base/disk/paths.ts';
import type { Notice } from '../notices/notice.ts';
import { casesAtStake } from '../results/needs.ts';
import type { Case, Spec } from '../spec/types.ts';

export function hiddenUnasked({ cases }: Spec): Notice[] {
  return cases.flatMap(({ name, hiddenFor }) =>
    hiddenFor ? { code: 'hidden-for-file', facts: { name, file: displayPath(hiddenFor) } } : [],
  );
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
