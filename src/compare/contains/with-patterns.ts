// Finds a value that has patterns. What lies between one `{{any}}` or `{{lines}}` and the next is a piece, and each piece is
// one regular expression. RE2 cannot look around, so whether its words and numbers stand whole is checked afterwards.

import { RE2JS } from 're2js';
import { once } from '../../base/once.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { sourceOf } from '../line-source.ts';
import { type CompareOptions, hasLeeway } from '../options.ts';
import { isLinesPattern, type Part, parseLine, UNSIGNED } from '../pattern.ts';
import { type Finder, firstIndex, isNumber, isSame, type Printed, type Span, tokenise } from './printed.ts';

/** A pattern, or one token of the text around it. */
interface Atom {
  part: Part | { kind: 'lines' };
  /** The white space before it. */
  space: string;
}

interface Piece {
  atoms: (Atom & { part: Part; neighbours: (Atom | undefined)[] })[];
  /** How many line breaks may lie between the piece before and this one. */
  breaks: number;
}

type Matcher = ReturnType<RE2JS['matcher']>;
type Spend = (characters: number) => void;

const DIGITS = String.raw`(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|${UNSIGNED})`;
// A search takes longer with each instruction of its regular expression. One of this size is charged by the character.
const USUAL_SIZE = 10;

export interface Reach {
  withinLines: boolean;
  /** A regular expression takes as few whole tokens as it can, and leaves the rest for what follows. */
  isShortest: boolean;
}

export function patternFinder(value: string, printed: Printed, reach: Reach, spend: Spend): Finder {
  const pieces = piecesOf(atomsOf(value, printed.options)).map(({ atoms, breaks }) => ({
    find: remembering(pieceFinder(atoms, printed, reach, spend)),
    breaks,
  }));
  return (start) => {
    for (let from = start; ; from++) {
      const words = new Map<string, string>();
      let [to, fits] = [from, true];
      for (const [index, { find, breaks }] of pieces.entries()) {
        spend(1);
        const found = find(to);
        if (!found) return undefined;
        if (index === 0) from = found.from;
        else fits &&= printed.lineAt(found.from) - printed.lineAt(to) <= breaks;
        for (const [name, word] of found.words ?? []) {
          fits &&= (words.get(name) ?? word) === word;
          words.set(name, word);
        }
        to = found.to;
      }
      if (fits) return { from, to, words: [...words] };
    }
  };
}

/** A search from a later offset has the same answer, until it passes the place that was found. */
export function remembering(find: Finder): Finder {
  let last: { start: number; found: ReturnType<Finder> } | undefined;
  return (start) => {
    if (!last || start < last.start || start > (last.found?.from ?? Infinity)) last = { start, found: find(start) };
    return last.found;
  };
}

function atomsOf(value: string, options: CompareOptions): Atom[] {
  const parts = linesOf(value.normalize('NFC')).flatMap((line): Atom['part'][] => [
    ...(isLinesPattern(line) ? [{ kind: 'lines' as const }] : parseLine(line)),
    { kind: 'literal', text: '\n' },
  ]);
  const atoms: Atom[] = [];
  let space = '';
  for (const part of parts) {
    if (part.kind !== 'literal') {
      atoms.push({ part, space });
      space = '';
      continue;
    }
    let end = 0;
    for (const { text, from, to } of tokenise(part.text, options)) {
      atoms.push({ part: { kind: 'literal', text }, space: space + part.text.slice(end, from) });
      [space, end] = ['', to];
    }
    space += part.text.slice(end);
  }
  return atoms;
}

function piecesOf(atoms: readonly Atom[]): Piece[] {
  const pieces: Piece[] = [{ atoms: [], breaks: 0 }];
  for (const [index, { part, space }] of atoms.entries()) {
    const isGap = part.kind === 'any' || part.kind === 'lines';
    if (isGap && pieces.at(-1)?.atoms.length) pieces.push({ atoms: [], breaks: 0 });
    const piece = pieces.at(-1) as Piece;
    if (piece.atoms.length === 0) piece.breaks += part.kind === 'lines' ? Infinity : space.split('\n').length - 1;
    const [before, after] = [atoms[index - 1], atoms[index + 1]];
    const neighbours = [space === '' ? before : undefined, after?.space === '' ? after : undefined];
    if (part.kind !== 'any' && part.kind !== 'lines') piece.atoms.push({ part, space, neighbours });
  }
  return pieces.filter((piece) => piece.atoms.length > 0);
}

