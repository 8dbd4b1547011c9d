/** Every item begins in a set of its own. Two are in one set if they have the same leader. */
export function disjointSets<Item>() {
  const leaders = new Map<Item, Item>();
  const leaderOf = (member: Item): Item => {
    let leader = member;
    while (leaders.has(leader)) leader = leaders.get(leader) as Item;
    // The next search is one step.
    if (leader !== member) leaders.set(member, leader);
    return leader;
  };
  /** False if they were in one set already. */
  const join = (first: Item, second: Item): boolean => {
    const [kept, merged] = [leaderOf(first), leaderOf(second)];
    if (kept !== merged) leaders.set(merged, kept);
    return kept !== merged;
  };
  return { leaderOf, join };
}
