// YAML → plain data in which every scalar is the text as written, so that `007`, `no` and `~` stay what they are.
// The schema turns text into numbers where it wants them.
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  type YAMLError,
} from 'yaml';
import type { Keys } from './types.ts';

export interface Mistake {
  line: number;
  column: number;
  message: string;
  /** Where it is not the spec itself. */
  file?: string;
}

export type ParsedYaml = ReturnType<typeof parseYaml>;

/** The nodes that each series of keys leads to. */
type Places = Map<string, { key: unknown; value: unknown }>;

const MAX_VALUES = 500_000;
const MAX_EXPANDED_CHARACTERS = 32 * 2 ** 20;
const MAX_DEPTH = 20;

const NO_TABS = 'This line is indented with a tab, which YAML forbids. Use spaces.';

class TooLarge extends Error {}

export function isYamlName(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

export function parseYaml(source: string) {
  const lineCounter = new LineCounter();
  // Repeated keys are found below: the parser's own search is quadratic.
  const document = parseDocument(source, { schema: 'failsafe', lineCounter, prettyErrors: false, uniqueKeys: false });
  const positionAt = (offset: number) => {
    const { line, col } = lineCounter.linePos(offset);
    return { line: Math.max(line, 1), column: Math.max(col, 1) };
  };
  const positionOf = (node: unknown) => positionAt((isNode(node) && node.range?.[0]) || 0);

  const lines = source.split('\n');
  const mistakes: Mistake[] = [...document.errors, ...document.warnings].map((error) => {
    const position = positionAt(error.pos[0]);
    return { ...position, message: explain(error, lines[position.line - 1] ?? '') };
  });
  const places: Places = new Map();
  const report = (node: unknown, message: string) => mistakes.push({ ...positionOf(node), message });
  const data = mistakes.length > 0 ? undefined : toData(document, places, report);
  const pasted = mistakes.length > 0 || hasOddKey(places) ? pastingMistake(lines, mistakes) : undefined;
  return {
    /** Of no use if there are mistakes. */
    data,
    mistakes: pasted ? [pasted] : mistakes,
    /** The value that the keys lead to or, where they lead nowhere, the nearest thing on the way. */
    locate(keys: Keys, part?: 'key') {
      const length = [...keys, ''].findLastIndex((_, count) => places.has(keys.slice(0, count).join('\0')));
      const place = places.get(keys.slice(0, Math.max(length, 0)).join('\0'));
      const type = isScalar(place?.value) ? place.value.type : undefined;
      const style = { isBlock: type === 'BLOCK_LITERAL', isQuoted: type === 'QUOTE_DOUBLE' || type === 'QUOTE_SINGLE' };
      return { ...positionOf(part === 'key' ? (place?.key ?? place?.value) : place?.value), ...style };
    },
  };
}

/** What pasting leaves behind sets off many errors, none of which names it. */
function pastingMistake(lines: string[], mistakes: Mistake[]): Mistake | undefined {
  const causes: [RegExp, string][] = [
    [
      /(?<=^ *(?:- *)?)[\u00a0\u2000-\u200b\u3000]|(?<=^[ -]*[\w-]+:)\u00a0/,
      'This is a no-break space or its like, as pasting leaves behind. Replace each with a plain space.',
    ],
    [/^\t/, NO_TABS],
    [/^```/, 'This is a Markdown fence, pasted along with the spec. Remove it, and the one at the end.'],
  ];
  for (const [pattern, message] of mistakes.length > 0 ? causes : causes.slice(0, 1)) {
    const index = lines.findIndex((line) => pattern.test(line.slice(0, 200)));
    if (index >= 0) return { line: index + 1, column: (lines[index] ?? '').slice(0, 200).search(pattern) + 1, message };
  }
  return undefined;
}

function hasOddKey(places: Places): boolean {
  return (
    places.size <= 1 || [...places.keys()].some((keys) => /(?:^|\0)-?[\u00a0\u2000-\u200b\u3000]|:\u00a0/.test(keys))
  );
}

function toData(document: Document, places: Places, report: (node: unknown, message: string) => void): unknown {
  const anchors = new Map<string, Node>();
  let values = 0;
  let characters = 0;

  function convert(written: unknown, keys: Keys, key?: unknown): unknown {
    const node = isAlias(written) ? anchors.get(written.source) : written;
    if (isAlias(written) && !node) {
      report(written, `No anchor &${written.source} stands above. If this is text, put it in quotes.`);
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, node);
    if (++values > MAX_VALUES || keys.length > MAX_DEPTH || characters > MAX_EXPANDED_CHARACTERS) {
      report(
        written,
        `With its aliases written out, the spec is too large: the limits are ${MAX_VALUES} values, 32 MB and ${MAX_DEPTH} levels. Split it, or use fewer aliases.`,
      );
      throw new TooLarge();
    }
    places.set(keys.join('\0'), { key, value: node });
    if (isSeq(node)) return node.items.map((item, index) => convert(item, [...keys, index]));
    if (isMap(node)) {
      const merged = node.items
        .filter((pair) => String(pair.key) === '<<')
        .flatMap((pair) => convert(pair.value, keys, key));
      places.set(keys.join('\0'), { key, value: node });
      const own = new Map<string, unknown>();
      for (const pair of node.items) {
        const name = String(pair.key);
        if (own.has(name)) {
          report(pair.key, `The key "${name}" is given twice. Remove one, or begin a new item with "- ".`);
        }
        if (name !== '<<') own.set(name, convert(pair.value, [...keys, name], pair.key));
      }
      return Object.assign({}, ...merged.reverse(), Object.fromEntries(own));
    }
    if (!isScalar(node)) return '';
    const text = String(node.value ?? '');
    characters += text.length;
    if (node.type === 'PLAIN' && text === '' && (node.anchor || node.tag)) report(node, QUOTE_IT);
    return text;
  }

  try {
    return convert(document.contents, []);
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

const QUOTE_IT = 'YAML gives a meaning to text that begins with !, &, *, @, % or `. Put it in quotes.';

function explain(error: YAMLError, line: string): string {
  if (error.code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) return NO_TABS;
  if (error.code === 'TAG_RESOLVE_FAILED' || error.code === 'BAD_SCALAR_START') return QUOTE_IT;
  if (error.code === 'MULTIPLE_DOCS') {
    return 'A second YAML document begins here. Remove the ---, or give it a file of its own.';
  }
  if (error.code === 'RESOURCE_EXHAUSTION') return 'The spec is nested too deeply. Check its brackets.';
  return `This is not valid YAML (${error.message.replace(/\.$/, '')}). Check the indentation, and put text that holds ": ", "#" or brackets in quotes.`;
}
