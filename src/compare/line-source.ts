// An expected line with patterns → the regular expression for the lines that it stands for.
import { RE2JS } from 're2js';
import { type CompareOptions, composed, isBlank, isDigit, trimEnd } from './options.ts';
import { NUMBER, type Part, WORD } from './pattern.ts';

const SPACE = String.raw`[\s\p{Zs}]`;

export function lineSource(parts: Part[], options: CompareOptions): string {
  if (options.spaces === 'ignore') return sourceIgnoringSpaces(parts, options);
  const sources = parts.map((part, index) => {
    const mayEndLine = index === parts.length - 2 && parts[index + 1]?.kind === 'any';
    return part.kind === 'literal' ? literalSource(part.text, options, mayEndLine) : sourceOf(part, options);
  });
  const lead = options.spaces === 'collapse' ? '[ \\t]*' : '';
  const tail = options.spaces === 'exact' ? '' : '[ \\t]*';
  return lead + sources.join('') + tail;
}

/** `mayEndLine`: only `{{any}}` follows, so the spaces that end this text may be trailing ones, which do not count. */
function literalSource(text: string, options: CompareOptions, mayEndLine: boolean): string {
  const body = trimEnd(text);
  if (mayEndLine && body !== text && options.spaces !== 'exact') {
    return `${literalSource(body, options, false)}(?:${literalSource(text.slice(body.length), options, false)}|$)`;
  }
  const pieces = options.spaces === 'collapse' ? text.split(/[ \t]+/) : [text];
  return pieces.map((piece) => sourceOf({ kind: 'literal', text: piece }, options)).join('[ \\t]+');
}

/** White space may come and go between any two characters or patterns, but for where it parts two digits. */
function sourceIgnoringSpaces(parts: Part[], options: CompareOptions): string {
  const atoms = atomsOf(parts, options);
  const isNumeric = (part?: Part) => part?.kind === 'number' || (part?.kind === 'literal' && isDigit(part.text));
  const sources = atoms.map(({ part, followsSpace }, index) => {
    const [before, after] = [atoms[index - 1], atoms[index + 1]];
    let gap = `${SPACE}*`;
    if (isNumeric(before?.part) && isNumeric(part)) gap = followsSpace ? `${SPACE}+` : '';
    if (part.kind !== 'any') return gap + sourceOf(part, options);
    // It must not take a digit off the number beside it.
    const first = followsSpace && isNumeric(before?.part) ? String.raw`\P{Nd}` : '';
    const last = after?.followsSpace && isNumeric(after.part) ? String.raw`\P{Nd}` : '';
    return first && last ? `${first}(?:.*?${last})?` : `(?:${first}.*?${last})?`;
  });
  return `${sources.join('')}${SPACE}*`;
}

/** The patterns, and each literal character that is not white space. */
function atomsOf(parts: Part[], options: CompareOptions): { part: Part; followsSpace: boolean }[] {
  const pieces = parts.flatMap((part): Part[] =>
    part.kind === 'literal' ? [...composed(part.text, options)].map((text) => ({ kind: 'literal', text })) : [part],
  );
  const isSpace = (part?: Part) => part?.kind === 'literal' && isBlank(part.text);
  return pieces.flatMap((part, index) => (isSpace(part) ? [] : { part, followsSpace: isSpace(pieces[index - 1]) }));
}

export function sourceOf(part: Part, options: CompareOptions): string {
  switch (part.kind) {
    case 'any':
      return '.*?';
    case 'number':
      return part.group ? `(?P<${part.group}>${NUMBER})` : NUMBER;
    case 'word':
      return part.group ? `(?P<${part.group}>${WORD})` : WORD;
    case 'regex':
      return `(?:${part.source})`;
    case 'literal':
      return `(?${options.letterCase === 'ignore' ? 'i' : ''}:${RE2JS.quote(composed(part.text, options))})`;
  }
}
