import { diffArrays } from 'diff';
import { visible } from '../base/text/visible.ts';
import type { Difference } from '../results/types.ts';

export interface Piece {
  /** Safe to show: invisible characters are spelled out, and where only spacing differs, spaces are dots. */
  text: string;
  marked: boolean;
}

const TOKEN = /\s|⟨[^⟩]*⟩|[\p{L}\p{M}\p{N}]+(?:\.\d+)?|./gsu;

/** Both lines of a difference, with the words that differ marked. Spaces are marked only if nothing else differs. */
export function markDifference({ expected, actual }: Difference): { expected: Piece[]; actual: Piece[] } {
  if (expected?.focus || actual?.focus) return { expected: inFocus(expected), actual: inFocus(actual) };
  const wanted = expected?.text.match(TOKEN) ?? [];
  const got = actual?.text.match(TOKEN) ?? [];
  const unmarked = { expected: pieces(wanted, new Set()), actual: pieces(got, new Set()) };
  if (!expected || !actual || expected.text.includes('{{')) return unmarked;
  const onlySpaces = expected.text.replace(/\s/g, '') === actual.text.replace(/\s/g, '');
  const compared = (tokens: string[]) => [...tokens.entries()].filter(([, token]) => onlySpaces || token !== ' ');
  const changes = diffArrays(compared(wanted), compared(got), { comparator: (a, b) => a[1] === b[1] });
  const indexes = (side: 'removed' | 'added') =>
    new Set(changes.flatMap((change) => (change[side] ? change.value.map(([index]) => index) : [])));
  const [removed, added] = [indexes('removed'), indexes('added')];
  // Marks all over two unrelated lines point at nothing.
  const isMostOf = (changed: Set<number>, tokens: string[]) =>
    changed.size > 3 && 2 * changed.size >= compared(tokens).length;
  if (!onlySpaces && isMostOf(removed, wanted) && isMostOf(added, got)) return unmarked;
  const dotted = (tokens: string[]) => (onlySpaces ? tokens.map((token) => (token === ' ' ? '·' : token)) : tokens);
  return { expected: pieces(dotted(wanted), removed), actual: pieces(dotted(got), added) };
}

/** The rest of the line may differ too, but that does not count. */
function inFocus(line: Difference['actual']): Piece[] {
  const { text = '', focus: [from, to] = [0, 0] } = line ?? {};
  const texts = [text.slice(0, from), text.slice(from, to), text.slice(to)];
  return texts.flatMap((each, index) => (each === '' ? [] : { text: visible(each), marked: index === 1 }));
}

function pieces(tokens: string[], changed: Set<number>): Piece[] {
  const merged: Piece[] = [];
  for (const [index, token] of tokens.entries()) {
    const marked = changed.has(index) || (token === ' ' && changed.has(index - 1) && changed.has(index + 1));
    const text = visible(token);
    const last = merged.at(-1);
    if (last?.marked === marked) last.text += text;
    else merged.push({ text, marked });
  }
  return merged;
}
