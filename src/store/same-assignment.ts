// An output folder holds decisions about one assignment. Its spec may be edited, renamed or moved, and students may
// hand in again, so no one sign tells whether this is still that assignment.

import { resolve } from 'node:path';
import type { CaseRecord, Results, SpecRecord } from '../results/types.ts';

/** `work` is the hashes of what students have handed in now. It is asked for only where it decides. */
export async function isSameAssignment(
  earlier: Results,
  now: SpecRecord,
  work: () => Promise<string[]>,
): Promise<boolean> {
  const [before] = earlier.specs;
  if (!before) return true;
  const essence = ({ name, input, expected }: CaseRecord) => JSON.stringify([input, expected ?? name]);
  const sharesCases = before.hash === now.hash || sharesMost(before.cases.map(essence), now.cases.map(essence));
  const hasSameName = before.name === now.name;
  if (sharesCases && hasSameName) return true;
  if (!sharesCases && !(hasSameName && resolve(before.file) === resolve(now.file))) return false;
  return sharesMost(
    earlier.results.map(({ submission }) => submission?.hash ?? ''),
    await work(),
  );
}

function sharesMost(before: readonly string[], now: readonly string[]): boolean {
  const known = new Set(before);
  const shared = now.filter((each) => known.has(each)).length;
  return shared > 0 && 2 * shared >= Math.min(before.length, now.length);
}
