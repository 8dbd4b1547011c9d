// Rules on how a Python file is laid out. What they find is certain.
import type { Node } from 'web-tree-sitter';
import { isConstantName, isRemark, lineOf, statementsOf } from '../languages/python/tree.ts';
import type { RuleFinding } from './check.ts';
import type { PythonFile } from './python-file.ts';

export function oneStatement({ module, find }: PythonFile): RuleFinding[] {
  const afterSemicolon = find(';').filter((semicolon) => {
    const next = semicolon.nextSibling;
    return next && next.type !== 'comment' && lineOf(next) === lineOf(semicolon);
  });
  const afterColon = find('block').filter((block) => {
    const colon = block.previousSibling;
    return (
      colon?.type === ':' &&
      lineOf(colon) === lineOf(block) &&
      lineOf(statementsOf(block)[0] ?? module) === lineOf(colon)
    );
  });
  return [
    ...afterSemicolon.map((node) => ({
      line: lineOf(node),
      message: 'This line has more than one statement. Start a new line in place of ";".',
    })),
    ...afterColon.map((node) => ({
      line: lineOf(node),
      message: 'This line has more than one statement. Start a new line after ":".',
    })),
  ];
}

/** Imports, then functions, then other code. Constants and plain values may stand anywhere. */
export function sectionOrder({ module, isGiven }: PythonFile): RuleFinding[] {
  const findings: RuleFinding[] = [];
  let firstFunction: number | undefined;
  let firstCode: number | undefined;
  for (const statement of statementsOf(module)) {
    const line = lineOf(statement);
    const section = isGiven(line) ? undefined : sectionOf(statement);
    const above = firstFunction ?? firstCode;
    if (section === 'import' && above) {
      findings.push({
        line,
        message: `Imports come first. Move this one above line ${Math.min(above, firstCode ?? above)}.`,
      });
    }
    if (section === 'function' && firstCode) {
      findings.push({ line, message: `Functions come before other code. Move this one above line ${firstCode}.` });
    }
    if (section === 'function') firstFunction ??= line;
    if (section === 'code') firstCode ??= line;
  }
  return findings;
}

function sectionOf(statement: Node): 'import' | 'function' | 'code' | undefined {
  const { type } = statement;
  if (type.includes('import')) return 'import';
  if (type.endsWith('definition')) return 'function';
  if (
    isRemark(statement) ||
    (type === 'try_statement' && statement.descendantsOfType(['import_statement', 'import_from_statement']).length > 0)
  ) {
    return undefined;
  }
  const assignment = statement.firstNamedChild;
  if (type !== 'expression_statement' || assignment?.type !== 'assignment') return 'code';
  return isConstantName(assignment.firstNamedChild?.text ?? '') || assignment.descendantsOfType('call').length === 0
    ? undefined
    : 'code';
}
