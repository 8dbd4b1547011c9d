// A reference that draws random numbers may have passed by luck. So a case costs nobody points until the reference has
// passed it many times more.

import { allFinished } from '../../base/all-finished.ts';
import { IF_IT_VARIES } from '../../judge/explain.ts';
import { replayCases } from '../../replay/replay-spec.ts';
import type { Outcomes } from '../../results/types.ts';
import { BUILTIN } from '../../spec/load.ts';
import type { Case } from '../../spec/types.ts';
import type { CachedWork } from '../cached-work.ts';
import type { ProvenReference } from './check.ts';
import { refuseFailures } from './failures.ts';
import { withReferenceCases } from './program.ts';

// Twenty passes leave a 1% chance of missing a reference that fails one run in five. Once the time is spent, the
// reference is run no more often than the class was, so in a class of twenty a busy machine makes no difference.
const ROUNDS = { least: 4, most: 20 };
const BUDGET_MS = 15_000;

/** Throws if the reference does not repeat itself in a case that one of these students failed. */
export async function proveRepeatable(
  { spec, program }: ProvenReference,
  students: readonly Outcomes[],
  cached: CachedWork,
): Promise<void> {
  if (!program || String(spec.program).startsWith(BUILTIN)) return;
  const failed = new Set(
    students.flatMap(({ cases }) =>
      cases.filter(({ verdict, ending }) => ending && verdict !== 'passed').map(({ name }) => name),
    ),
  );
  const cases = withReferenceCases(spec).cases.filter(({ name }) => failed.has(name));
  const least = Math.max(ROUNDS.least, students.length);
  const deadline = performance.now() + BUDGET_MS;
  const prove = async (testCase: Case) => {
    for (let round = 0; round < ROUNDS.most && (round < least || performance.now() < deadline); round += 2) {
      for (const result of await allFinished([0, 1].map(() => replayCases({ ...spec, cases: [testCase] }, program)))) {
        refuseFailures(result, 'students fail a case in which the reference does not repeat itself', [IF_IT_VARIES]);
      }
    }
  };
  await allFinished(cases.map((each) => cached.repeatable(each, () => prove(each))));
}
