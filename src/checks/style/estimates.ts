// Rules that can only estimate. What they find is for a person to review, unless it runs through the whole file.
import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../base/group-by.ts';
import { quote } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import { nameOf } from '../../languages/names.ts';
import { enclosing, isConstantName, lineOf, type Match } from '../../languages/tree.ts';
import type { RuleFinding } from '../check.ts';
import type { CodeFile } from '../code-file.ts';

const CUSTOMARY_NAMES = /^(?:_+|[ijk]|id|ok|pi|PI)$/;
const EMPTY_NAMES = /^(?:.{1,2}|(?:temp|tmp|var|foo|bar|baz|thing|stuff|asdf)\d*)$/i;
const COORDINATE = /^d?[xyz]\d?$/;
const MANY_EMPTY_NAMES = 5;
// These count, test for evenness or name one of two, and a name would add nothing.
const PLAIN_NUMBERS = new Set([0, 1, 2]);
// A number on this many lines is hard to change.
const MANY_LINES = 4;

export function names(file: CodeFile): RuleFinding[] {
  const { find, isGiven } = file;
  const bound = find('variable').map((node) => nameOf(node, file));
  const own = [...groupBy(bound, ({ text }) => text)]
    .map(([name, nodes]) => ({ name, line: lineOf(nodes[0] as Node) }))
    .filter(({ name, line }) => !CUSTOMARY_NAMES.test(name) && !isGiven(line));
  const empty = own.filter(({ name }) => EMPTY_NAMES.test(name) && /^\w+$/.test(name));
  const inexcusable = empty.filter(({ name }) => !COORDINATE.test(name));
  const [first] = inexcusable;
  if (first && inexcusable.length >= MANY_EMPTY_NAMES && 2 * inexcusable.length > own.length) {
    const examples = inexcusable.slice(0, MANY_EMPTY_NAMES).map(({ name }) => quote(name));
    return [{ line: first.line, message: `Most names do not say what they hold, such as ${listOf(examples, 'and')}.` }];
  }
  return empty.map(({ name, line }) => ({
    line,
    message: `The name "${name}" may not say what it holds.`,
    review: true,
  }));
}

/** Nearly every program has a bare 3 somewhere, so a small whole number is flagged only where it keeps coming back. */
export function constants(file: CodeFile): RuleFinding[] {
  const assignments = new Map(file.matches('assignment').map((match) => [match.it.id, match]));
  const bare = file
    .find('number')
    .filter((literal) => !PLAIN_NUMBERS.has(sizeOf(literal)) && !file.isGiven(lineOf(literal)))
    .filter((literal) => !isNamed(literal, assignments, file));
  return [...groupBy(bare, ({ text }) => text)].flatMap(([text, literals]) => {
    const lines = [...new Set(literals.map(lineOf))];
    const isOrdinary = /^(?:\d|10|100)$/.test(text);
    if (isOrdinary && lines.length < MANY_LINES) {
      return [];
    }
    return {
      line: lines[0] ?? 1,
      message: `The number ${text.slice(0, 30)} may deserve a name in UPPER_CASE.`,
      review: true,
    };
  });
}

/** In C the sign is part of the literal, and a letter may end it. */
function sizeOf({ text }: Node): number {
  return Math.abs(Number(/^0x/i.test(text) ? text : text.replace(/[dflu]+$/i, '')));
}

/** It is part of a constant's value, or the whole of a variable's. */
function isNamed(literal: Node, assignments: ReadonlyMap<number, Match>, file: CodeFile): boolean {
  const outer = enclosing(literal, (node) => assignments.has(node.id) || file.has('statement', node));
  const { name, value } = (outer && assignments.get(outer.id)) ?? {};
  return value?.id === literal.id || (name !== undefined && isConstantName(nameOf(name, file).text));
}
