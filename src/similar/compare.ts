// A class's sources → which are alike. It is evidence for a teacher to read, and no score depends on it.

import { groupBy } from '../base/group-by.ts';
import { once } from '../base/once.ts';
import type { SimilarCluster, Similarity, SimilarPair, Source } from '../results/types.ts';
import { matchingParts, type Side } from './matches.ts';
import { type Entry, NEARLY_SAME, type RankedPair, rank } from './rank.ts';
import type { Reader } from './reader.ts';

export interface Work extends Pick<Entry, 'team' | 'isEarlier'> {
  id: string;
  name: string;
  sources: Source[];
}

// With fewer fingerprints of their own, honest programs often come out the same.
const FEWEST_TO_TELL = 60;
const MOST_SHOWN = 50;
// However unlike the class is, less than this does not stand out.
const LOWEST_BAR = 0.5;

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

  const { pairs, closest, sizes, common } = rank(works);
  const current = works.flatMap(({ isEarlier }, index) => (isEarlier ? [] : index));
  const ownSizes = current.map((index) => sizes[index] ?? 0);
  const tooShort = quantile(ownSizes, 0.5) < FEWEST_TO_TELL;
  const { typical, bar: usualBar } = barFor(current.map((index) => closest[index] ?? 0));
  const bar = tooShort ? NEARLY_SAME : usualBar;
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
  const isTelling = (index: number) => (sizes[index] ?? 0) >= FEWEST_TO_TELL / 2;
  const standing = pairs.filter(
    ({ first, second, similarity }) => similarity >= bar && isTelling(first) && isTelling(second),
  );
  const grouped = clustersOf(standing);
  // Each cluster's closest pair is shown before any cluster's second.
  const inTurn = grouped.flatMap((links) => [...links.entries()]).sort(([a], [b]) => a - b);
  const shown = new Set(inTurn.slice(0, MOST_SHOWN).map(([, link]) => link));
  const clusters: SimilarCluster[] = [];
  for (const links of grouped) {
    const members = new Set(links.flatMap(({ first, second }) => [first, second]));
    const cluster: SimilarCluster = { students: [...members].map((index) => workAt(index).id), pairs: [] };
    for (const link of links) {
      const parts = shown.has(link)
        ? matchingParts([await sideOf(link.first), await sideOf(link.second)], reader.given, common)
        : undefined;
      cluster.pairs.push({ ...record(link), parts });
    }
    clusters.push(cluster);
  }

  const involved = new Set([...shown].flatMap(({ first, second }) => [workAt(first), workAt(second)]));
  const similarity = {
    compared: current.length,
    notCompared,
    tooShort,
    typical: rounded(typical),
    standsOutFrom: rounded(bar),
    clusters,
    earlier: [...involved].filter(({ isEarlier }) => isEarlier).map(({ id, name, sources }) => ({ id, name, sources })),
  };
  return { similarity, pairs: pairs.map(record) };
}

/** `closest` has each student's similarity to the one most like them. The bar is 1.5 interquartile ranges above their median. */
function barFor(closest: readonly number[]): { typical: number; bar: number } {
  const typical = quantile(closest, 0.5);
  // The upper half holds the copies, if there are many, so the spread is taken from the lower.
  const spread = 2 * (typical - quantile(closest, 0.25));
  return { typical, bar: Math.min(NEARLY_SAME, Math.max(LOWEST_BAR, typical + 1.5 * spread)) };
}

function quantile(numbers: readonly number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))] ?? 0;
}

/** `pairs` are most alike first, and so are the clusters. Each has only the closest pairs that join its members. */
function clustersOf(pairs: readonly RankedPair[]): RankedPair[][] {
  const leaders = new Map<number, number>();
  const leaderOf = (member: number) => {
    let leader = member;
    while (leaders.has(leader)) {
      leader = leaders.get(leader) as number;
    }
    return leader;
  };
  const links = pairs.filter(({ first, second }) => {
    const [kept, merged] = [leaderOf(first), leaderOf(second)];
    return kept !== merged && leaders.set(merged, kept);
  });
  return [...groupBy(links, ({ first }) => leaderOf(first)).values()];
}

function rounded(share: number): number {
  return Math.min(1, Math.round(share * 10_000) / 10_000);
}
