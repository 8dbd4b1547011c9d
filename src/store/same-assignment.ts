// An output folder is one assignment's. Its spec may be edited, renamed or moved, and students may hand in again. No
// score rests on what is decided here, since each decision knows what it was about. It only keeps one assignment from
// taking the place of another.

import { GONE } from '../results/decisions/entries.ts';
import type { ClassOutcomes, PartIdentity, SpecRecord } from '../results/types.ts';

type Graded = Pick<ClassOutcomes, 'spec' | 'parts'>;

/** `parts` are the new spec's, with the versions of those that are unchanged. `renames` has each earlier name. */
export function matchParts(
  earlier: Graded | undefined,
  now: Graded,
): { parts: PartIdentity[]; renames: Map<string, string> } {
  const worthOf = ({ spec: { rubric } }: Graded, { name }: PartIdentity) =>
    [...rubric.cases, ...rubric.checks].find((each) => each.name === name)?.points;
  const isUnchanged = (old: PartIdentity, part: PartIdentity) =>
    earlier?.spec.hash === now.spec.hash ? old.name === part.name : old.content === part.content;
  const rules: ((old: PartIdentity, part: PartIdentity) => boolean)[] = [
    (old, part) => isUnchanged(old, part) && old.name === part.name,
    // Checks that are marked by hand have nothing but their points to be told apart by.
    (old, part) =>
      isUnchanged(old, part) && !now.spec.rubric.checks.some(({ name, manual }) => manual && name === part.name),
    (old, part) => isUnchanged(old, part) && worthOf(earlier ?? now, old) === worthOf(now, part),
    (old, part) => old.name === part.name,
  ];
  const matches = new Map<PartIdentity, PartIdentity>();
  const left = new Set(earlier?.parts);
  for (const fits of rules) {
    const free = now.parts.filter((part) => !matches.has(part));
    for (const old of [...left]) {
      const [part, rival] = free.filter((each) => fits(old, each));
      if (!part || rival || matches.has(part) || [...left].some((other) => other !== old && fits(other, part)))
        continue;
      matches.set(part, old);
      left.delete(old);
    }
  }
  const parts = now.parts.map((part) => {
    const old = matches.get(part);
    return old && isUnchanged(old, part) ? { ...part, version: old.version } : part;
  });
  const renames = [
    ...[...matches].map(([part, old]) => [old.name, part.name] as const),
    ...[...left].map(({ name }) => [name, GONE + name] as const),
  ];
  return { parts, renames: new Map(renames) };
}

/** How much of something is as it was. */
type Share = 'all' | 'some' | 'none';

export function shareOf(same: readonly boolean[]): Share {
  if (same.length === 0) return 'some';
  if (same.every(Boolean)) return 'all';
  return same.some(Boolean) ? 'some' : 'none';
}

/** Of the earlier cases, those that are still there unchanged. One key, such as `compare`, changes every case at once. */
export function casesKept(earlier: Graded, now: Graded): Share {
  const versions = new Set(matchParts(earlier, now).parts.map(({ version }) => version));
  const share = shareOf(earlier.parts.slice(0, earlier.spec.cases.length).map(({ version }) => versions.has(version)));
  return share === 'none' && sharesDialogue(earlier.spec, now.spec) ? 'some' : share;
}

/** Some case still gives the same input and expects the same text, however that is now compared. */
function sharesDialogue(earlier: SpecRecord, now: SpecRecord): boolean {
  const dialoguesOf = ({ cases }: SpecRecord) =>
    cases.flatMap(({ input, expected }) => (expected ? JSON.stringify([input, expected]) : []));
  const known = new Set(dialoguesOf(earlier));
  return dialoguesOf(now).some((each) => known.has(each));
}

interface Kinship {
  cases: Share;
  /** Of the students who were graded before, those who hand in the same. */
  work: Share;
  hasOtherName: boolean;
  /** The earlier spec is still there, in another file. */
  hasOtherFile: boolean;
}

/** The cases or the work must be all as they were, or both in part. Another name or file takes more than that. */
export function isSameAssignment({ cases, work, hasOtherName, hasOtherFile }: Kinship): boolean {
  const weights = { all: 2, some: 1, none: 0 };
  return weights[cases] + weights[work] >= 2 + Math.max(Number(hasOtherName), 2 * Number(hasOtherFile));
}
