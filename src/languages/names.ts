// The functions and imports that a file has, and how its names are spelt.

import type { Node } from 'web-tree-sitter';
import type { Import } from './grammar.ts';
import { enclosing, type Match, type SourceTree } from './tree.ts';

export interface Definition extends Match {
  /** Without its class. */
  shortName: string;
  /** The class that it is a method of. */
  owner: string | undefined;
}

export function importsIn(tree: SourceTree): (Import & { node: Node })[] {
  return tree.find('import').map((node) => ({ node, ...tree.grammar.readImport(node, tree) }));
}

export function functionsIn(tree: SourceTree, role: 'function' | 'prototype' = 'function'): Definition[] {
  const classes = new Map(tree.matches('class').map(({ it, name }) => [it.id, name?.text ?? '']));
  return tree.matches(role).map((match) => {
    const written = dotted(nameOf(match.name ?? match.it, tree).text);
    const parts = written.replace('.prototype.', '.').split('.');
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