function pieceFinder(atoms: Piece['atoms'], printed: Printed, reach: Reach, spend: Spend): Finder {
  const { text, options } = printed;
  const sources = atoms.map(({ part, space, neighbours: [before] }, index) => {
    const isLoose = space !== '' || (part.kind === 'literal' && before?.part.kind === 'literal');
    const gap = reach.withinLines && !space.includes('\n') ? String.raw`[\t\p{Zs}]*` : String.raw`[\s\p{Z}]*`;
    const source = sourceIn(part, options);
    return (index > 0 && isLoose ? gap : '') + (part.kind === 'regex' ? source : `(?P<atom${index}>${source})`);
  });
  const regex = RE2JS.compile(sources.join(''), RE2JS.MULTILINE);
  const weight = Math.max(1, regex.programSize() / USUAL_SIZE);
  // The teacher's own expression may read to the end of the text before it settles on a short match.
  const mayReadOn = atoms.some(({ part }) => part.kind === 'regex');
  const match = regex.matcher(text);

  /** Undefined unless its words and numbers stand whole. `offset` is where the text that was searched begins. */
  const placeOf = (found: Matcher, offset: number, to: number): ReturnType<Finder> => {
    const isRight = ({ part, neighbours }: Piece['atoms'][number], index: number) => {
      if (part.kind === 'regex') return true;
      const edges = [offset + found.start(`atom${index}`), offset + found.end(`atom${index}`)];
      const own = text.slice(...edges);
      const isNear =
        part.kind !== 'literal' ||
        !isNumber(part.text) ||
        isSame(part.text, own.toLowerCase(), options) ||
        part.text === own;
      return isNear && edges.every((edge, side) => mayEndAt(edge, part, neighbours[side]?.part, printed));
    };
    if (!atoms.every(isRight)) return undefined;
    const words = atoms.flatMap(({ part }, index): [string, string][] =>
      part.kind === 'word' ? [[part.name, found.group(`atom${index}`) ?? '']] : [],
    );
    return { from: offset + found.start(), to, words };
  };

  // The text is cut one character beyond each end, so that `^`, `$` and `\b` still see what is there.
  const followedBy = once((tail: string) => RE2JS.compile(`(?:${sources.join('')})${tail}`, RE2JS.MULTILINE));
  const shorter = ({ from, to }: Span) => {
    const offset = Math.max(0, from - 1);
    const upTo = (end: number, tail: string) => {
      spend(16 + weight * (end - from));
      const found = followedBy(tail).matcher(text.slice(offset, end + 1));
      return found.find(from - offset) ? found : undefined;
    };
    const ends = printed.endsWithin({ from, to });
    for (const end of ends.slice(firstIndex(ends, (each) => upTo(each, '(?s:.)') !== undefined))) {
      const found = upTo(end, String.raw`(?s:.)\z`);
      const place = found && placeOf(found, offset, end);
      if (place) return place;
    }
    return undefined;
  };

  return (start) => {
    for (let from = start; from <= text.length; from = match.start() + 1) {
      if (mayReadOn) spend(weight * (text.length - from));
      if (!match.find(from)) break;
      spend(16 + weight * (match.end() - match.start()));
      const place = placeOf(match, 0, match.end());
      if (place) return (mayReadOn && reach.isShortest && shorter(place)) || place;
    }
    return undefined;
  };
}

function sourceIn(part: Part, options: CompareOptions): string {
  if (part.kind === 'number') return `[-+]?${DIGITS}`;
  if (part.kind !== 'literal' || !isNumber(part.text)) return sourceOf(part, options);
  return hasLeeway(part.text, options) ? `-?${DIGITS}` : `(?i:${[...part.text].map(RE2JS.quote).join(',?')})`;
}

/** A token may be cut only where the value has a pattern right against its text, and a number only by a regular expression. */
function mayEndAt(offset: number, part: Part, neighbour: Atom['part'] | undefined, printed: Printed): boolean {
  const cut = printed.tokenAcross(offset);
  if (!cut || neighbour?.kind === 'regex') return true;
  if (!neighbour || (part.kind === 'literal' && neighbour.kind === 'literal')) return false;
  // 1,234 is also two numbers with a comma between.
  const around = printed.text.slice(offset - 1, offset + 1);
  const isInNumber = isNumber(cut.text) && !(around.includes(',') && neighbour.kind !== 'any');
  return !isInNumber && !/^\d\d$/.test(around);
}
