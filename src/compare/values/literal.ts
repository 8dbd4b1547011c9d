// Values as they are written in Python, Java, C, C++ and JavaScript. One reader takes them all, since the notations
// hardly clash. It never fails: what is not a literal, such as `Point(1, 2)` or a pattern, is kept as text.
//
//   9  -2.5e3  0xff  10L  True  null  "text"  'c'  b'bytes'
//   [1, 2]  (1,)  {1, 2}  {'a': 1}  { a: 1 }  set()  List.of(1)  Map.of("a", 1)  new int[] {1}  new Map([[1, 2]])
//   @"Point(1, 2)"   from a runner only: an object, with what it says of itself
//
// arrays.ts has the forms of NumPy and pandas.
import { ARRAY_MAKER, madeBy } from './arrays.ts';

/** Where the languages do clash. */
export interface Notation {
  /** `{1, 2}` has no order. */
  bracesAreSets?: boolean;
  /** `True` equals 1. */
  boolsAreNumbers?: boolean;
  /** `'a'` equals 97, and is not `"a"`. */
  hasCharacters?: boolean;
  /** A program can tell `4` from `4.0`, and from a character or truth value that equals it. */
  hasNumberTypes?: boolean;
  /** `{ a: 1 }` has the key "a". */
  hasBareKeys?: boolean;
}

/** `text` is fit to show, and to write as an expected value. */
export type Value = { text: string } & (
  | NumberValue
  | { type: 'string' | 'bytes' | 'constant'; content: string }
  | { type: 'list' | 'tuple' | 'set' | 'array'; items: Value[] }
  // A record is JavaScript's plain object, which is no `Map`.
  | { type: 'map'; entries: [Value, Value][]; isRecord?: true | undefined }
  | { type: 'series' | 'table'; rows: Value[]; columns: { name: Value | undefined; cells: Value[] }[] }
  | { type: 'object' }
);

export interface NumberValue {
  type: 'number';
  content: string;
  kind: 'whole' | 'decimal' | 'truth' | 'character';
  /** Its language tells the kinds apart. */
  isTyped?: boolean | undefined;
  /** It has single precision. */
  isSingle?: boolean;
}

