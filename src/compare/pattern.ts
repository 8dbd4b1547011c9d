// The patterns of expected text. All else is literal, `{{name}}` included, and no pattern spans lines.
//
//   {{any}}      any text within the line, or none
//   {{number}}   a decimal number, with or without sign, fraction and exponent
//   {{/regex/}}  RE2 syntax, which runs in linear time; it ends at the first `/}}`
//   {{=name}}    one word, up to white space; and the same word wherever that name recurs
//   {{lines}}    alone on a line: any number of lines
//   {{"{{"}}     a literal `{{`
import { RE2JS } from 're2js';
import { causeOf } from '../base/user-error.ts';

export type Part =
  | { kind: 'literal'; text: string }
  | { kind: 'any' }
  | { kind: 'number'; group?: string }
  | { kind: 'word'; name: string; group?: string }
  | { kind: 'regex'; source: string };

export const UNSIGNED = String.raw`(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`;
export const NUMBER = `[-+]?${UNSIGNED}`;

export const WORD = String.raw`[^\s\p{Z}]+`;

const ESCAPE = '{{"{{"}}';
const LINES = '{{lines}}';

export function isLinesPattern(line: string): boolean {
  return line.trim() === LINES;
}

export function parseLine(line: string): Part[] {
  const parts: Part[] = [];
  const opening = /\{\{(?:any\}\}|number\}\}|=[\w-]{1,60}\}\}|"\{\{"\}\}|\/)/g;
  const lastRegexEnd = line.lastIndexOf('/}}');
  let literal = '';
  let from = 0;
  for (let found = opening.exec(line); found; found = opening.exec(line)) {
    const [token] = found;
    if (token === '{{/' && lastRegexEnd < opening.lastIndex) continue;
    literal += line.slice(from, found.index);
    from = opening.lastIndex;
    if (token === ESCAPE) {
      literal += '{{';
      continue;
    }
    if (literal) parts.push({ kind: 'literal', text: literal });
    literal = '';
    if (token === '{{/') {
      const end = line.indexOf('/}}', from);
      parts.push({ kind: 'regex', source: line.slice(from, end) });
      from = opening.lastIndex = end + 3;
    } else if (token.startsWith('{{=')) {
      parts.push({ kind: 'word', name: token.slice(3, -2) });
    } else {
      parts.push({ kind: token === '{{any}}' ? 'any' : 'number' });
    }
  }
  literal += line.slice(from);
  return literal ? [...parts, { kind: 'literal', text: literal }] : parts;
}

export function writeLine(parts: readonly Part[]): string {
  let literal = '';
  const written = parts.map((part, index) => {
    if (part.kind === 'literal') {
      // Two pieces of text may spell a pattern between them.
      literal = (parts[index - 1]?.kind === 'literal' ? literal : '') + part.text;
      return parts[index + 1]?.kind === 'literal' ? '' : escapeText(literal);
    }
    if (part.kind === 'regex') return `{{/${part.source}/}}`;
    return part.kind === 'word' ? `{{=${part.name}}}` : `{{${part.kind}}}`;
  });
  return written.join('');
}

/** A line's text without its patterns. */
export function literalText(parts: readonly Part[]): string {
  return parts.map((part) => (part.kind === 'literal' ? part.text : '')).join('');
}

/** The same for a line as it is written. It undoes `escapeLine`. */
export function withoutPatterns(line: string): string {
  return literalText(parseLine(line));
}

/** Whether it has `{{=name}}` anywhere. */
export function hasNames(text: string): boolean {
  const isWord = (part: Part) => part.kind === 'word';
  return text.includes('{{=') && text.split('\n').some((line) => parseLine(line).some(isWord));
}

export function hasPattern(line: string): boolean {
  return line.includes('{{') && (isLinesPattern(line) || parseLine(line).some((part) => part.kind !== 'literal'));
}

/** Expected text that matches exactly this line. */
export function escapeLine(line: string): string {
  return hasPattern(line) || line.includes(ESCAPE) ? escapeText(line) : line;
}

/** For a piece of a line, whose braces may meet those of a pattern beside it. */
export function escapeText(text: string): string {
  return text.replaceAll('{{', ESCAPE);
}

/** The regular expressions in expected text that do not compile, with lines and columns counted from 1. */
export function patternMistakes(expected: string): { line: number; column: number; message: string }[] {
  if (!expected.includes('{{/')) return [];
  return expected.split('\n').flatMap((text, index) =>
    parseLine(text).flatMap((part) => {
      if (part.kind !== 'regex') return [];
      try {
        RE2JS.compile(part.source);
        return [];
      } catch (error) {
        const written = `{{/${part.source}/}}`;
        const message = `${written} is not a valid pattern (${causeOf(error)}). Use RE2 syntax, which has no look-around or back-references, or write ${ESCAPE} for a literal {{.`;
        return [{ line: index + 1, column: text.indexOf(written) + 1, message }];
      }
    }),
  );
}
