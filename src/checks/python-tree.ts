import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Node, Parser } from 'web-tree-sitter';
import { packageRoot } from '../base/package.ts';
import type { SourceFile } from './check.ts';

export interface PythonFile extends SourceFile {
  module: Node;
}

/** Loads WebAssembly, so it is worth doing once. The build puts both files in dist/. */
export async function loadPythonParser(): Promise<Parser> {
  const { Language, Parser } = await import('web-tree-sitter');
  const inDist = (name: string) => join(packageRoot(), 'dist', name);
  await Parser.init({ locateFile: () => inDist('web-tree-sitter.wasm') });
  return new Parser().setLanguage(await Language.load(readFileSync(inDist('tree-sitter-python.wasm'))));
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function lastLineOf(node: Node): number {
  return node.endPosition.row + 1;
}

/** A module's or block's statements, without its comments. */
export function statementsOf(node: Node): Node[] {
  return node.namedChildren.filter((child) => child.type !== 'comment');
}

/** A string that stands alone, which is a docstring or serves as a comment. */
export function isRemark(node: Node): boolean {
  return (
    node.type === 'comment' ||
    (node.type === 'expression_statement' && /string$/.test(node.firstNamedChild?.type ?? ''))
  );
}

export function isConstantName(name: string): boolean {
  return name === name.toUpperCase() && name !== name.toLowerCase();
}
