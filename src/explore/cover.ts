const EXACT_UP_TO = 16;

/** The indexes of the fewest sets that together hold every member of any. With many sets, a greedy choice stands in. */
export function smallestCover(sets: readonly ReadonlySet<unknown>[]): number[] {
  const all = [...new Set(sets.flatMap((set) => [...set]))];
  const uncovered = (chosen: number[]) => all.filter((member) => !chosen.some((index) => sets[index]?.has(member)));
  let best: number[] = [];
  for (let left = all; left.length > 0; left = uncovered(best)) {
    const gains = sets.map((set) => left.filter((member) => set.has(member)).length);
    best.push(gains.indexOf(Math.max(...gains)));
  }
  // Whichever member is still uncovered, one of the sets that hold it must be chosen.
  const improve = (chosen: number[]): void => {
    const left = uncovered(chosen);
    if (left.length === 0) best = chosen;
    for (const [index, set] of sets.entries()) {
      if (left.length > 0 && chosen.length + 1 < best.length && set.has(left[0])) improve([...chosen, index]);
    }
  };
  if (sets.length <= EXACT_UP_TO) improve([]);
  return best.toSorted((a, b) => a - b);
}
