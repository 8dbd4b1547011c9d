// Edits to a spec's text. Each is a splice, so every other byte stays: comments, order, quoting and spacing.
import { isMap, isNode, isScalar, isSeq, type Node, parseDocument, stringify, type YAMLMap } from 'yaml';
import type { Keys } from '../types.ts';

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** `quoted` writes on one line in JSON, which is ugly but right wherever it stands. */
export type Style = 'block' | 'quoted';

const IN_ONE_LINE = { collectionStyle: 'flow', lineWidth: 0 } as const;

export class YamlEditor {
  private readonly document: ReturnType<typeof parseDocument>;

  constructor(private readonly source: string) {
    this.document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false });
  }

  /** Sets text under a key, which is added if it is not there. Undefined if the mapping is reached only by an alias. */
  setText(keys: Keys, text: string, style: Style): Splice | undefined {
    return this.set(keys, (isFlow, indent) =>
      isFlow || style === 'quoted' ? JSON.stringify(text) : blockOf(text, indent),
    );
  }

  setNumber(keys: Keys, number: number): Splice | undefined {
    return this.set(keys, () => String(number));
  }

  /** They lead nowhere if no case that is written out in place has the name. */
  keysOfCase(name: string): Keys {
    const list = this.document.get('cases', true);
    return ['cases', isSeq(list) ? list.items.findIndex((item) => isMap(item) && item.get('name') === name) : -1];
  }

  private set(keys: Keys, write: (isFlow: boolean, indent: string) => string): Splice | undefined {
    const map = this.document.getIn(keys.slice(0, -1), true);
    if (!isMap(map)) return undefined;
    const key = String(keys.at(-1));
    const old = map.items.find((pair) => String(pair.key) === key)?.value;
    const indent = ' '.repeat(this.columnOf(map.items[0]?.key));
    const value = write(map.flow === true, indent);
    if (!isNode(old)) {
      const at = map.flow ? this.endOf(map.items.at(-1)?.value) : this.lineEnd(this.endOf(map));
      return { start: at, end: at, text: `${map.flow ? ', ' : `\n${indent}`}${key}: ${value}` };
    }
    const start = old.range?.[0] ?? 0;
    const space = this.source[start - 1] === ':' ? ' ' : '';
    if (map.flow) return { start, end: this.endOf(old), text: space + value };
    // A comment on the value's first line stays on that line.
    const isBlock = isScalar(old) && old.type?.startsWith('BLOCK');
    const end = this.lineEnd(this.endOf(old));
    const comment = isBlock
      ? this.source.slice(start, this.lineEnd(start)).replace(/^\S+/, '')
      : this.source.slice(this.endOf(old), end);
    const kept = comment.includes('#') ? comment.replace(/^#/, ' #') : '';
    return { start, end, text: space + value.replace(/$/m, () => kept) };
  }

  /** Undefined if `cases` is not a list written out in place. */
  appendCases(cases: readonly Record<string, unknown>[], style: Style): Splice | undefined {
    const list = this.document.get('cases', true);
    if (!isSeq(list) || !list.range) return undefined;
    const root = this.document.contents as YAMLMap;
    if (list.flow && (list.items.length > 0 || root.flow)) {
      const at = list.items.length > 0 ? this.endOf(list.items.at(-1)) : list.range[0] + 1;
      const added = cases.map((each) => JSON.stringify(each)).join(', ');
      return { start: at, end: at, text: list.items.length > 0 ? `, ${added}` : added };
    }
    const indent = list.flow ? '  ' : ' '.repeat(this.columnOf(list));
    const items = cases.map((each) => `${indent}- ${itemOf(each, `${indent}  `, style)}`).join('\n\n');
    if (list.flow) {
      const start = this.source.slice(0, list.range[0]).trimEnd().length;
      const end = this.lineEnd(list.range[1]);
      return { start, end, text: `${this.source.slice(list.range[1], end)}\n${items}` };
    }
    const at = this.lineEnd(this.endOf(list));
    return { start: at, end: at, text: `\n\n${items}` };
  }

  apply(splices: readonly Splice[]): string {
    const edited = splices
      .toSorted((a, b) => b.start - a.start)
      .reduce((text, splice) => text.slice(0, splice.start) + splice.text + text.slice(splice.end), this.source);
    return edited.endsWith('\n') ? edited : `${edited}\n`;
  }

  /** Where a node's own text ends, before any comments or blank lines that follow. */
  private endOf(node: unknown): number {
    if ((isMap(node) || isSeq(node)) && !node.flow) {
      const last = node.items.at(-1);
      return this.endOf(isMap(node) ? Object(last).value : last);
    }
    const [start = 0, end = 0] = (node as Node | undefined)?.range ?? [];
    // The blank lines that end a `|+` block are part of its text.
    if (isScalar(node) && /^[|>]\d?\+/.test(this.source.slice(start, start + 3))) {
      return this.source[end - 1] === '\n' ? end - 1 : end;
    }
    return start + this.source.slice(start, end).trimEnd().length;
  }

  private lineEnd(offset: number): number {
    const end = this.source.indexOf('\n', offset);
    return end < 0 ? this.source.length : end;
  }

  private columnOf(node: unknown): number {
    const offset = (isNode(node) && node.range?.[0]) || 0;
    return offset - this.source.lastIndexOf('\n', offset - 1) - 1;
  }
}

/** The first line follows the dash, and the others are indented. */
function itemOf(written: Record<string, unknown>, indent: string, style: Style): string {
  const yamlOf = (value: unknown): string => {
    if (style === 'block' && Array.isArray(value) && value.some((item) => typeof item === 'object')) {
      const itemAt = (item: unknown) =>
        typeof item === 'object' ? itemOf({ ...item }, `${indent}    `, style) : yamlOf(item);
      return value.map((item) => `\n${indent}  - ${itemAt(item)}`).join('');
    }
    if (Array.isArray(value)) return `[${value.map(yamlOf).join(', ')}]`;
    if (typeof value !== 'string' || style === 'quoted') return JSON.stringify(value);
    if (value.endsWith('\n')) return blockOf(value, indent);
    return /^(?:-?\w|\.{1,2}\/)[\w ./-]*$/.test(value) && !value.endsWith(' ') ? value : JSON.stringify(value);
  };
  return Object.entries(written)
    .flatMap(([key, value]) =>
      value === undefined
        ? []
        : `${key}: ${key === 'compare' ? stringify(value, IN_ONE_LINE).trimEnd() : yamlOf(value)}`.replace(
            /^(\S+) \n/,
            '$1\n',
          ),
    )
    .join(`\n${indent}`);
}

/** Text as the value of a key that stands at `indent`. */
function blockOf(text: string, indent: string): string {
  const written = stringify({ k: text }, { schema: 'failsafe', blockQuote: 'literal', lineWidth: 0 }).slice(3, -1);
  return written.startsWith('|') ? written.replace(/\n(?!\n)/g, `\n${indent}`) : JSON.stringify(text);
}
