// The part of a program that a check with `within` looks at: a function, and the student's helpers that it calls.

import type { Node } from 'web-tree-sitter';
import { reachable } from '../base/reachable.ts';
import { dotted, lastPartOf, nameOf } from '../languages/names.ts';
import { outlineOf } from '../languages/outline.ts';
import { bindingsAt, outermostBindings } from '../languages/scopes.ts';
import { holds, type Match, type NamedTree } from '../languages/tree.ts';
import { callsIn } from './demands/calls.ts';
import type { Sighting } from './demands/sightings.ts';

export interface Reach {
  /** Those that count. One in a helper that only may be called is unsure. */
  narrow(sightings: Sighting[]): Sighting[];
}

export const EVERYWHERE: Reach = { narrow: (sightings) => sightings };

/** All overloads of that name. A name with no class means a function or, if there is none, the methods of any class. */
export function functionsNamed(written: string, program: readonly NamedTree[]): Match[] {
  const [name = '', owner] = dotted(written).replace(/\(\)$/, '').split('.').reverse();
  const namesakes = outlineOf(program).functions.filter(({ shortName }) => shortName === name);
  const exact = namesakes.filter((each) => each.owner === owner);
  if (exact.length > 0) return exact;
  // `util.sort` names the file.
  const files = program.filter((tree) => owner === undefined || `/${tree.name}`.includes(`/${owner}.`));
  const inFiles = namesakes.filter(({ it }) => files.some(({ root }) => root.tree === it.tree));
  if (inFiles.length > 0) return inFiles;
  // As in `solve = cached(helper)`.
  const bindings = files.flatMap((tree) => outermostBindings(tree, name));
  return bindings.flatMap(({ it, value }) => (value && it.parent ? { it: it.parent } : []));
}

/** Every function is a helper of `main`, so its helpers are not looked at. */
export function standsAlone(within: string): boolean {
  return /(?:^|\.)main$/.test(within);
}

export function reachOf(functions: readonly Match[], within: string, program: readonly NamedTree[]): Reach {
  const start = functions.map(({ it, whole = it }) => (it.parent?.type === 'decorated_definition' ? whole : it));
  const isAlone = standsAlone(within);
  const sure = isAlone ? start : spread(start, program, true);
  const possible = isAlone ? start : spread(sure, program, false);
  const counts = (node: Node, parts: Node[]) =>
    parts.some((part) => holds(part, node)) || isUsedIn(parts, node, outlineOf(program).treeOf(node));
  return {
    narrow: (sightings) =>
      sightings.flatMap(({ node, weight }): Sighting | [] => {
        if (counts(node, sure)) return { node, weight };
        return counts(node, possible) ? { node, weight: weight === 'arguable' ? weight : 'unsure' } : [];
      }),
  };
}

/** These, with the functions and macros that they lead to. */
function spread(start: readonly Node[], program: readonly NamedTree[], onlySure: boolean): Node[] {
  const calls = callsIn(program).filter(({ isSure }) => isSure || !onlySure);
  const macros = program.flatMap((tree) => tree.find('macro'));
  const ledToBy = (part: Node) => {
    const words = macros.length > 0 ? part.text.split(/\W+/) : [];
    return [
      ...calls.flatMap(({ node, to }) => (holds(part, node) ? to.it : [])),
      ...macros.filter((body) => words.includes(body.parent?.childForFieldName('name')?.text ?? ' ')),
    ];
  };
  return [...reachable(start, ledToBy)];
}

/** An import or a global variable stands outside every function, and counts for those that use its name. */
function isUsedIn(parts: readonly Node[], node: Node, tree: NamedTree): boolean {
  const isImport = tree.has('import', node);
  if (!isImport && !tree.find('construct.global').some(({ id }) => id === node.id)) return false;
  const { aliases = [], modules = [] } = isImport ? tree.grammar.readImport(node, tree) : {};
  const whole = isImport && node.parent?.type === 'variable_declarator' ? node.parent : node;
  const declared = [...tree.matches('binding'), ...tree.matches('field')].filter(({ it }) => holds(whole, it));
  const names = [
    ...aliases.map(([name]) => name),
    ...(aliases.length > 0 ? [] : modules.map(lastPartOf)),
    ...declared.map(({ it }) => nameOf(it, tree).text),
  ];
  const isOuter = (name: Node) =>
    bindingsAt(tree, name.text, name).every(({ it }) =>
      outermostBindings(tree, name.text).some((each) => each.it === it),
    );
  return parts
    .filter((part) => part.tree === node.tree)
    .flatMap((part) => part.descendantsOfType(['identifier', 'type_identifier']))
    .some((name) => names.includes(name.text) && isOuter(name));
}
