// Rules on the header and the comments. They deduct for what is plainly absent, and leave quality to a person.
import type { Node } from 'web-tree-sitter';
import { listOf, plural } from '../../base/text/words.ts';
import { lastLineOf, lineOf } from '../../languages/tree.ts';
import type { Check, RuleFinding } from '../check.ts';
import { type CodeFile, statementsIn } from '../code-file.ts';
import { proseIn, wordsOf } from './prose.ts';

const FEWEST_OUTLINE_WORDS = 3;
const AMPLE_HEADER_WORDS = 8;
const SIGNIFICANT_LINES = 12;
const STATEMENTS_FOR_FIRST_COMMENT = 20;
const STATEMENTS_PER_COMMENT = 30;

// These label a piece of work without saying what it does.
const LABEL_WORD =
  /^(?:programming|project|proj|assignment|homework|hw|lab|exercise|section|spring|summer|fall|autumn|winter|py)$/;

export function header(file: CodeFile, { mentions }: Check): RuleFinding[] {
  const remarks = openingRemarks(file);
  const line = remarks[0] ? lineOf(remarks[0]) : 1;
  const words = proseIn(remarks, file).flatMap(wordsOf);
  const naming = mentions.flatMap(wordsOf);
  const outline = new Set(
    words.filter((word) => /\p{L}/u.test(word) && !LABEL_WORD.test(word) && !naming.includes(word)),
  );
  const whole = runOf(remarks.map(({ text }) => text).join(' '));
  const isNamed = mentions.length === 0 || mentions.some((mention) => whole.includes(runOf(mention)));
  const isShort = words.length < AMPLE_HEADER_WORDS;
  // A few words that do not name the assignment are a comment on the first statement.
  if (outline.size < FEWEST_OUTLINE_WORDS || (isShort && !isNamed)) {
    const message =
      'Begin the file with a comment or docstring of your own that names the assignment and outlines the program.';
    return [{ line, absence: true, message }];
  }
  const doubts = [
    ...(isNamed ? [] : [`The header may not name the assignment (${listOf(mentions, 'or')}).`]),
    ...(isShort ? ['The header may be too short to outline the program.'] : []),
  ];
  return doubts.map((message) => ({ line, message, review: true, absence: true }));
}

export function comments(file: CodeFile): RuleFinding[] {
  const statements = statementsIn(file).filter((node) => !file.isGiven(lineOf(node)));
  const remarks = file.find('remark');
  const headerEnd = lastLineOfHeader(file);
  const below = remarks.filter((node) => lineOf(node) > headerEnd);
  const countIn = (source: CodeFile) => new Set(proseIn(below, source).filter((text) => wordsOf(text).length > 1)).size;
  const count = countIn(file);
  const needed = 1 + Math.floor((statements.length - STATEMENTS_FOR_FIRST_COMMENT) / STATEMENTS_PER_COMMENT);
  if (count >= needed) {
    return bareBlocks(file, remarks);
  }
  const found = count === 0 ? 'no comment' : `only ${plural(count, 'comment')}`;
  return [
    {
      line: lineOf(statements[0] ?? file.root),
      message: `These ${statements.length} statements have ${found}. Say what each significant block does.`,
      absence: true,
      // The starter's comments may have left nothing to say.
      review: countIn({ ...file, isGiven: () => false }) >= needed,
    },
  ];
}

function bareBlocks({ find, isGiven }: CodeFile, remarks: Node[]): RuleFinding[] {
  const remarked = remarks.map(lastLineOf).filter((line) => !isGiven(line));
  const lengthOf = (node: Node) => lastLineOf(node) - lineOf(node) + 1;
  return find('block')
    .filter((node) => lengthOf(node) >= SIGNIFICANT_LINES)
    .filter((node) => !remarked.some((line) => line >= lineOf(node) - 3 && line <= lastLineOf(node)))
    .map((node) => ({
      line: lineOf(node),
      message: `This block of ${lengthOf(node)} lines has no comment.`,
      review: true,
    }));
}

/** All that stands before the first code. A starter's imports may be above the place for the header. */
function openingRemarks({ root, has, isGiven }: CodeFile): Node[] {
  const children = root.namedChildren;
  const isRemark = (node: Node) => has('remark', node);
  const firstCode = children.findIndex(
    (node) => !isRemark(node) && !has('preamble', node) && !(has('import', node) && isGiven(lineOf(node))),
  );
  return children.slice(0, Math.max(0, firstCode)).filter(isRemark);
}

/** The last paragraph of the opening remarks, if it is not the only one and touches the code, is about that code. */
function lastLineOfHeader(file: CodeFile): number {
  const remarks = openingRemarks(file);
  const touchesNext = (node: Node) => file.lines[lastLineOf(node)]?.trim() !== '';
  const last = remarks.findLast((node) => !touchesNext(node)) ?? remarks.at(-1);
  return last ? lastLineOf(last) : 0;
}

/** Words run together, but for a space after a number, so that "Lab 1" is not found in "Lab 12". */
function runOf(text: string): string {
  return wordsOf(text)
    .map((word) => (/\d/.test(word) ? `${word} ` : word))
    .join('');
}
