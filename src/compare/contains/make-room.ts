// Values of several tokens, in any order, each need a run of the output that overlaps no other's. That is no bipartite
// matching, so a value with no place takes one, and those that it displaces look for others, with backtracking.

import { once } from '../../base/once.ts';
import { TooCostly } from '../match.ts';
import type { Finder, Span } from './printed.ts';

/** The index of a value → its place. */
type Places = Map<number, Span>;

const MAX_STEPS = 20_000_000;

/** `first`, and each other value for which there is room if those that have a place move. None loses its place. */
export function withRoomMade(values: readonly { key: string; find: Finder }[], first: Places): Places {
  const finders = values.map(({ find }) => once(find));
  let steps = 0;

  /** `moved` have taken their places in this search, and keep them. */
  const search = (places: Places, [value, ...waiting]: number[], moved: number[]): Places | undefined => {
    if (value === undefined) return places;
    const find = finders[value];
    for (let place = find?.(0); place; place = find?.(place.from + 1)) {
      const { from, to } = place;
      steps += places.size + 1;
      if (steps > MAX_STEPS) throw new TooCostly('The values of "contains" overlap in too many ways.');
      const inTheWay = [...places].filter(([, span]) => span.from < to && from < span.to);
      const isTwin = ([other, span]: [number, Span]) =>
        span.from <= from && values[other]?.key === values[value]?.key && span.to === to;
      if (inTheWay.some((each) => isTwin(each) || moved.includes(each[0]))) continue;
      const displaced = inTheWay.map(([other]) => other);
      const next = new Map(places).set(value, place);
      for (const other of displaced) next.delete(other);
      const found = search(next, [...displaced, ...waiting], [...moved, value]);
      if (found) return found;
    }
    return undefined;
  };

  let places = first;
  for (const value of values.keys()) {
    if (!places.has(value)) places = search(places, [value], []) ?? places;
  }
  return places;
}
