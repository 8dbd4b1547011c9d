// Source → the tokens that are left when names, comments, layout and dictated text are taken away.

import { RollingHash, TokenHash } from '@dodona/dolos-core';
import type { TreeCursor } from 'web-tree-sitter';
import { once } from '../base/once.ts';
import { languageAmong } from '../languages/index.ts';
import { loadParser } from '../languages/load-parser.ts';
import type { Source } from '../results/types.ts';

export interface Token {
  text: string;
  /** Its file's place among the sources, and its own in that file's text. */
  source: number;
  offset: number;
  /** As written, if it is a name that the student chose. */
  name?: string | undefined;
}

/** Stands round each function, so that their order makes no difference. No run of tokens crosses it. */
export const BREAK = '';

const NAME = 'a name';
const DICTATED = 'dictated text';

// The five grammars name their nodes alike.
const KINDS = {
  skipped:
    /comment$|^(?:import_\w+|future_import_statement|package_declaration|preproc_include|using_declaration|hash_bang_line|line_continuation)$/,
  function:
    /^(?:function_definition|function_declaration|method_declaration|method_definition|constructor_declaration|lexical_declaration)$/,
  string: /^(?:string|template_string|(?:raw_)?string_literal|char(?:acter)?_literal)$/,
  name: /identifier(?:_pattern)?$/,
  macro: /^preproc_arg$/,
};
type Kind = keyof typeof KINDS | 'other';
const kindOf = once(
  (type: string): Kind =>
    (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((kind) => KINDS[kind].test(type)) ?? 'other',
);

interface Name {
  token: Token;
  written: string;
  isDefinition: boolean;
}

/** `dictated` has the words of the text that the assignment asks for. Files in other languages are passed over. */
export async function tokensOf(sources: readonly Source[], dictated: ReadonlySet<string>): Promise<Token[]> {
  const tokens: Token[] = [];
  const names = new Map<number, Name>();
  const files = sources.map(({ file }) => file);
  for (const [source, { file, text }] of sources.entries()) {
    const language = languageAmong(file, files);
    if (!language) {
      continue;
    }
    const tree = (await loadParser(language)).parse(text);
    const cursor = tree.walk();
    walk(cursor, (kind, type, parent) => {
      const token = { text: BREAK, source, offset: cursor.startIndex, name: undefined };
      const written = () => text.slice(token.offset, cursor.endIndex);
      if (kind === 'name') {
        names.set(tokens.length, { token, written: written(), isDefinition: /defin|declar/.test(parent) });
      } else if (kind === 'string') {
        token.text = stringToken(written(), dictated);
      } else if (kind === 'macro') {
        token.text = written().replace(/\/[/*].*|[A-Za-z_]\w*|\s/gs, '') || NAME;
      } else if (kind === 'other') {
        token.text = /^\w{4}/.test(type) ? written() || type : type;
      }
      tokens.push(token);
    });
    tokens.push({ text: BREAK, source, offset: text.length });
    cursor.delete();
    tree.delete();
  }
  blankOwnNames(tokens, names);
  return tokens;
}

/** Short, since a disguised copy keeps few long runs. What such runs share by chance is common, and weighs little. */
export const RUN_LENGTH = 4;

/** For each token, the hash of the run that ends with it, or -1 if none does. */
export function runHashes(tokens: readonly Token[]): Int32Array {
  const rolling = new RollingHash(RUN_LENGTH);
  const hashOf = tokenHasher();
  const hashes = new Int32Array(tokens.length);
  let length = 0;
  for (const [index, { text }] of tokens.entries()) {
    const hash = rolling.nextHash(hashOf(text));
    length = text === BREAK ? 0 : length + 1;
    hashes[index] = length >= RUN_LENGTH ? hash : -1;
  }
  return hashes;
}

// A use is the token on each side of a name.
const TRAIL_LENGTH = 2 * 3;

/** The hashes of each three uses of one name in a row, within a function. Code put between them leaves them as they are. */
export function trailHashes(tokens: readonly Token[]): number[] {
  const rolling = new RollingHash(TRAIL_LENGTH);
  const hashOf = tokenHasher();
  const hashAt = (index: number) => hashOf(tokens[index]?.text ?? BREAK);
  const trails = new Map<string, number[]>();
  const hashes: number[] = [];
  for (const [index, { text, name }] of tokens.entries()) {
    if (text === BREAK) trails.clear();
    if (name === undefined) continue;
    const trail = trails.get(name) ?? [];
    trails.set(name, trail);
    trail.push(hashAt(index - 1), hashAt(index + 1));
    if (trail.length < TRAIL_LENGTH) continue;
    // The rolling hash forgets all that came before.
    hashes.push(trail.slice(-TRAIL_LENGTH).reduce((_, each) => rolling.nextHash(each), 0));
  }
  return hashes;
}

/** A program repeats a few tokens many times. */
function tokenHasher(): (text: string) => number {
  const hasher = new TokenHash();
  return once((text: string) => hasher.hashToken(text));
}

export function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
}

/** Visits each leaf and string, and each function before and after its leaves. A cursor is far cheaper than nodes. */
function walk(cursor: TreeCursor, visit: (kind: Kind, type: string, parent: string) => void): void {
  const parents: string[] = [];
  const isFunction = (type: string) =>
    kindOf(type) === 'function' && (type !== 'lexical_declaration' || parents.length === 1);
  for (;;) {
    const type = cursor.nodeType;
    const kind = kindOf(type);
    // C++ puts a method's class round its name where it is defined.
    const parent = parents.findLast((each) => each !== 'qualified_identifier') ?? '';
    const isDocstring = kind === 'string' && parent === 'expression_statement';
    if (isFunction(type)) {
      visit('function', type, parent);
    }
    if (kind !== 'skipped' && kind !== 'string' && cursor.gotoFirstChild()) {
      parents.push(type);
      continue;
    }
    if (kind !== 'skipped' && !isDocstring) {
      visit(kind, type, parent);
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) {
        return;
      }
      const left = parents.pop() ?? '';
      if (isFunction(left)) {
        visit('function', left, '');
      }
    }
  }
}

/** A name that is only ever called is a library's, which no copier can change. */
function blankOwnNames(tokens: readonly Token[], names: ReadonlyMap<number, Name>): void {
  const own = new Set<string>();
  for (const [index, { written, isDefinition }] of names) {
    if (isDefinition || tokens[index + 1]?.text !== '(') {
      own.add(written);
    }
  }
  for (const { token, written } of names.values()) {
    if (own.has(written)) token.name = written;
    token.text = token.name === undefined ? written : NAME;
  }
}

/** Its text, without quotes, spacing, or the names between braces. */
function stringToken(written: string, dictated: ReadonlySet<string>): string {
  const text = written.slice(0, 2000).replace(/^\w*["'`]+|["'`]+$|\$?\{[^{}]*\}/g, '');
  const words = wordsIn(text.replace(/\\\w|%[-+\d.]*l*[a-z]/g, ' '));
  const isDictated = words.length > 0 && words.every((word) => dictated.has(word));
  return isDictated ? DICTATED : `"${text.replace(/\s/g, '')}`;
}
