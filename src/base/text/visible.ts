// Untrusted text made fit to show: nothing in it can move a cursor, reorder a line or hide.

const NAMES: Record<string, string> = {
  '\0': 'NUL',
  '\b': 'backspace',
  '\t': 'tab',
  '\n': 'newline',
  '\r': 'carriage return',
  '\x1b': 'escape',
  '\u00a0': 'no-break space',
  '\u202f': 'narrow no-break space',
  '\u200b': 'zero-width space',
  '\ufeff': 'byte-order mark',
};

// The two joiners are left alone: emoji and several scripts are spelled with them.
const INVISIBLE = /(?![ \u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\ufffe\uffff]/gu;

/** One line, with each invisible character spelled out, as in `⟨tab⟩`. */
export function visible(text: string): string {
  return /^[ -~]*$/.test(text) ? text : text.replace(INVISIBLE, (character) => `⟨${characterName(character)}⟩`);
}

/** As `visible`, but line breaks and tabs keep their effect. */
export function visibleLines(text: string): string {
  return text.replace(/[^\n\t]+/g, visible);
}

/** Spells out the bytes of verbatim text that are not UTF-8, which JSON readers would refuse or mangle. */
export function spellBytes(verbatim: string): string {
  return verbatim.replace(/[\udc80-\udcff]/gu, (byte) => `⟨${characterName(byte)}⟩`);
}

export function characterName(character: string): string {
  if (/^[\udc80-\udcff]$/u.test(character)) {
    return `byte ${(character.charCodeAt(0) & 0xff).toString(16).toUpperCase()}`;
  }
  return NAMES[character] ?? `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Our own elision. The brackets and the count keep it from being taken for output. */
export function elision(characters: number): string {
  return `⟨${characters} more characters⟩`;
}

export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength + 24 ? text : text.slice(0, maxLength) + elision(text.length - maxLength);
}

/** A short, safe quotation for use inside a sentence. */
export function quote(text: string): string {
  return `"${visible(shorten(text, 60))}"`;
}