const MAX_DEPTH = 200;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' };
const STRING = /(b|r|u|@)?("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/sy;
const NUMBER = /([-+]?(?:0x[\da-f]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?))(u?l{0,2}|[fdn])(?![\w.])/iy;
const SPECIAL_NUMBER = /(?:float\(['"]|math\.|Double\.)?(-|NEGATIVE_)?(?:POSITIVE_)?(inf(?:inity)?|nan)\b(?:['"]\))?/iy;
const CONSTANT = /(?:True|False|true|false|None|null|NULL|nullptr|undefined)\b/y;
const CONSTRUCTOR =
  /(?:frozenset|set|Set\.of|new Set|List\.of|Arrays\.asList|Map\.of|new Map)(?=\()|new [\w.]+(?:\[\])+ *(?=\{)/y;
const KEYWORD = /,\s*(\w+) *=/y;
const PATTERN = /\{\{(?:any\}\}|number\}\}|\/.*?\/\}\})/y;

export function parseValue(text: string, notation: Notation): Value {
  const reader = new Reader(text.trim(), notation);
  return reader.value(0, '') ?? { type: 'object', text: text.trim() };
}

/** Whether every quote and bracket is closed. If not, it is a slip and no object's way to show itself. */
export function isBalanced(text: string): boolean {
  return !/^[bru]?["'[({]/.test(text) || new Reader(text, {}).skipTo('');
}

/** What a function gives that returns no value. */
export function isNothing(value: Value): boolean {
  return value.type === 'constant' && (value.content === 'none' || value.content === 'undefined');
}

class Reader {
  private at = 0;

  constructor(
    private readonly source: string,
    private readonly notation: Notation,
  ) {}

  /** Reads up to one of `stops`, or to the end if there are none. */
  value(depth: number, stops: string): Value | undefined {
    this.take(/\s*/y);
    const start = this.at;
    const literal = depth < MAX_DEPTH ? this.literal(depth) : undefined;
    this.take(/\s*/y);
    if (literal && this.isAt(stops)) return literal;
    this.at = start;
    if (!this.skipTo(stops) || this.at === start) return undefined;
    return { type: 'object', text: this.source.slice(start, this.at).trim() };
  }

  skipTo(stops: string): boolean {
    const open: string[] = [];
    while (open.length > 0 || !this.isAt(stops)) {
      const character = this.source[this.at];
      if (character === undefined) return false;
      if (this.take(PATTERN) || this.take(STRING)) continue;
      if (/["']/.test(character) && !/\w/.test(this.source[this.at - 1] ?? '')) return false;
      if (character === open.at(-1)) open.pop();
      else if (character in CLOSERS) open.push(CLOSERS[character] ?? '');
      this.at++;
    }
    return true;
  }

  private literal(depth: number): Value | undefined {
    if (this.take(PATTERN)) return undefined;
    const scalar = this.string() ?? this.number() ?? this.constant() ?? this.array(depth);
    if (scalar) return scalar;
    const name = this.take(CONSTRUCTOR)?.[0];
    const collection = this.collection(depth);
    if (!name || !collection) return collection;
    return constructed(name, collection, name + collection.text);
  }

  private string(): Value | undefined {
    const [text, prefix, quoted = ''] = this.take(STRING) ?? [];
    if (text === undefined) return undefined;
    const content = prefix === 'r' ? quoted.slice(1, -1) : unescaped(quoted.slice(1, -1));
    if (prefix === '@') return objectValue(content, this.notation);
    if (this.notation.hasCharacters && text.startsWith("'") && [...content].length === 1) {
      return this.numberOf('character', text, String(content.codePointAt(0)));
    }
    return { type: prefix === 'b' ? 'bytes' : 'string', text, content };
  }

  private number(): Value | undefined {
    const [text, digits, suffix = ''] = this.take(NUMBER) ?? [];
    if (text && digits) {
      const isDecimal = !/x/i.test(digits) && /[.efd]/i.test(text);
      const number = this.numberOf(isDecimal ? 'decimal' : 'whole', text, digits.replace(/^\+|_/g, ''));
      return /f/i.test(suffix) ? { ...number, isSingle: true } : number;
    }
    const [special, sign, name = ''] = this.take(SPECIAL_NUMBER) ?? [];
    if (special === undefined) return undefined;
    return this.numberOf('decimal', special, /nan/i.test(name) ? 'NaN' : `${sign ? '-' : ''}Infinity`);
  }

  private numberOf(kind: NumberValue['kind'], text: string, content: string): Value & NumberValue {
    return { type: 'number', kind, text, content, isTyped: this.notation.hasNumberTypes };
  }

  private array(depth: number): Value | undefined {
    const [opening, ...names] = this.take(ARRAY_MAKER) ?? [];
    const data = opening && this.value(depth + 1, ',)');
    if (!data) return undefined;
    const named = new Map<string, Value>();
    for (let found = this.take(KEYWORD); found; found = this.take(KEYWORD)) {
      const value = this.value(depth + 1, ',)');
      if (!value) return undefined;
      named.set(found[1] ?? '', value);
    }
    const text = `${opening}${[data.text, ...[...named].map(([name, value]) => `${name}=${value.text}`)].join(', ')})`;
    return this.take(/\)/y) && madeBy(names.find(Boolean) ?? '', data, named, text);
  }

  private constant(): Value | undefined {
    const [text] = this.take(CONSTANT) ?? [];
    if (text === undefined) return undefined;
    const content = text.toLowerCase().replace('nullptr', 'null');
    const isNumber = this.notation.boolsAreNumbers && /true|false/.test(content);
    return isNumber
      ? this.numberOf('truth', text, content === 'true' ? '1' : '0')
      : { type: 'constant', text, content };
  }

  private collection(depth: number): Value | undefined {
    const opener = this.source[this.at] ?? '';
    const closer = CLOSERS[opener];
    if (!closer) return undefined;
    this.at++;
    const items: Value[] = [];
    const entries: [Value, Value][] = [];
    let hasComma = false;
    for (this.take(/\s*/y); this.source[this.at] !== closer; this.take(/\s*/y)) {
      const item = this.value(depth + 1, `,${closer}${opener === '{' ? ':' : ''}`);
      if (!item) return undefined;
      if (this.take(/:/y)) {
        const value = this.value(depth + 1, `,${closer}`);
        if (!value) return undefined;
        const isBare = this.notation.hasBareKeys && item.type !== 'string';
        entries.push([isBare ? { type: 'string', text: item.text, content: item.text } : item, value]);
      } else {
        items.push(item);
      }
      hasComma = this.take(/,/y) !== undefined;
    }
    this.at++;
    if (entries.length > 0 && items.length > 0) return undefined;
    const inside = [...items.map(({ text }) => text), ...entries.map(([key, value]) => `${key.text}: ${value.text}`)];
    const text = `${opener}${inside.join(', ')}${opener === '(' && items.length === 1 && hasComma ? ',' : ''}${closer}`;
    const { bracesAreSets, hasBareKeys } = this.notation;
    if (opener === '(') return { type: 'tuple', text, items };
    if (opener === '[') return { type: 'list', text, items };
    if (items.length === 0 && (entries.length > 0 || bracesAreSets || hasBareKeys)) {
      return { type: 'map', text, entries, isRecord: hasBareKeys || undefined };
    }
    return { type: bracesAreSets ? 'set' : 'list', text, items };
  }

  private isAt(stops: string): boolean {
    return stops === '' ? this.at === this.source.length : stops.includes(this.source[this.at] ?? '\0');
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source) ?? undefined;
    if (found) this.at = pattern.lastIndex;
    return found;
  }
}

function constructed(name: string, argumentList: Value, text: string): Value | undefined {
  if (!('items' in argumentList)) return undefined;
  const [first] = argumentList.items;
  const takesOneCollection = /^(?:frozenset|set|new Set|new Map)$/.test(name);
  const items = takesOneCollection && first && 'items' in first ? first.items : argumentList.items;
  if (/set/i.test(name) && !name.endsWith(']')) return { type: 'set', text, items };
  if (name !== 'Map.of' && name !== 'new Map') return { type: 'list', text, items };
  const flat = name === 'Map.of' ? items : items.flatMap((pair) => ('items' in pair ? pair.items : []));
  const entries = flat.flatMap((key, index): [Value, Value][] => {
    const value = flat[index + 1];
    return index % 2 === 0 && value ? [[key, value]] : [];
  });
  return { type: 'map', text, entries };
}

/** An object that shows itself as `9` is still no number, and must not look like one. A text of several lines is quoted. */
function objectValue(shown: string, notation: Notation): Value {
  const lines = shown.split('\n').map((line) => line.trimEnd());
  if (lines.length > 1) return { type: 'object', text: `<object ${JSON.stringify(lines.join('\n'))}>` };
  const text = shown.trim();
  const looksPlain =
    text === '' || !isBalanced(text) || text.startsWith('@') || parseValue(text, notation).type !== 'object';
  return { type: 'object', text: looksPlain ? `<object ${text}>` : text };
}

function unescaped(text: string): string {
  const escapeCode = /\\(?:u\{([\da-fA-F]+)\}|U([\da-fA-F]{8})|u([\da-fA-F]{4})|x([\da-fA-F]{2})|([0-7]{1,3})|(.))/gs;
  return text.replace(escapeCode, (whole, braced, long, short, byte, octal, single: string | undefined) => {
    if (single !== undefined) return ESCAPES[single] ?? (/[\\'"]/.test(single) ? single : whole);
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(braced ?? long ?? short ?? byte, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}
