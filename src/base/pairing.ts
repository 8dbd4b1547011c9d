// Pairs expected items with actual ones in any order. One that fits several may take the one that another needs, so
// this is a bipartite matching, by augmenting paths.

export interface PairingRules<Expected, Actual> {
  /** It may fit others than those that read like it, as a pattern does. */
  isLoose(expected: Expected): boolean;
  /** Equal for items that read alike. For an actual one, `isLoose` says among which expected ones it is looked up. */
  keyOf(item: Expected | Actual, isLoose: boolean): string;
  /** Asked only of loose ones. */
  fits(expected: Expected, actual: Actual): boolean;
}

/** Expected items that read alike, and the actual ones that they have taken. */
interface Group<Expected, Actual> {
  items: [Expected, ...Expected[]];
  taken: Actual[];
  /** A search for room here has failed, as any later one would. */
  isClosed: boolean;
}

/** `item` would enter `group`. It leaves the group of `from`, whose own item then takes its place. */
interface Move<Expected, Actual> {
  item: Actual;
  group: Group<Expected, Actual>;
  from: Move<Expected, Actual> | undefined;
}

export class Pairing<Expected, Actual> {
  private readonly literal = new Map<string, Group<Expected, Actual>>();
  private readonly loose = new Map<string, Group<Expected, Actual>>();
  private room: number;

  constructor(
    expected: readonly Expected[],
    private readonly rules: PairingRules<Expected, Actual>,
  ) {
    for (const item of expected) {
      const isLoose = rules.isLoose(item);
      const [groups, key] = [isLoose ? this.loose : this.literal, rules.keyOf(item, isLoose)];
      const group = groups.get(key);
      if (group) group.items.push(item);
      else groups.set(key, { items: [item], taken: [], isClosed: false });
    }
    this.room = expected.length;
  }

  /** Finds the item a place, moving others if need be. Says whether there was one. None that has a place loses it. */
  place(item: Actual): boolean {
    if (this.room === 0) return false;
    const reached = new Set<Group<Expected, Actual>>();
    const isWorthEntering = (each: Group<Expected, Actual>) => !hasRoom(each) && !each.isClosed && !reached.has(each);
    const queue: Omit<Move<Expected, Actual>, 'group'>[] = [{ item, from: undefined }];
    for (const waiting of queue) {
      const free = this.groupsFor(waiting.item, hasRoom).next().value;
      if (free) {
        this.apply({ ...waiting, group: free });
        return true;
      }
      for (const group of this.groupsFor(waiting.item, isWorthEntering)) {
        reached.add(group);
        const from = { ...waiting, group };
        for (const taken of group.taken) queue.push({ item: taken, from });
      }
    }
    for (const group of reached) group.isClosed = true;
    return false;
  }

  pairs(): Map<Expected, Actual> {
    const groups = [...this.literal.values(), ...this.loose.values()];
    return new Map(
      groups.flatMap(({ items, taken }) => taken.map((actual, index) => [items[index] as Expected, actual])),
    );
  }

  private *groupsFor(
    item: Actual,
    isWanted: (group: Group<Expected, Actual>) => boolean,
  ): Generator<Group<Expected, Actual>, undefined> {
    const { keyOf, fits } = this.rules;
    const literal = this.literal.get(keyOf(item, false));
    if (literal && isWanted(literal)) yield literal;
    // Most are just as they are expected, which spares trying each of the others.
    const same = this.loose.get(keyOf(item, true));
    if (same && isWanted(same) && fits(same.items[0], item)) yield same;
    for (const group of this.loose.values()) if (isWanted(group) && fits(group.items[0], item)) yield group;
  }

  private apply(last: Move<Expected, Actual>): void {
    this.room--;
    last.group.taken.push(last.item);
    for (let move = last; move.from; move = move.from) {
      const { taken } = move.from.group;
      taken[taken.indexOf(move.item)] = move.from.item;
    }
  }
}

function hasRoom({ items, taken }: Group<unknown, unknown>): boolean {
  return taken.length < items.length;
}
