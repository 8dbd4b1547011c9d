// Which declarations a name can mean at one place in a file.
import type { Node } from 'web-tree-sitter';
import { groupBy } from '../base/group-by.ts';
import { once } from '../base/once.ts';
import { functionsIn, nameOf } from './names.ts';
import { enclosing, type Match, type SourceTree } from './tree.ts';

/** One place that declares a name or gives it a value. The value of a function or a class is its own node. */
export interface Binding extends Match {
  name: Node;
}

/** Variables and parameters, or the fields of objects. */
export function declaredIn(tree: SourceTree, role: 'binding' | 'field'): Binding[] {
  return tree
    .matches(role)
    .map((match) => ({ ...match, name: nameOf(match.it, tree) }))
    .filter(({ name }) => !isFunction(name) && !isOfPrototype(name));
}

/** Those of the nearest scope that has any. `at` is where the name stands. */
export function bindingsAt(tree: SourceTree, name: string, at: Node): Binding[] {
  const byScope = tableOf(tree).get(name);
  if (!byScope) return [];
  const own = scopeOf(at, tree);
  for (let scope: Node | undefined = own; scope; scope = scope.id === tree.root.id ? undefined : scopeOf(scope, tree)) {
    const found = byScope.get(scope.id);
    // A method does not see the variables of its class.
    if (!found || (scope !== own && tree.has('class', scope))) continue;
    if (scope !== own || !tree.grammar.bindsInOrder || !comesFirst(at, found, scope, tree)) return found;
  }
  return [];
}

export function outermostBindings(tree: SourceTree, name: string): Binding[] {
  return tableOf(tree).get(name)?.get(tree.root.id) ?? [];
}

const tableOf = once((tree: SourceTree) => {
  // Where files share their names, functions and classes are looked for in the whole program.
  const defined = tree.grammar.sharesNames
    ? []
    : [...functionsIn(tree).filter(({ owner }) => owner === undefined), ...tree.matches('class')];
  const definitions = defined.flatMap(({ it, name }) => (name ? { it, name, value: it } : []));
  const shared = new Set(tree.find('shared').map((node) => `${scopeOf(node, tree).id} ${node.text}`));
  const placed = [...declaredIn(tree, 'binding'), ...definitions].map((binding) => {
    const scope = scopeOf(binding.it, tree);
    return { binding, scope: shared.has(`${scope.id} ${binding.name.text}`) ? tree.root.id : scope.id };
  });
  const byScope = (all: typeof placed) =>
    new Map([...groupBy(all, ({ scope }) => scope)].map(([id, some]) => [id, some.map(({ binding }) => binding)]));
  return new Map([...groupBy(placed, ({ binding }) => binding.name.text)].map(([name, all]) => [name, byScope(all)]));
});

/** In a block, C++'s `vector<int> row(size);` is parsed as a prototype with a nameless parameter. */
function isFunction({ parent }: Node): boolean {
  if (parent?.type !== 'function_declarator') return false;
  const parameters = parent.childForFieldName('parameters')?.namedChildren ?? [];
  const areValues =
    parameters.length > 0 && parameters.every((each) => each.lastNamedChild?.type === 'type_identifier');
  return !areValues || parent.parent?.parent?.type !== 'compound_statement';
}

function isOfPrototype(name: Node): boolean {
  return (
    enclosing(name, ({ type }) => type === 'parameter_list') !== undefined &&
    !enclosing(name, ({ type }) => /^(?:function_definition|lambda_expression)$/.test(type))
  );
}

function scopeOf(node: Node, tree: SourceTree): Node {
  return enclosing(node, (outer) => tree.has('scope', outer)) ?? tree.root;
}

/** In `sum = sum(scores)`, what is called is still the built-in. In a loop, a value may come from the round before. */
function comesFirst(at: Node, bindings: readonly Binding[], scope: Node, tree: SourceTree): boolean {
  const isEarlier = ({ it, value = it }: Binding) => Math.max(it.endIndex, value.endIndex) <= at.startIndex;
  if (bindings.some(isEarlier)) return false;
  return tree.has('call', at) || (!scope.parent && !enclosing(at, ({ type }) => /^(?:for|while)_/.test(type)));
}
