// Source text → what a check's rules find in it. Pure, given a parse tree.
import { diffArrays } from 'diff';
import type { Node } from 'web-tree-sitter';
import { linesOf } from '../base/transcript.ts';
import { isRemark, lastLineOf, lineOf, type PythonTree } from '../languages/python/tree.ts';
import {
  type Check,
  forbidsAnything,
  type Identity,
  type PYTHON_RULES,
  type RuleFinding,
  type SourceFile,
} from './check.ts';
import { constants, names } from './estimates.ts';
import { forbidden } from './forbidden.ts';
import { personalInformation } from './personal.ts';
import type { PythonFile } from './python-file.ts';
import { comments, header } from './remarks.ts';
import { oneStatement, sectionOrder } from './structure.ts';

const PYTHON: Record<(typeof PYTHON_RULES)[number], (file: PythonFile, check: Check) => RuleFinding[]> = {
  'one-statement': oneStatement,
  'section-order': sectionOrder,
  header,
  comments,
  names,
  constants,
};

/** A line is the starter's where the two files align, or where it is too long to be the same by chance. */
export function sourceFile(text: string, starter: string | undefined): SourceFile {
  const lines = linesOf(text);
  const given = new Set<number>();
  if (starter !== undefined) {
    const trimmed = lines.map((line) => line.trim());
    const starterLines = linesOf(starter).map((line) => line.trim());
    const distinctive = new Set(starterLines.filter((line) => line.length >= 20));
    for (const [index, line] of trimmed.entries()) if (distinctive.has(line)) given.add(index + 1);
    let line = 0;
    for (const { added, removed, count } of diffArrays(starterLines, trimmed, { maxEditLength: 2000 }) ?? []) {
      if (!added && !removed) for (let step = 1; step <= count; step++) given.add(line + step);
      if (!removed) line += count;
    }
  }
  return { lines, isGiven: (line) => given.has(line) };
}

/** Whether the student wrote any code at all. With no parse tree, any text counts. */
export function hasOwnCode(file: SourceFile, module: Node | undefined): boolean {
  const isOwn = (text: string, line: number) =>
    text.trim() !== '' && !file.isGiven(line) && !(module && text.trim().startsWith('#'));
  const spans = module?.namedChildren
    .filter((node) => !isRemark(node))
    .map((node) => [lineOf(node), lastLineOf(node)]) ?? [[1, file.lines.length]];
  return spans.some(([first = 1, last]) =>
    file.lines.slice(first - 1, last).some((text, index) => isOwn(text, first + index)),
  );
}

/** `tree` is undefined for a file that is not Python, to which only the text rules apply. */
export function applyRules(
  check: Check,
  file: SourceFile,
  tree: PythonTree | undefined,
  student: Identity | undefined,
): RuleFinding[] {
  // The interpreter took this file and our parser did not, so its tree is not to be trusted with points.
  const fromTree = (findings: RuleFinding[]) =>
    tree?.module.hasError ? findings.map((finding) => ({ ...finding, review: true })) : findings;
  const findings = check.rules.flatMap((rule) => {
    if (rule === 'personal-information') return personalInformation(file, student);
    if (rule === 'line-length') return longLines(file, check.maxLineLength);
    return tree ? fromTree(PYTHON[rule]({ ...file, ...tree }, check)) : [];
  });
  if (tree && forbidsAnything(check)) findings.push(...fromTree(forbidden({ ...file, ...tree }, check)));
  const distinct = new Map(findings.map((finding) => [`${finding.line} ${finding.message}`, finding]));
  return [...distinct.values()]
    .filter(({ line, absence }) => absence || !file.isGiven(line))
    .sort((a, b) => a.line - b.line);
}

function longLines({ lines }: SourceFile, maxLength: number): RuleFinding[] {
  return lines.flatMap((text, index) => {
    const length = text.length > maxLength ? [...text.trimEnd().normalize('NFC')].length : 0;
    return length > maxLength
      ? [{ line: index + 1, message: `This line has ${length} characters, and the limit is ${maxLength}.` }]
      : [];
  });
}
