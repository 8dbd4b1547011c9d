import type { Node } from 'web-tree-sitter';
import { importsIn, usesOf } from '../languages/python/names.ts';
import { lineOf, type NodeType } from '../languages/python/tree.ts';
import type { Check, Construct, RuleFinding } from './check.ts';
import type { PythonFile } from './python-file.ts';

interface Forms {
  noun: string;
  types: NodeType[];
  /** What makes one when it is called. */
  makers?: string[];
  /** The forms that a node's type alone does not show. */
  others?(file: PythonFile): Node[];
  /** Forms that a teacher may well allow, and so are only flagged. */
  arguable?(file: PythonFile): Node[];
}

const CONSTRUCTS: Record<Construct, Forms> = {
  list: { noun: 'a list', types: ['list', 'list_comprehension'], makers: ['list'], others: starredTargets },
  dict: {
    noun: 'a dictionary',
    types: ['dictionary', 'dictionary_comprehension'],
    makers: ['dict', 'dict.fromkeys', 'collections.defaultdict', 'collections.OrderedDict', 'collections.Counter'],
  },
  set: { noun: 'a set', types: ['set', 'set_comprehension'], makers: ['set', 'frozenset'] },
  tuple: {
    noun: 'a tuple',
    types: ['tuple'],
    makers: ['tuple', 'collections.namedtuple'],
    others: (file) => bareTuples(file).filter((node) => !isUnpackedAtOnce(node)),
    arguable: (file) => bareTuples(file).filter(isUnpackedAtOnce),
  },
  comprehension: {
    noun: 'a comprehension',
    types: ['list_comprehension', 'dictionary_comprehension', 'set_comprehension', 'generator_expression'],
  },
  class: { noun: 'a class', types: ['class_definition'], makers: ['dataclasses.make_dataclass'], others: typeCalls },
  lambda: { noun: 'a lambda', types: ['lambda'] },
  global: { noun: '"global"', types: ['global_statement'], makers: ['globals'] },
  for: { noun: 'a for loop', types: ['for_statement'], arguable: ({ find }) => find('for_in_clause') },
  while: { noun: 'a while loop', types: ['while_statement'] },
  break: { noun: '"break"', types: ['break_statement'] },
  try: { noun: '"try"', types: ['try_statement'] },
};

export function forbidden(file: PythonFile, { forbid, forbidImports, forbidCalls }: Check): RuleFinding[] {
  const finding = (node: Node, what: string): RuleFinding => ({
    line: lineOf(node),
    message: `This line ${what}, which this assignment forbids.`,
  });
  const constructs = forbid.map((name) => CONSTRUCTS[name]);
  const uses = usesOf(file, [...forbidCalls, ...constructs.flatMap(({ makers = [] }) => makers)]);

  // A list comprehension is two constructs, and is named once.
  const written = new Map<number, RuleFinding>();
  for (const { noun, types, makers = [], others, arguable } of constructs) {
    const made = uses.filter(({ name }) => makers.includes(name)).map(({ node }) => node);
    const certain = [...file.find(...types).filter(({ isNamed }) => isNamed), ...made, ...(others?.(file) ?? [])];
    for (const node of certain) {
      written.set(node.id, finding(node, `uses ${noun}`));
    }
    for (const node of arguable?.(file) ?? []) {
      written.set(node.id, { line: lineOf(node), message: `This line may count as using ${noun}.`, review: true });
    }
  }

  const called = uses.flatMap(({ node, name }) =>
    forbidCalls
      .filter((each) => name === each || name.endsWith(`.${each}`))
      .map((each) => finding(node, `calls ${each}()`)),
  );

  const isForbidden = (name: string) =>
    forbidImports.some((each) => each === '*' || name === each || name.startsWith(`${each}.`));
  const imported = (forbidImports.length > 0 ? importsIn(file) : []).flatMap(({ node, modules }) => {
    const name = modules.find(isForbidden);
    return name === undefined ? [] : finding(node, `imports ${name.slice(0, 60)}`);
  });
  return [...written.values(), ...called, ...imported];
}

/** Those with no brackets of their own: `return 1, 2` and `grid[1, 2]`. */
function bareTuples({ find }: PythonFile): Node[] {
  const values = find('expression_list').filter(({ parent }) => parent?.type !== 'delete_statement');
  // The grammar may read names on the right of `=` as it does those on the left.
  const names = find('pattern_list').filter((node) => node.parent?.childForFieldName('right')?.id === node.id);
  const withComma = find('subscript', 'expression_statement').filter(
    (node) => node.children.some(({ type }) => type === ',') && !isInAnnotation(node),
  );
  return [...values, ...names, ...withComma];
}

/** As in `a, b = b, a`, which courses teach before tuples. */
function isUnpackedAtOnce({ parent }: Node): boolean {
  return parent?.type === 'assignment' && parent.firstNamedChild?.type === 'pattern_list';
}

function isInAnnotation({ parent }: Node): boolean {
  return parent !== null && (parent.type === 'type' || isInAnnotation(parent));
}

/** The `*rest` of `first, *rest = text` is a list. Among parameters it is not. */
function starredTargets({ find }: PythonFile): Node[] {
  return find('list_splat_pattern').filter(({ parent }) => parent?.type.includes('pattern'));
}

/** With three arguments, `type` makes a class. */
function typeCalls(file: PythonFile): Node[] {
  return usesOf(file, ['type'])
    .filter(({ name, node }) => name === 'type' && node.nextNamedSibling?.type === 'argument_list')
    .filter(({ node }) => node.nextNamedSibling?.namedChildCount === 3)
    .map(({ node }) => node);
}
