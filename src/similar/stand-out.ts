// Which pairs are more alike than chance makes them. Pure.
//
// One bar for the class would have to clear its most ordinary programs, which resemble many. So each pair is held against
// its two programs' own other neighbours. The constants were chosen on half of the sets in docs/figures.md.
import { NEARLY_SAME, NEIGHBOURS, type RankedPair } from './rank.ts';

// A program's background is its mean similarity to its closest others: this share of the class, and at least two.
const NEIGHBOUR_SHARE = 0.1;
const FEWEST_NEIGHBOURS = 2;
// It is at most so far above the typical closest match, or the members of a ring would hide each other.
const MOST_ABOVE_TYPICAL = 0.1;
// The background where a class is too small to show one.
const UNKNOWN_BACKGROUND = 0.4;
// With this much evidence or more, a pair must lead its background by so much.
const AMPLE_EVIDENCE = 100;
const LEAST_LEAD = 0.22;
// With less, chance does more, and the lead must grow: to twice as much with a sixth of the evidence.
const LEAD_GROWTH = 0.4;

/** `neighbours` are each entry's highest similarities, and `typical` is the class's typical closest match. */
export function standingOut(
  pairs: readonly RankedPair[],
  neighbours: readonly (readonly number[])[],
  typical: number,
): RankedPair[] {
  const count = Math.min(NEIGHBOURS - 1, Math.max(FEWEST_NEIGHBOURS, Math.round(NEIGHBOUR_SHARE * neighbours.length)));
  const backgroundOf = (entry: number, similarity: number) => {
    const highest = neighbours[entry] ?? [];
    const own = highest.indexOf(similarity);
    const others = highest.filter((_, place) => place !== own).slice(0, count);
    if (others.length < count) return UNKNOWN_BACKGROUND;
    return Math.min(others.reduce((sum, each) => sum + each) / count, typical + MOST_ABOVE_TYPICAL);
  };
  return pairs.filter(({ first, second, similarity, evidence }) => {
    const lead = similarity - (backgroundOf(first, similarity) + backgroundOf(second, similarity)) / 2;
    // In a class of copies, no lead is large.
    return similarity >= NEARLY_SAME || lead >= LEAST_LEAD * Math.max(1, AMPLE_EVIDENCE / evidence) ** LEAD_GROWTH;
  });
}
