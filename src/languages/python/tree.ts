import type { Node } from 'web-tree-sitter';

export interface PythonTree {
  module: Node;
  /** The nodes of these types, in the order of the source. */
  find(...types: NodeType[]): Node[];
}

// Walking the tree is most of a rule's cost, so one walk gathers all that any rule looks at.
const NODE_TYPES = [
  ';',
  'block',
  'comment',
  'assignment',
  'parameters',
  'integer',
  'float',
  'call',
  'lambda',
  'function_definition',
  'class_definition',
  'list',
  'dictionary',
  'set',
  'tuple',
  'expression_list',
  'expression_statement',
  'pattern_list',
  'list_splat_pattern',
  'subscript',
  'list_comprehension',
  'dictionary_comprehension',
  'set_comprehension',
  'generator_expression',
  'for_statement',
  'for_in_clause',
  'while_statement',
  'break_statement',
  'try_statement',
  'global_statement',
  'import_statement',
  'import_from_statement',
] as const;
export type NodeType = (typeof NODE_TYPES)[number];

export function indexed(module: Node): PythonTree {
  const nodes = module.descendantsOfType([...NODE_TYPES]).map((node) => ({ node, type: node.type }));
  return {
    module,
    find: (...types) => nodes.filter(({ type }) => types.some((each) => each === type)).map(({ node }) => node),
  };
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
