// Values of several tokens, in any order, each need a run of the output that overlaps no other's. That is no bipartite
// matching, so a value with no place takes one, and those that it displaces look for others, with backtracking.

import { once } from '../../base/once.ts';
import { TooCostly } from '../match.ts';

/** The index of a value → the token at which it starts. */
type Starts = Map<number, number>;

const MAX_STEPS = 20_000_000;

/** `first`, and each other value for which there is room if those that have a place move. None loses its place. */
export function withRoomMade(values: string[][], first: Starts, findPlaces: (tokens: string[]) => number[]): Starts {
  const keys = values.map((tokens) => tokens.join(' '));
  const placesOfKey = once((key: string) => findPlaces(values[keys.indexOf(key)] ?? []));
  const endOf = (value: number, start: number) => start + (values[value]?.length ?? 0);
  let steps = 0;

  /** `moved` have taken their places in this search, and keep them. */
  const search = (starts: Starts, [value, ...waiting]: number[], moved: number[]): Starts | undefined => {
    if (value === undefined) return starts;
    for (const at of placesOfKey(keys[value] ?? '')) {
      steps += starts.size + 1;
      if (steps > MAX_STEPS) throw new TooCostly('The values of "contains" overlap in too many ways.');
      const inTheWay = [...starts].filter(([other, start]) => start < endOf(value, at) && at < endOf(other, start));
      const isTwin = ([other, start]: [number, number]) => start === at && keys[other] === keys[value];
      if (inTheWay.some((each) => isTwin(each) || moved.includes(each[0]))) continue;
      const displaced = inTheWay.map(([other]) => other);
      const next = new Map(starts).set(value, at);
      for (const other of displaced) next.delete(other);
      const found = search(next, [...displaced, ...waiting], [...moved, value]);
      if (found) return found;
    }
    return undefined;
  };

  let starts = first;
  for (const value of values.keys()) {
    if (!starts.has(value)) starts = search(starts, [value], []) ?? starts;
  }
  return starts;
}
