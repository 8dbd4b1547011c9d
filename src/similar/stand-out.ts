// Which pairs are more alike than chance makes them. Pure.
//
// One bar for the class would have to clear its most ordinary programs, which resemble many. So each pair is held against
// its two programs' own other neighbours. The constants were chosen on half of the sets in docs/figures.md.
import { NEIGHBOURS, type RankedPair } from './rank.ts';

// A program's background is its similarity to the neighbour this far down the class, past any few who share its source.
const NEIGHBOUR_SHARE = 0.1;
const FEWEST_PASSED = 2;
// The background where a class is too small to show one.
const UNKNOWN_BACKGROUND = 0.4;
// With this much evidence or more, a pair must lead its background by so much.
const AMPLE_EVIDENCE = 100;
const LEAST_LEAD = 0.28;
// With less, chance does more, and the lead must grow: to twice as much with a sixth of the evidence.
const LEAD_GROWTH = 0.4;

/** `neighbours` are each entry's highest similarities, and `typical` is the class's typical closest match. */
export function standingOut(
  pairs: readonly RankedPair[],
  neighbours: readonly (readonly number[])[],
  typical: number,
): RankedPair[] {
  const passed = Math.min(NEIGHBOURS - 1, Math.max(FEWEST_PASSED, Math.round(NEIGHBOUR_SHARE * neighbours.length)));
  const backgroundOf = (entry: number) => {
    const own = neighbours[entry]?.[passed];
    // A large ring would be its own background.
    return own === undefined ? UNKNOWN_BACKGROUND : Math.min(own, typical);
  };
  return pairs.filter(({ first, second, similarity, evidence }) => {
    const lead = similarity - (backgroundOf(first) + backgroundOf(second)) / 2;
    return lead >= LEAST_LEAD * Math.max(1, AMPLE_EVIDENCE / evidence) ** LEAD_GROWTH;
  });
}
