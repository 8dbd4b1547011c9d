// Which pairs stand out from their class, and the clusters that they form. Pure.
import { groupBy } from '../base/group-by.ts';
import { NEARLY_SAME, type RankedPair } from './rank.ts';

// However unlike the class is, less than this does not stand out.
const LOWEST_BAR = 0.5;

/** `closest` has each student's similarity to the one most like them. The bar is 1.5 interquartile ranges above their median. */
export function barFor(closest: readonly number[]): { typical: number; bar: number } {
  const typical = quantile(closest, 0.5);
  // The upper half holds the copies, if there are many, so the spread is taken from the lower.
  const spread = 2 * (typical - quantile(closest, 0.25));
  return { typical, bar: Math.min(NEARLY_SAME, Math.max(LOWEST_BAR, typical + 1.5 * spread)) };
}

export function quantile(numbers: readonly number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(share * (numbers.length - 1))] ?? 0;
}

/** `pairs` are most alike first, and so are the clusters. Each has only the closest pairs that join its members. */
export function clustersOf(pairs: readonly RankedPair[]): RankedPair[][] {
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
