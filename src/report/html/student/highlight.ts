// Colours for source: comments, strings, numbers and keywords. It is one pass that never looks back, since it runs on
// every student's files, in Node and in the browser, and a file that does not parse must still be readable.

export interface Token {
  text: string;
  kind: 'comment' | 'string' | 'number' | 'keyword' | undefined;
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`;
const SHARED = 'break case class continue else finally for if import return try while';

const SYNTAXES = [
  syntax(
    /\.pyw?$/i,
    '#.*',
    `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${QUOTED}`,
    `${SHARED} False None True and as assert async await def del elif except from global in is lambda nonlocal not or
     pass raise with yield`,
  ),
  syntax(
    /\.(?:[ch](?:pp|xx|h)?|cc|java|[cm]?[jt]s|cs|go|rs|kt)$/i,
    String.raw`//.*|/\*[^]*?(?:\*/|$)`,
    `\`[^\`]*\`?|${QUOTED}`,
    `${SHARED} #define #include abstract async auto await bool boolean catch char const default delete do double enum
     export extends false final float function implements instanceof int interface let long namespace new null nullptr
     of package private protected public short signed sizeof static struct super switch template this throw throws true
     typedef typeof unsigned using var virtual void`,
  ),
  syntax(/\.(?:sh|bash)$/i, String.raw`(?<!\S)#.*`, QUOTED, `${SHARED} do done elif esac fi function in then until`),
];

/** The tokens of each line. Put together, they are the text. */
export function highlight(file: string, text: string): Token[][] {
  const found = SYNTAXES.find(({ names }) => names.test(file));
  const lines: Token[][] = [[]];
  const add = (piece: string, kind: Token['kind']) => {
    for (const [index, part] of piece.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push({ text: part, kind });
    }
  };
  let done = 0;
  for (const match of found ? text.matchAll(found.tokens) : []) {
    const kind = (['comment', 'string', 'number', 'keyword'] as const)[match.slice(1).findIndex(Boolean)];
    if (kind === 'keyword' && !found?.keywords.has(match[0])) continue;
    add(text.slice(done, match.index), undefined);
    add(match[0], kind);
    done = match.index + match[0].length;
  }
  add(text.slice(done), undefined);
  return lines.at(-1)?.length === 0 ? lines.slice(0, -1) : lines;
}

function syntax(names: RegExp, comment: string, string: string, keywords: string) {
  const tokens = new RegExp(String.raw`(${comment})|(${string})|(\d[\w.]*)|(#?[\p{L}_][\p{L}\p{N}_]*)`, 'gu');
  return { names, tokens, keywords: new Set(keywords.split(/\s+/)) };
}
