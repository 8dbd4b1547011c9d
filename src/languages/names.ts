// What the names in a file stand for, as far as its imports and definitions show. Scopes are not told apart.

import type { Node } from 'web-tree-sitter';
import { groupBy } from '../base/group-by.ts';
import type { Import } from './grammar.ts';
import { enclosing, type Match, type SourceTree } from './tree.ts';

export interface Use {
  node: Node;
  /** Each name that it may have in full: `math.sqrt`, however that was imported. */
  names: string[];
  /** The program defines it itself. */
  isOwn: boolean;
}

export interface Definition extends Match {
  /** Without its class. */
  shortName: string;
  /** The class that it is a method of. */
  owner: string | undefined;
}

/**
 * Where a function is called or handed on, as in `map(eval, …)`, or a type is named. All with one of the wanted last
 * names are included. `program` has the other files too.
 */
export function usesOf(tree: SourceTree, wanted: readonly string[], program: readonly SourceTree[]): Use[] {
  const source = tree.root.text;
  // Looking at every name is slow, and needless where the text has none of these.
  if (!wanted.some((name) => source.includes(lastPartOf(name)))) {
    return [];
  }
  const { builtins = /^$/, opened = [], sharesNames } = tree.grammar;
  const imports = importsIn(tree);
  const aliases = new Map(imports.flatMap(({ aliases = [] }) => aliases));
  const namespaces = [...opened, ...imports.flatMap(({ opens = [] }) => opens)];
  const own = new Set((sharesNames ? program : [tree]).flatMap(ownNames));
  const named = [...tree.matches('call'), ...tree.matches('type'), ...handedOn(tree)];
  return named.map((match) => {
    const written = writtenName(match);
    const [first = '', ...rest] = written.split('.');
    const alias = aliases.get(first);
    const names = alias ? [[alias, ...rest].join('.')] : [written, ...namespaces.map((each) => `${each}.${written}`)];
    return { node: match.it, names: names.map((name) => name.replace(builtins, '')), isOwn: own.has(written) };
  });
}

export function importsIn(tree: SourceTree): (Import & { node: Node })[] {
  return tree.find('import').map((node) => ({ node, ...tree.grammar.readImport(node, tree) }));
}

export function functionsIn(tree: SourceTree, role: 'function' | 'prototype' = 'function'): Definition[] {
  const classes = new Map(tree.matches('class').map(({ it, name }) => [it.id, name?.text ?? '']));
  return tree.matches(role).map((match) => {
    const parts = dotted(nameOf(match.name ?? match.it, tree).text).split('.');
    const outer = enclosing(match.it, (node) => classes.has(node.id) || tree.has('function', node));
    return { ...match, shortName: parts.at(-1) ?? '', owner: parts.at(-2) ?? (outer && classes.get(outer.id)) };
  });
}

export function nameOf(node: Node, { grammar }: SourceTree): Node {
  return grammar.nameIn?.(node) ?? node;
}

export function writtenName({ it, object }: Match): string {
  const name = it.type === 'parenthesized_expression' ? it.text.replace(/^[(\s*]+|\)+$/g, '') : it.text;
  // Only the end of a long chain of calls can be a name.
  return dotted((object ? `${object.text}.${name}` : name).slice(-200));
}

/** One spelling for all languages: `std::max<int>` is `std.max`, and `node->next` is `node.next`. */
export function dotted(name: string): string {
  return name
    .replace(/[\s\\]/g, '')
    .replace(/::|->|\?\./g, '.')
    .replace(/<[^.]*>|<.*>/g, '')
    .replace(/^\./, '');
}

export function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** As they are written where they are used. */
function ownNames(tree: SourceTree): string[] {
  const functions = functionsIn(tree).flatMap(({ shortName, owner }) => {
    if (owner === undefined) {
      return shortName;
    }
    return [`this.${shortName}`, `${owner}.${shortName}`, ...(tree.grammar.hasOverloads ? [shortName] : [])];
  });
  const classes = tree.grammar.sharesNames ? tree.matches('class') : [];
  return [...functions, ...classes.flatMap(({ name }) => name?.text ?? [])];
}

/** Students call their own variables `sum` and `list`, so a name counts here only if nothing can have set it. */
function handedOn(tree: SourceTree): Match[] {
  const { readers } = tree.grammar;
  if (!readers) {
    return [];
  }
  const isHanded = (node: Node) => tree.has('handed', node);
  const isOnlyRead = (node: Node) => isHanded(node) || readers.test(node.parent?.type ?? '');
  return [...groupBy(tree.root.descendantsOfType('identifier'), ({ text }) => text).values()]
    .filter((nodes) => nodes.some(isHanded) && nodes.every(isOnlyRead))
    .flatMap((nodes) => nodes.filter(isHanded).map((it) => ({ it })));
}
