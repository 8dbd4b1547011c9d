// What the queries of Java, C, C++ and JavaScript share.
import type { Node } from 'web-tree-sitter';
import type { Forms } from './grammar.ts';
import { enclosing } from './tree.ts';

export const WHILE: Forms = { query: '[(while_statement) (do_statement)] @it' };

/** A `switch` cannot do without its breaks, so only one that leaves a loop counts. */
export const BREAK: Forms = {
  query: '(break_statement) @it',
  weigh(node) {
    const left = enclosing(node, ({ type }) => /^(?:switch|while|do|for|enhanced_for)_/.test(type));
    return left?.type.startsWith('switch') && node.namedChildCount === 0 ? undefined : 'certain';
  },
};

/** The text of a macro's body, without its strings and comments. */
export function codeOfMacro({ text }: Node): string {
  return text.replace(/"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\/\/[^\n]*|\/\*.*?(?:\*\/|$)/gs, ' ');
}

/** Code that is commented out, words for tools, and what NetBeans, Eclipse and IntelliJ put in a new file. */
export const NOT_PROSE =
  /^[^(=]*(?:[(=]|\+\+|--|<<|>>).*[;{]$|^(?:return|import|int|char|float|double)\b.*;$|^(?:include|define) ?[<"A-Z]|^(?:eslint|@ts-|NOLINT)|Auto-generated|^To change this (?:license|template)|^and open the template|^Click nbfs:|^TODO code application|^@param args the command line|^TIP |^Created by /;
