// A download and a gradebook write one name in different ways.

import { rotations } from '../base/text/words.ts';

/** A name's letters from each of its parts on, so that "Last, First", "First Last" and Canvas's "lastfirst" all meet. */
export function spellings(name: string): string[] {
  return rotations(partsOf(name));
}

/** Whether `text` has every part of `name`, in any order. That confirms an id, but is too loose to find a student by. */
export function holdsName(text: string, name: string): boolean {
  const letters = lettersOf(text);
  const parts = partsOf(name);
  return parts.length > 0 && parts.every((part) => letters.includes(part));
}

/** Whether `text` has some part of `name`, with or without its accents. Beside an equal id, that is no chance. */
export function sharesName(text: string, name: string): boolean {
  const bare = (letters: string) => letters.normalize('NFD').replace(/\p{M}/gu, '');
  return (
    holdsName(text, name) || partsOf(name).some((part) => part.length > 2 && bare(lettersOf(text)).includes(bare(part)))
  );
}

export function lettersOf(name: string): string {
  return partsOf(name).join('');
}

function partsOf(name: string): string[] {
  const folded = name.normalize('NFC').toLowerCase();
  return folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
