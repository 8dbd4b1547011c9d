import type { Node } from 'web-tree-sitter';
import { quote } from '../../base/text/visible.ts';
import { type Definition, functionsIn } from '../../languages/names.ts';
import { lastLineOf, lineOf, type Match, type SourceTree } from '../../languages/tree.ts';
import type { RuleFinding } from '../check.ts';
import type { CodeFile } from '../code-file.ts';
import { proseIn, wordsOf } from './remarks.ts';

/** Each function has a docstring or, where the language has none, a comment above it or above its prototype. */
export function documentedFunctions(file: CodeFile): RuleFinding[] {
  const docstrings = new Map(file.matches('docstring').map(({ it, doc }) => [it.id, doc ? [doc] : []]));
  const hasDocstrings = file.grammar.queries.docstring !== undefined;
  // A starter's documentation serves as well as the student's.
  const says = (remarks: Node[]) => proseIn(remarks, { ...file, isGiven: () => false }).flatMap(wordsOf).length > 1;
  const declared = file.program.flatMap((tree) =>
    functionsIn(tree, 'prototype').filter((each) =>
      says([...remarksAbove(each, tree), ...remarksAtStart(each, tree, 0)]),
    ),
  );
  return functionsIn(file).flatMap((each) => {
    const { it, shortName, owner } = each;
    const above = remarksAbove(each, file);
    const isDeclared = declared.some((other) => other.shortName === shortName && other.owner === owner);
    if (file.has('undocumented', it) || isDeclared || says(hasDocstrings ? (docstrings.get(it.id) ?? []) : above)) {
      return [];
    }
    const line = lineOf(it);
    const wanted = hasDocstrings ? 'docstring' : 'comment above it';
    const subject = `The function ${quote(shortName.slice(0, 60))}`;
    if (says([...above, ...remarksAtStart(each, file, 1)])) {
      return { line, message: `${subject} has a comment, but no ${wanted}.`, review: true };
    }
    const message = `${subject} has no ${wanted}. Say what it does.`;
    // The starter gave its first line, and may or may not have left the rest to the student.
    const isFilledIn = it.text.split('\n').some((text, index) => /\w/.test(text) && !file.isGiven(line + index));
    return file.isGiven(line) ? { line, message, review: true, absence: isFilledIn } : { line, message };
  });
}

/** The comments between it and the code before it, less one that ends that code's line. */
export function remarksAbove({ it, whole = it }: Match, { has }: SourceTree): Node[] {
  // As in `export function`, what holds it may begin on the same line.
  let start = whole;
  while (
    start.parent?.parent &&
    lineOf(start.parent) === lineOf(start) &&
    !start.previousNamedSibling &&
    !/body|block|list/.test(start.parent.type)
  ) {
    start = start.parent;
  }
  const remarks: Node[] = [];
  let before = start.previousNamedSibling;
  while (before && has('remark', before)) {
    remarks.push(before);
    before = before.previousNamedSibling;
  }
  const codeEnds = before ? lastLineOf(before) : 0;
  return remarks.filter((node) => lineOf(node) > codeEnds);
}

/** The comments that begin on its first line, or so many lines into its body. */
function remarksAtStart({ it }: Definition, { find }: SourceTree, lines: number): Node[] {
  const last = lineOf(it.childForFieldName('body') ?? it) + lines;
  return find('remark').filter((node) => lineOf(node) >= lineOf(it) && lineOf(node) <= Math.min(last, lastLineOf(it)));
}
