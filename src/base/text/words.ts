// Small pieces of the sentences that messages are made of.

import { distance } from 'fastest-levenshtein';

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** `a, b or c` */
export function listOf(items: readonly string[], conjunction: 'and' | 'or'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** At most `most` of the items, and then one that counts the rest. */
export function firstFew(
  items: readonly string[],
  most: number,
  rest = (count: number) => `and ${count} more`,
): string[] {
  return items.length > most ? [...items.slice(0, most), rest(items.length - most)] : [...items];
}

/** `a, b and 3 more` */
export function listOfFew(items: readonly string[], most: number): string {
  const shown = firstFew(items, most, (count) => `${count} more`);
  return listOf(shown, 'and');
}

export function sizeInWords(bytes: number): string {
  const unit = ['B', 'KB', 'MB', 'GB'].findLastIndex((_, power) => power === 0 || bytes >= 1024 ** power);
  return `${Number((bytes / 1024 ** unit).toFixed(1))} ${['bytes', 'KB', 'MB', 'GB'][unit]}`;
}

/** Two sizes that differ, in bytes where rounding would hide that. */
export function sizesApart(a: number, b: number): string[] {
  const rounded = [a, b].map(sizeInWords);
  return rounded[0] === rounded[1] ? [a, b].map((bytes) => `${bytes.toLocaleString('en')} bytes`) : rounded;
}

/** A name's parts run together from each of them on, so that "Ada Byron" meets "Byron, Ada". */
export function rotations(parts: readonly string[]): string[] {
  return parts.map((_, cut) => [...parts.slice(cut), ...parts.slice(0, cut)].join(''));
}

/** The known name that `name` is most likely a slip for. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  // Swapping two letters is one slip, though it is two edits.
  const letters = (text: string) => [...text].sort().join('');
  const folded = (text: string) => text.slice(0, 100).toLowerCase();
  const ranked = known
    .map((candidate) => ({
      candidate,
      edits: letters(name) === letters(candidate) ? 1 : distance(folded(name), folded(candidate)),
    }))
    .filter(({ candidate, edits }) => edits <= Math.max(2, candidate.length / 3) && edits < candidate.length)
    // Two edits turn any short word into any other.
    .filter(({ candidate, edits }) => edits <= Math.max(candidate.length, name.length) / 2)
    .sort((a, b) => a.edits - b.edits);
  return ranked[0]?.candidate;
}

/** The fix for a name that is not among the known ones. */
export function suggest(name: string, known: readonly string[]): string {
  const near = nearest(name, known);
  if (near !== undefined) return `Did you mean "${near}"?`;
  const shown = known.slice(0, 24).map((candidate) => `"${candidate}"`);
  return `Use ${listOf(known.length > shown.length ? [...shown, 'another like them'] : shown, 'or')}.`;
}
