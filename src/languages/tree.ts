import type { Node } from 'web-tree-sitter';
import type { Construct } from './constructs.ts';
import type { Grammar, Role } from './grammar.ts';

/** A parsed file, seen through its language's queries. */
export interface SourceTree {
  root: Node;
  grammar: Grammar;
  /** In the order of the source. */
  find(role: Role | `construct.${Construct}`): Node[];
  /** The same nodes, with what else the query captures. */
  matches(role: Role): Match[];
  has(role: Role, node: Node): boolean;
  match(role: Role, node: Node): Match | undefined;
  /** The matches of a teacher's query. Undefined if it is not one for this language. */
  search(query: string): { node: Node; message: string | undefined }[] | undefined;
}

/** One of a program's files, by its path. */
export interface NamedTree extends SourceTree {
  name: string;
}

type Capture = 'name' | 'whole' | 'doc' | 'object' | 'arguments' | 'value' | 'type' | 'member';
export type Match = { it: Node } & Partial<Record<Capture, Node>>;

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

/** A directive of C takes in the newline that ends it. */
export function lastLineOf(node: Node): number {
  const { row, column } = node.endPosition;
  return column === 0 ? Math.max(row, lineOf(node)) : row + 1;
}

export function isComment(node: Node): boolean {
  return node.type.endsWith('comment');
}

/** Without the comments among them. */
export function childrenOf(node: Node): Node[] {
  return node.namedChildren.filter((child) => !isComment(child));
}

/** The nearest node round this one that passes the test. */
export function enclosing(node: Node, test: (outer: Node) => boolean): Node | undefined {
  // To find a parent, tree-sitter walks down from the root, so going up would take quadratic time.
  const ancestors: Node[] = [];
  for (
    let outer: Node | null = node.tree.rootNode;
    outer && outer.id !== node.id;
    outer = outer.childWithDescendant(node)
  ) {
    ancestors.push(outer);
  }
  return ancestors.findLast(test);
}

export function holds(outer: Node, inner: Node): boolean {
  return outer.tree === inner.tree && outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

export function isConstantName(name: string): boolean {
  return name === name.toUpperCase() && name !== name.toLowerCase();
}
