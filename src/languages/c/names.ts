// The names in C and C++ code, as far as its tokens show them. Nothing is parsed, since the code may not compile.

import type { SymbolName } from './symbols.ts';

const BRACES = new Map<string | undefined, number>([
  ['{', 1],
  ['}', -1],
]);
const TOKEN = /\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|->|\w+|\S/g;

export interface Body extends SymbolName {
  /** All in its definition, after its name. */
  words: string[];
}

/** Those outside any comment, quotes or directive. */
export function wordsIn(source: string): string[] {
  return tokensOf(source).flatMap(({ text }) => (/^\w/.test(text) ? text : []));
}

/** The functions and methods that are defined outside any other. */
export function bodiesIn(source: string): Body[] {
  const tokens = tokensOf(source).map(({ text }) => text);
  const bodies: Body[] = [];
  const classes: (string | undefined)[] = [];
  // Of the declaration that is being read.
  let start = 0;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (token === '}') classes.pop();
    if (token === '{') {
      const head = tokens.slice(start, at).join(' ');
      const [, owner = classes.at(-1), name] =
        /(?:(\w+) (?:<[^()]*> )?: : (?:~ )?)?\b(operator\b|\w+(?= \())/.exec(head) ?? [];
      if (name) {
        for (let depth = 1; depth > 0 && at < tokens.length; ) depth += BRACES.get(tokens[++at]) ?? 0;
        const words = tokens.slice(start, at).filter((each) => /^\w/.test(each));
        bodies.push({ name, owner, words: words.slice(words.indexOf(name) + 1) });
      } else classes.push(/\b(?:class|struct|namespace) (\w+)[^<>]*$/.exec(head)?.[1]);
    }
    if (token === ';' || BRACES.has(token)) start = at + 1;
  }
  return bodies;
}

export function isBodyOf(body: Body, { name, owner }: SymbolName): boolean {
  return body.name === name && body.owner === owner;
}

/** Those outside any braces, comment, quotes or directive. */
export function wordsAtTop(source: string): string[] {
  return tokensOf(source).flatMap(({ text, depth }) => (depth <= 0 && /^\w/.test(text) ? text : []));
}

/** The functions that have a body, each with the number of braces around it. */
export function definitionsIn(source: string): { name: string; depth: number }[] {
  const tokens = tokensOf(source);
  const open: number[] = [];
  return tokens.flatMap(({ text }, at) => {
    if (text === '(') open.push(at);
    const before = text === ')' ? (open.pop() ?? 0) - 1 : -1;
    const name = tokens[before];
    // Before the body may stand `const`, a return type or old-style parameters.
    const hasBody = /^(?:\{|->|(?!__)[a-z_])/i.test(tokens[at + 1]?.text ?? '');
    const isMember = /^(?::|\.|->)$/.test(tokens[before - 1]?.text ?? '');
    return name && hasBody && !isMember && /^\w/.test(name.text) ? { name: name.text, depth: name.depth } : [];
  });
}

/** The variables of a declaration such as `int a[N] = {1, 2}, *b;`. */
export function declaredBy(code: string): string[] {
  let depth = 0;
  const outside = tokensOf(code).flatMap(({ text }) => {
    if (/^[([{]/.test(text)) depth++;
    const isOutside = depth === 0;
    if (/^[)\]}]/.test(text)) depth--;
    return isOutside && !/^["']/.test(text) ? text : [];
  });
  const declarators = outside
    .join(' ')
    .replace(/<[^=;]*>/g, '')
    .split(/[,;]/);
  return declarators.flatMap((each) => /\b[a-z_]\w*(?= *$)/i.exec(each.split('=')[0] ?? '')?.[0] ?? []);
}

function tokensOf(source: string): { text: string; depth: number }[] {
  let depth = 0;
  return (source.match(TOKEN) ?? [])
    .filter((text) => !/^(?:#|\/[/*])/.test(text))
    .map((text) => {
      depth += BRACES.get(text) ?? 0;
      return { text, depth };
    });
}
