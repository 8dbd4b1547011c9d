// Which of the cases `nim test` is to run.

import picomatch from 'picomatch';
import { disjointSets } from '../base/disjoint-sets.ts';
import { isGlob } from '../base/disk/globs.ts';
import { portablePath } from '../base/disk/paths.ts';
import { groupBy } from '../base/group-by.ts';
import { quote } from '../base/text/visible.ts';
import { suggest } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { withAllNeeded } from '../results/needs.ts';
import { type Case, runsOf, type Spec } from '../spec/types.ts';

export interface Shard {
  /** Counted from 1. */
  number: number;
  of: number;
}

/** The specs with only the cases that these names or globs mean, and those that they need. Throws rather than leave nothing to run. */
export function selectCases(specs: Spec[], wanted: readonly string[] | undefined): Spec[] {
  const empty = specs.find(({ cases }) => cases.length === 0);
  if (empty && (!wanted || specs.every(({ cases }) => cases.length === 0))) {
    throw new UserError(`${empty.label} has no cases, so there is nothing to run. Add one with \`nim record\`.`);
  }
  // Among many pages, as docs/*.md gives, one with no examples is only skipped.
  if (specs[0] && specs.every(({ cases }) => cases.every((each) => runsOf(each).length === 0))) {
    throw new UserError(`${specs[0].label} has nothing to run. ${specs[0].cases[0]?.skip}`);
  }
  const names = namesMeant(specs, wanted);
  return narrowed(specs, ({ cases }) => {
    const chosen = withAllNeeded(names, cases);
    return cases.filter(({ name }) => chosen.has(name));
  });
}

/** A case's very name is never taken for a glob. With nothing wanted, all are meant. */
export function namesMeant(specs: readonly Spec[], wanted: readonly string[] = []): string[] {
  const known = specs.flatMap(({ cases }) => cases.map(({ name }) => name));
  if (wanted.length === 0) return known;
  return wanted.flatMap((each) => {
    if (known.includes(each)) return each;
    const matching = isGlob(each) ? known.filter(matcherOf(each)) : [];
    if (matching.length === 0) throw new UserError(`There is no case ${quote(each)}. ${suggest(each, known)}`);
    return matching;
  });
}

/**
 * Deals the cases out evenly, and keeps together those that `needs` joins, so that none is run in two shards.
 * The order in which specs were named does not count, since shells sort by their locale.
 */
export function inShard(specs: Spec[], { number, of }: Shard): Spec[] {
  const pathOf = ({ label }: Spec) => portablePath('.', label);
  const sizes = Array<number>(of).fill(0);
  const own = new Set<Case>();
  for (const group of specs.toSorted((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1)).flatMap(joinedByNeeds)) {
    const least = Math.min(...sizes);
    const index = sizes.indexOf(least);
    sizes[index] = least + group.length;
    if (index === number - 1) for (const each of group) own.add(each);
  }
  return narrowed(specs, ({ cases }) => cases.filter((each) => own.has(each)));
}

function joinedByNeeds({ cases }: Spec): Case[][] {
  const { leaderOf, join } = disjointSets<string>();
  for (const { name, needs = [] } of cases) for (const need of needs) join(name, need);
  return [...groupBy(cases, ({ name }) => leaderOf(name)).values()];
}

function narrowed(specs: Spec[], casesOf: (spec: Spec) => Case[]): Spec[] {
  return specs.map((spec) => ({ ...spec, cases: casesOf(spec) })).filter(({ cases }) => cases.length > 0);
}

/** A name is not a path, so only `*`, `?`, `[…]` and `{…}` mean anything, and a slash is like any other character. */
function matcherOf(glob: string): (name: string) => boolean {
  const plain = (text: string) =>
    `_${text}`.replace(/[/\\()|+@"]/g, (sign) => String.fromCharCode(0xe000 + sign.charCodeAt(0)));
  const isMatch = picomatch(plain(glob), { posix: true });
  return (name) => isMatch(plain(name));
}
