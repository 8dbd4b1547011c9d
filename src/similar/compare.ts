// A class's sources → which are alike. It is evidence for a teacher to read, and no score depends on it.

import { disjointSets } from '../base/disjoint-sets.ts';
import { groupBy } from '../base/group-by.ts';
import { once } from '../base/once.ts';
import type { SimilarCluster, Similarity, SimilarPair, Source } from '../results/types.ts';
import { matchingParts, type Side } from './matches.ts';
import { type Entry, type RankedPair, rank } from './rank.ts';
import type { Reader } from './reader.ts';
import { standingOut } from './stand-out.ts';

export interface Work extends Pick<Entry, 'team' | 'isEarlier'> {
  id: string;
  name: string;
  sources: Source[];
}

// With fewer fingerprints of their own, honest programs often come out the same.
const FEWEST_TO_TELL = 75;
const MOST_SHOWN = 50;
const CLOSEST_SHOWN = 5;

/** `pairs` are all that share anything, most alike first, as far as `MAX_PAIRS`. */
export async function compareWorks(
  all: readonly Work[],
  reader: Reader,
): Promise<{ similarity: Similarity; pairs: SimilarPair[] }> {
  const works: (Work & Entry)[] = [];
  const notCompared: string[] = [];
  for (const work of all) {
    const fingerprints = await reader.fingerprints(work.sources);
    if (fingerprints) {
      works.push({ ...work, fingerprints });
    } else {
      notCompared.push(work.id);
    }
  }

  const { pairs, closest, neighbours, sizes, common } = rank(works);
  const current = works.flatMap(({ isEarlier }, index) => (isEarlier ? [] : index));
  const medianOf = (numbers: ArrayLike<number>) => median(current.map((index) => numbers[index] ?? 0));
  const typical = medianOf(closest);
  const workAt = (index: number) => works[index] as Work;
  const record = ({ first, second, similarity }: RankedPair): SimilarPair => ({
    students: [workAt(first).id, workAt(second).id],
    similarity: rounded(similarity),
    aboveTypical: rounded(similarity - typical),
  });

  const sideOf = once(async (index: number): Promise<Side> => {
    const { sources } = workAt(index);
    return { sources, tokens: await reader.tokens(sources) };
  });
  const withParts = async (pair: RankedPair): Promise<SimilarPair> => ({
    ...record(pair),
    parts: matchingParts([await sideOf(pair.first), await sideOf(pair.second)], reader.given, common),
  });
  const standing = standingOut(pairs, neighbours, typical);
  // A cluster keeps only the closest pairs that join its members. The cluster with the closest pair comes first.
  const { leaderOf, join } = disjointSets<number>();
  const joining = standing.filter(({ first, second }) => join(first, second));
  const grouped = [...groupBy(joining, ({ first }) => leaderOf(first)).values()];
  // A cluster counts as one here, or its members would fill the list with their likeness to one other.
  const apart = pairs.filter(({ first, second }) => leaderOf(first) !== leaderOf(second));
  const between = groupBy(apart, ({ first, second }) => [first, second].map(leaderOf).sort().join());
  const next = [...between.values()].slice(0, CLOSEST_SHOWN).map(([pair]) => pair as RankedPair);
  // Each cluster's closest pair is shown before any cluster's second.
  const inTurn = grouped.flatMap((links) => [...links.entries()]).sort(([a], [b]) => a - b);
  const shown = new Set(inTurn.slice(0, MOST_SHOWN).map(([, link]) => link));
  const clusters: SimilarCluster[] = [];
  for (const links of grouped) {
    const members = new Set(links.flatMap(({ first, second }) => [first, second]));
    const students = [...members].map((index) => workAt(index).id);
    const listed = links.map((link) => (shown.has(link) ? withParts(link) : record(link)));
    clusters.push({ students, pairs: await Promise.all(listed) });
  }

  const involved = new Set([...shown, ...next].flatMap(({ first, second }) => [workAt(first), workAt(second)]));
  const similarity = {
    compared: current.length,
    notCompared,
    tooShort: medianOf(sizes) < FEWEST_TO_TELL,
    typical: rounded(typical),
    standsOutFrom: rounded(standing.at(-1)?.similarity ?? 1),
    clusters,
    closest: await Promise.all(next.map(withParts)),
    earlier: [...involved].filter(({ isEarlier }) => isEarlier).map(({ id, name, sources }) => ({ id, name, sources })),
  };
  return { similarity, pairs: pairs.map(record) };
}

function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) / 2)] ?? 0;
}

function rounded(share: number): number {
  return Math.min(1, Math.round(share * 10_000) / 10_000);
}
