// Source text → what a check's rules find in it. Pure, given a parse tree.
import { diffArrays } from 'diff';
import { linesOf } from '../base/text/transcript.ts';
import { isComment, lastLineOf, lineOf, type SourceTree } from '../languages/tree.ts';
import {
  type Check,
  forbidsAnything,
  type Identity,
  needsParseTree,
  type RuleFinding,
  type SourceFile,
  type TREE_RULES,
} from './check.ts';
import { type CodeFile, firstError } from './code-file.ts';
import { forbidden } from './demands/demands.ts';
import { personalInformation } from './personal.ts';
import { documentedFunctions } from './style/documented.ts';
import { constants, names } from './style/estimates.ts';
import { comments, header } from './style/remarks.ts';
import { oneStatement, sectionOrder } from './style/structure.ts';

const RULES: Record<(typeof TREE_RULES)[number], (file: CodeFile, check: Check) => RuleFinding[]> = {
  'one-statement': oneStatement,
  'section-order': sectionOrder,
  header,
  comments,
  'documented-functions': documentedFunctions,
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
export function hasOwnCode(file: SourceFile, tree: SourceTree | undefined): boolean {
  const isOwn = (text: string, line: number) => text.trim() !== '' && !file.isGiven(line);
  if (!tree) {
    return file.lines.some((text, index) => isOwn(text, index + 1));
  }
  const code = [...file.lines];
  const remarks = tree.find('remark').filter((node) => isComment(node) || node.parent?.id === tree.root.id);
  for (const node of remarks.toReversed()) {
    const [first, last] = [lineOf(node) - 1, lastLineOf(node) - 1];
    const [before = '', after = ''] = [
      code[first]?.slice(0, node.startPosition.column),
      code[last]?.slice(node.endPosition.column),
    ];
    code.fill('', first, last + 1);
    code[last] = after;
    code[first] = before + code[first];
  }
  return code.some((text, index) => isOwn(text, index + 1));
}

/** Only the text rules apply to a file in no language that we know, which has no tree. */
export function applyRules(check: Check, file: SourceFile | CodeFile, student: Identity | undefined): RuleFinding[] {
  const code = 'root' in file ? file : undefined;
  const error = code && needsParseTree(check) ? firstError(code) : undefined;
  // The compiler took this file and our parser did not, so its tree is not to be trusted with points.
  const fromTree = (findings: RuleFinding[]) =>
    error ? findings.map((finding) => ({ ...finding, review: true })) : findings;
  const findings = check.rules.flatMap((rule) => {
    if (rule === 'personal-information') return personalInformation(file, student);
    if (rule === 'line-length') return longLines(file, check.maxLineLength);
    return code ? fromTree(RULES[rule](code, check)) : [];
  });
  if (code && forbidsAnything(check)) findings.push(...fromTree(forbidden(code, check)));
  if (error) {
    const message = 'The check could not follow the code here, so it takes no points for how this file is written.';
    findings.push({ line: lineOf(error), message, review: true, absence: true });
  }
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
