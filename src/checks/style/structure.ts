// Rules on how a file is laid out. What they find is certain.
import type { Node } from 'web-tree-sitter';
import { childrenOf, isConstantName, lineOf } from '../../languages/tree.ts';
import type { RuleFinding } from '../check.ts';
import { type CodeFile, statementsIn } from '../code-file.ts';
import { lineInWords } from '../notebooks.ts';

export function oneStatement(file: CodeFile): RuleFinding[] {
  const follows = (mark: string, node: Node, line: number) => {
    const before = node.previousSibling;
    return before?.endPosition.row === line - 1 && (before.lastChild ?? before).type === mark;
  };
  const isAfterCode = (node: Node) =>
    /[;:]\s*$/.test(file.lines[lineOf(node) - 1]?.slice(0, node.startPosition.column).slice(-40) ?? '');
  const afterSemicolon = statementsIn(file).filter(
    (node) => isAfterCode(node) && node.text !== ';' && follows(';', node, lineOf(node)),
  );
  const afterColon = file.find('body').filter((body) => {
    const [first] = isAfterCode(body) ? childrenOf(body) : [];
    return first && follows(':', body, lineOf(first));
  });
  const findings = (nodes: Node[], fix: string) =>
    nodes.map((node) => ({
      line: lineOf(node),
      message: `This line has more than one statement. Start a new line ${fix}.`,
    }));
  // Where a semicolon ends a statement, it must stay.
  const ending = file.grammar.queries.body ? 'in place of ";"' : 'after ";"';
  return [...findings(afterSemicolon, ending), ...findings(afterColon, 'after ":"')];
}

/** Imports, then functions, then other code. Constants and plain values may stand anywhere. */
export function sectionOrder(file: CodeFile): RuleFinding[] {
  const findings: RuleFinding[] = [];
  let firstFunction: number | undefined;
  let firstCode: number | undefined;
  for (const statement of file.grammar.queries.definition ? childrenOf(file.root) : []) {
    const line = lineOf(statement);
    const section = file.isGiven(line) ? undefined : sectionOf(statement, file);
    const above = firstFunction ?? firstCode;
    if (section === 'import' && above) {
      findings.push({
        line,
        message: `Imports come first. Move this one above ${lineInWords(file, Math.min(above, firstCode ?? above))}.`,
      });
    }
    if (section === 'function' && firstCode) {
      findings.push({
        line,
        message: `Functions come before other code. Move this one above ${lineInWords(file, firstCode)}.`,
      });
    }
    if (section === 'function') firstFunction ??= line;
    if (section === 'code') firstCode ??= line;
  }
  return findings;
}

function sectionOf(statement: Node, { has, find }: CodeFile): 'import' | 'function' | 'code' | undefined {
  if (has('import', statement)) return 'import';
  if (has('definition', statement)) return 'function';
  const assignment = statement.firstNamedChild;
  const isAssignment = assignment !== null && has('assignment', assignment);
  // As in `const fs = require('fs')`.
  if (isAssignment && assignment.namedChildren.some((value) => has('import', value))) return 'import';
  if (has('remark', statement) || has('anywhere', statement)) return undefined;
  if (!isAssignment) return 'code';
  const { startIndex, endIndex } = statement;
  const calls = find('call').some((call) => call.startIndex >= startIndex && call.startIndex < endIndex);
  return calls && !isConstantName(assignment.firstNamedChild?.text ?? '') ? 'code' : undefined;
}
