// Rules that can only estimate. All that they find is for a person to review.
import type { Node } from 'web-tree-sitter';
import { isConstantName, isRemark, lastLineOf, lineOf } from '../languages/python/tree.ts';
import type { PythonFile, RuleFinding } from './check.ts';

const SIGNIFICANT_LINES = 12;
const CUSTOMARY_NAMES = /^(?:_+|[ijk]|id|ok|pi|PI)$/;
const EMPTY_NAMES = /^(?:.{1,2}|(?:temp|tmp|var|foo|bar|baz|thing|stuff|asdf)\d*)$/i;
// These count, test for evenness or name one of two, and a name would add nothing.
const PLAIN_NUMBERS = new Set([0, 1, 2]);

export function comments({ module, find, isGiven }: PythonFile): RuleFinding[] {
  const docstrings = find('function_definition').flatMap(
    (node) => node.childForFieldName('body')?.firstNamedChild ?? [],
  );
  const remarks = [...find('comment'), ...[...docstrings, ...module.namedChildren].filter(isRemark)]
    .map(lastLineOf)
    .filter((line) => !isGiven(line));
  return module.namedChildren
    .filter(
      (node) =>
        !isRemark(node) &&
        node.type !== 'expression_statement' &&
        lastLineOf(node) - lineOf(node) + 1 >= SIGNIFICANT_LINES,
    )
    .filter((node) => !remarks.some((line) => line >= lineOf(node) - 3 && line <= lastLineOf(node)))
    .map((node) => ({
      line: lineOf(node),
      message: `This block of ${lastLineOf(node) - lineOf(node) + 1} lines has no comment.`,
      review: true,
    }));
}

export function names({ find, isGiven }: PythonFile): RuleFinding[] {
  const firstLines = new Map<string, number>();
  for (const binding of find('assignment', 'for_statement', 'function_definition', 'parameters')) {
    for (const node of boundNames(binding)) if (!firstLines.has(node.text)) firstLines.set(node.text, lineOf(node));
  }
  return [...firstLines]
    .filter(
      ([name, line]) => EMPTY_NAMES.test(name) && /^\w+$/.test(name) && !CUSTOMARY_NAMES.test(name) && !isGiven(line),
    )
    .map(([name, line]) => ({ line, message: `The name "${name}" may not say what it holds.`, review: true }));
}

function boundNames(binding: Node): Node[] {
  const targets =
    binding.type === 'parameters'
      ? binding.namedChildren.map((each) => each.firstNamedChild ?? each)
      : [binding.firstNamedChild];
  return targets
    .flatMap((target) => (target?.type.includes('pattern') ? target.namedChildren : [target]))
    .filter((node): node is Node => node?.type === 'identifier');
}

export function constants({ find, lines, isGiven }: PythonFile): RuleFinding[] {
  const firstLines = new Map<string, number>();
  for (const literal of find('integer', 'float')) {
    const { text } = literal;
    if (PLAIN_NUMBERS.has(Number(text)) || firstLines.has(text) || isGiven(lineOf(literal))) continue;
    let statement: Node | null = literal;
    while (statement && statement.type !== 'assignment' && !statement.type.endsWith('statement')) {
      statement = statement.parent;
    }
    const target = statement?.type === 'assignment' ? (lines[lineOf(statement) - 1] ?? '').split(/[=:]/)[0] : undefined;
    if (!isConstantName(target ?? '')) firstLines.set(text, lineOf(literal));
  }
  return [...firstLines].map(([text, line]) => ({
    line,
    message: `The number ${text.slice(0, 30)} may deserve a name in UPPER_CASE.`,
    review: true,
  }));
}
