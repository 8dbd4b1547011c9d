// Source text → what a check's rules find in it. Pure, given a parse tree.
import { isComment, lastLineOf, lineOf, type SourceTree } from '../languages/tree.ts';
import { type Check, type Context, isTreeRule, type RuleFinding, type SourceFile, type TREE_RULES } from './check.ts';
import type { CodeFile } from './code-file.ts';
import { isProse } from './notebooks.ts';
import { personalInformation } from './personal.ts';
import { documentedFunctions } from './style/documented.ts';
import { constants, names } from './style/estimates.ts';
import { naming } from './style/naming.ts';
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
export function applyRules(check: Check, file: SourceFile | CodeFile, { student, dictated }: Context) {
  const { rules, maxLineLength } = check;
  const ofText = [
    ...(rules.includes('personal-information') ? personalInformation(file, student) : []),
    ...(rules.includes('line-length') ? longLines(file, maxLineLength) : []),
  ];
  if (!('root' in file)) return { ofText, ofTree: [] };
  const ofTree = rules.filter(isTreeRule).flatMap((rule) => RULES[rule](file, check));
  return { ofText, ofTree: [...ofTree, ...(check.naming ? naming(file, check.naming, dictated) : [])] };
}

function longLines(file: SourceFile, maxLength: number): RuleFinding[] {
  return file.lines.flatMap((text, index) => {
    const length = text.length > maxLength ? [...text.trimEnd().normalize('NFC')].length : 0;
    return length > maxLength && !isProse(file, index + 1)
      ? [{ line: index + 1, message: `This line has ${length} characters, and the limit is ${maxLength}.` }]
      : [];
  });
}
