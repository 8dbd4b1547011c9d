// The names in C and C++ code, as far as its tokens show them. Nothing is parsed, since the code may not compile.

const TOKEN = /\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|->|\w+|\S/g;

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
      if (text === '{' || text === '}') depth += text === '{' ? 1 : -1;
      return { text, depth };
    });
}
