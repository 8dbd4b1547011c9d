// Recursion, from the graph of which function calls which. Types are not known, so a call through an object other
// than the method's own, or one that several overloads could take, is only arguable.
import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../base/group-by.ts';
import { type Definition, functionsIn, lastPartOf, writtenName } from '../../languages/names.ts';
import { childrenOf, enclosing, type Match, type SourceTree } from '../../languages/tree.ts';
import type { CodeFile } from '../code-file.ts';
import type { Sighting } from './sightings.ts';

interface Call extends Sighting {
  from: Definition;
  to: Definition;
}

const OWN_OBJECT = /^(?:self|cls|this)$/;

/** The calls in this file that can lead back to the function that makes them. */
export function recursiveCalls(file: CodeFile): Sighting[] {
  const trees = file.grammar.sharesNames ? file.program : file.program.filter(({ root }) => root === file.root);
  const defined = trees.map((tree) => ({ tree, functions: functionsIn(tree) }));
  const byName = groupBy(
    defined.flatMap(({ functions }) => functions),
    ({ shortName }) => shortName,
  );
  const calls = defined.flatMap(({ tree, functions }) => callsAmong(tree, functions, byName));
  const certain = new Set(inCycles(calls.filter(({ isArguable }) => !isArguable)));
  return inCycles(calls)
    .filter(({ node }) => node.tree === file.root.tree)
    .map((call) => ({ node: call.node, isArguable: !certain.has(call) }));
}

function callsAmong(tree: SourceTree, functions: Definition[], byName: Map<string, Definition[]>): Call[] {
  const byNode = new Map(functions.map((each) => [each.it.id, each]));
  const variables = new Set(tree.matches('assignment').map(({ name }) => name?.text));
  const handed = tree.matches('handed').filter(({ it }) => !variables.has(it.text));
  return [...tree.matches('call'), ...handed].flatMap((call) => {
    const name = writtenName(call);
    const namesakes = byName.get(lastPartOf(name));
    const outer = namesakes && enclosing(call.it, ({ id }) => byNode.has(id));
    const from = outer && byNode.get(outer.id);
    if (!from) {
      return [];
    }
    const object = name.slice(0, Math.max(0, name.lastIndexOf('.')));
    const { targets, isSure } = resolve(object, from, namesakes, tree);
    const fitting = targets.length > 1 ? narrow(targets, call, tree) : targets;
    const isArguable = !isSure || fitting.length > 1 || tree.has('handed', call.it);
    return fitting.map((to) => ({ node: call.it, from, to, isArguable }));
  });
}

/** Those of one name that a call may mean, going by what stands before the name. */
function resolve(object: string, from: Definition, namesakes: Definition[], { grammar }: SourceTree) {
  const ownedBy = (owner: string | undefined) => namesakes.filter((each) => each.owner === owner);
  if (object === '') {
    const siblings = grammar.hasOverloads ? ownedBy(from.owner) : [];
    return { targets: siblings.length > 0 ? siblings : ownedBy(undefined), isSure: true };
  }
  if (OWN_OBJECT.test(object)) {
    return { targets: ownedBy(from.owner), isSure: true };
  }
  // `super.draw()` and `Math.max()` are another class's.
  if (/^(?:super\b|std$|[A-Z])/.test(object) || ownedBy(object).length > 0) {
    return { targets: ownedBy(object), isSure: true };
  }
  return { targets: from.owner === undefined ? [] : ownedBy(from.owner), isSure: false };
}

/** Overloads differ in their parameters. Where there are none, a function inside another hides those outside. */
function narrow(targets: Definition[], call: Match, { grammar }: SourceTree): Definition[] {
  const isInReach = ({ it, whole = it }: Definition) => whole.parent && holds(whole.parent, call.it);
  const count = call.arguments && childrenOf(call.arguments).length;
  const takesThem = ({ it }: Definition) => {
    const [parameters] = it.descendantsOfType(['formal_parameters', 'parameter_list']);
    return parameters && childrenOf(parameters).length === count;
  };
  const fitting = grammar.hasOverloads ? targets.filter(takesThem) : targets.filter(isInReach).slice(-1);
  return fitting.length > 0 ? fitting : targets;
}

function holds(outer: Node, inner: Node): boolean {
  return outer.tree === inner.tree && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

function inCycles(calls: readonly Call[]): Call[] {
  const callers = groupBy(calls, ({ to }) => to);
  return [...groupBy(calls, ({ from }) => from)].flatMap(([from, made]) => {
    const leadBack = new Set([from]);
    for (const each of leadBack) {
      for (const call of callers.get(each) ?? []) {
        leadBack.add(call.from);
      }
    }
    return made.filter(({ to }) => leadBack.has(to));
  });
}
