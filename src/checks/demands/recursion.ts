// Recursion, from the graph of which function calls which.

import { groupBy } from '../../base/group-by.ts';
import { once } from '../../base/once.ts';
import { reachable } from '../../base/reachable.ts';
import type { Definition } from '../../languages/names.ts';
import { outlineOf } from '../../languages/outline.ts';
import type { NamedTree } from '../../languages/tree.ts';
import { type Call, callsIn } from './calls.ts';
import type { Sighting } from './sightings.ts';

/** The calls that can lead back to the function that makes them. */
export const recursiveCalls = once((program: readonly NamedTree[]): Sighting[] => {
  const functionAround = once((node: Call['node']) => outlineOf(program).functionAround(node));
  const calls = callsIn(program).flatMap((call): Step | [] => {
    const from = functionAround(call.node);
    // To hand a function on is not yet to call it, and a constructor need not make its own kind for ever.
    return from && !call.isMaking ? { ...call, from, isSure: call.isSure && !call.isHanded } : [];
  });
  const certain = new Set(inCycles(calls.filter(({ isSure }) => isSure)).map(({ node }) => node));
  const nodes = new Set(inCycles(calls).map(({ node }) => node));
  return [...nodes].map((node) => ({ node, weight: certain.has(node) ? 'certain' : 'unsure' }));
});

type Step = Call & { from: Definition };

function inCycles(calls: readonly Step[]): Step[] {
  const callers = new Map(
    [...groupBy(calls, ({ to }) => to)].map(([to, all]) => [to, new Set(all.map(({ from }) => from))]),
  );
  return [...groupBy(calls, ({ from }) => from)].flatMap(([from, made]) => {
    const leadBack = reachable([from], (each) => callers.get(each) ?? []);
    return made.filter(({ to }) => leadBack.has(to));
  });
}
