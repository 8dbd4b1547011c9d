// A download and a gradebook write one name in different ways.

import { rotations } from '../../base/text/words.ts';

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

export function lettersOf(name: string): string {
  return partsOf(name).join('');
}

function partsOf(name: string): string[] {
  const folded = name.normalize('NFC').toLowerCase();
  return folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
