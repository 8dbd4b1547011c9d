// What the names in a Python file stand for, as far as its imports and definitions show. Scopes are not told apart.

import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../base/group-by.ts';
import type { PythonTree } from './tree.ts';

export interface Use {
  node: Node;
  /** In full: `math.sqrt`, however that was imported. */
  name: string;
}

/** Where a function is called or handed on, as in `map(eval, …)`. All with one of these last names are included. */
export function usesOf(tree: PythonTree, wanted: readonly string[]): Use[] {
  const source = tree.module.text;
  // Looking at every name is slow, and needless where the text has none of these.
  if (!wanted.some((name) => source.includes(name.slice(name.lastIndexOf('.') + 1)))) {
    return [];
  }
  const aliases = aliasesIn(tree);
  const inFull = (node: Node): Use => {
    const [first = '', ...rest] = node.text.replace(/[\s\\]/g, '').split('.');
    const starred = wanted.find(
      (name) => aliases.has(`${name.slice(0, -first.length)}*`) && name.endsWith(`.${first}`),
    );
    const name = [aliases.get(first) ?? starred ?? first, ...rest].join('.');
    return { node, name: name.replace(/^(?:builtins|__builtins__)\./, '') };
  };
  const ownFunctions = tree
    .find('function_definition')
    .filter((node) => !isMethod(node))
    .map((node) => node.childForFieldName('name')?.text);
  const called = tree
    .find('call')
    .flatMap((call) => withoutBrackets(call.childForFieldName('function')) ?? [])
    .filter(({ text }) => !ownFunctions.includes(text));
  // Students call their own variables `sum` and `list`, so a name counts here only if nothing can have set it.
  const handedOn = [...groupBy(tree.module.descendantsOfType('identifier'), ({ text }) => text).values()]
    .filter((nodes) => nodes.some(isHandedOn) && nodes.every(isOnlyRead))
    .flatMap((nodes) => nodes.filter(isHandedOn));
  return [...called, ...handedOn].map(inFull);
}

/** Each import, with the modules that it may bring in: `from a import b` may bring in a.b as well as a. */
export function importsIn(tree: PythonTree): { node: Node; modules: string[] }[] {
  const written = tree.find('import_statement', 'import_from_statement').map((node) => {
    const from = node.childForFieldName('module_name')?.text;
    const names = bindingsOf(node).map(({ name }) => name);
    return { node, modules: from === undefined ? names : [from, ...names] };
  });
  const importers = ['__import__', 'importlib.import_module'];
  const called = usesOf(tree, importers)
    .filter(({ name }) => importers.includes(name))
    .flatMap(({ node }) => {
      const argument = node.nextNamedSibling?.firstNamedChild;
      return argument?.type === 'string' ? { node, modules: [argument.namedChild(1)?.text ?? ''] } : [];
    });
  return [...written, ...called];
}

/** A name in this file → the full name that it was imported from. `from a import *` is under `a.*`. */
function aliasesIn({ find }: PythonTree): Map<string, string> {
  const bindings = find('import_statement', 'import_from_statement').flatMap(bindingsOf);
  return new Map(bindings.map(({ alias, name }) => [alias, name]));
}

function bindingsOf(statement: Node): { alias: string; name: string }[] {
  const from = statement.childForFieldName('module_name')?.text;
  if (statement.lastNamedChild?.type === 'wildcard_import') {
    return [{ alias: `${from}.*`, name: `${from}.*` }];
  }
  return statement.childrenForFieldName('name').map((node) => {
    const { text } = node.childForFieldName('name') ?? node;
    return {
      alias: node.childForFieldName('alias')?.text ?? text,
      name: from === undefined ? text : `${from}.${text}`,
    };
  });
}

function isMethod({ parent }: Node): boolean {
  const block = parent?.type === 'decorated_definition' ? parent.parent : parent;
  return block?.parent?.type === 'class_definition';
}

function withoutBrackets(node: Node | null): Node | null {
  return node?.type === 'parenthesized_expression' ? withoutBrackets(node.firstNamedChild) : node;
}

/** As an argument, or as the value of an assignment. To ask whether something is a list makes no list. */
function isHandedOn(node: Node): boolean {
  const { parent } = node;
  if (parent?.type === 'argument_list') {
    return !/^is(?:instance|subclass)$/.test(parent.previousNamedSibling?.text ?? '');
  }
  return /^(?:assignment|keyword_argument)$/.test(parent?.type ?? '') && node.previousSibling?.type === '=';
}

function isOnlyRead(node: Node): boolean {
  return (
    isHandedOn(node) ||
    /^(?:call|argument_list|attribute|type|dotted_name|aliased_import)$/.test(node.parent?.type ?? '')
  );
}
