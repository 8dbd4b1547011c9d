import type { Node } from 'web-tree-sitter';
import { lineOf, type NodeType } from '../languages/python/tree.ts';
import type { Check, Construct, PythonFile, RuleFinding } from './check.ts';

const CONSTRUCTS: Record<Construct, { noun: string; types: NodeType[]; calls?: string[] }> = {
  list: { noun: 'a list', types: ['list', 'list_comprehension'], calls: ['list'] },
  dict: { noun: 'a dictionary', types: ['dictionary', 'dictionary_comprehension'], calls: ['dict'] },
  set: { noun: 'a set', types: ['set', 'set_comprehension'], calls: ['set', 'frozenset'] },
  tuple: { noun: 'a tuple', types: ['tuple'], calls: ['tuple'] },
  comprehension: {
    noun: 'a comprehension',
    types: ['list_comprehension', 'dictionary_comprehension', 'set_comprehension', 'generator_expression'],
  },
  class: { noun: 'a class', types: ['class_definition'] },
  lambda: { noun: 'a lambda', types: ['lambda'] },
  global: { noun: '"global"', types: ['global_statement'] },
  for: { noun: 'a for loop', types: ['for_statement'] },
  while: { noun: 'a while loop', types: ['while_statement'] },
  break: { noun: '"break"', types: ['break_statement'] },
  try: { noun: '"try"', types: ['try_statement'] },
};

export function forbidden({ find, lines }: PythonFile, { forbid, forbidImports, forbidCalls }: Check): RuleFinding[] {
  const constructs = forbid.map((name) => CONSTRUCTS[name]);
  const finding = (node: Node, what: string): RuleFinding => ({
    line: lineOf(node),
    message: `This line ${what}, which this assignment forbids.`,
  });
  const types = constructs.flatMap((each) => each.types);
  const written = find(...types)
    .filter((node) => node.isNamed)
    .map((node) =>
      finding(node, `uses ${constructs.findLast((each) => each.types.some((type) => type === node.type))?.noun}`),
    );

  // Looking at every call is slow, and needless where no line has the name.
  const callNames = [...forbidCalls, ...constructs.flatMap(({ calls = [] }) => calls)].filter((name) =>
    lines.some((line) => line.includes(name)),
  );
  const ownFunctions = find('function_definition').map((node) => node.childForFieldName('name')?.text);
  const called = (callNames.length > 0 ? find('call') : []).flatMap((call) => {
    const callee = call.childForFieldName('function')?.text ?? '';
    const construct = constructs.find(({ calls }) => calls?.includes(callee));
    if (ownFunctions.includes(callee)) return [];
    if (construct) return [finding(call, `uses ${construct.noun}`)];
    return forbidCalls
      .filter((name) => callee === name || callee.endsWith(`.${name}`))
      .map((name) => finding(call, `calls ${name}()`));
  });

  const imported = find('import_statement', 'import_from_statement').flatMap((statement) =>
    modulesOf(statement)
      .filter((name) => forbidImports.some((each) => each === '*' || name === each || name.startsWith(`${each}.`)))
      .slice(0, 1)
      .map((name) => finding(statement, `imports ${name.slice(0, 60)}`)),
  );
  return [...written, ...called, ...imported];
}

/** `from a import b` may bring in the module a.b as well as a. */
function modulesOf(statement: Node): string[] {
  const from = statement.childForFieldName('module_name')?.text;
  const names = statement.childrenForFieldName('name').map((node) => (node.childForFieldName('name') ?? node).text);
  return from === undefined ? names : [from, ...names.map((name) => `${from}.${name}`)];
}
