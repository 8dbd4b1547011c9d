// Apart from check.ts, which the library's types reach: its users do not have the parser's types.
import type { Node } from 'web-tree-sitter';
import type { NamedTree, SourceTree } from '../languages/tree.ts';
import type { SourceFile } from './check.ts';

/** What a rule on the parse tree works on. */
export interface CodeFile extends SourceFile, NamedTree {
  /** All the files that the check reads, with this one. */
  program: readonly NamedTree[];
  /** With `within`: whether a line is no part of that function. `isGiven` is true of those too. */
  isOutside?(line: number): boolean;
}

export function statementsIn({ find, has }: SourceTree): Node[] {
  return find('statement').filter((node) => !has('remark', node) && !node.isExtra);
}

/** Where the grammar first loses its way. */
export function firstError({ root }: SourceTree): Node | undefined {
  let error: Node | undefined;
  for (let node = root.hasError ? root : undefined; node; node = node.children.find(({ hasError }) => hasError)) {
    error = node;
  }
  return error;
}
