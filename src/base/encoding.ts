// Text as people save it: UTF-8 or UTF-16 with or without a BOM, or Windows-1252; any line ends.

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** The text of a file, without its BOM and with `\n` line ends. */
export function decodeText(bytes: Uint8Array): string {
  return decodeAs(bytes, detectEncoding(bytes)).replace(/\r\n?/g, '\n');
}

export function detectEncoding(bytes: Uint8Array): Encoding {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // Without a BOM, UTF-16 shows as a NUL beside each of the first characters.
  if (bytes.length >= 2 && bytes.length % 2 === 0) {
    if (first !== 0 && second === 0 && !bytes[3]) return 'utf-16le';
    if (first === 0 && second !== 0 && !bytes[2]) return 'utf-16be';
  }
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return 'windows-1252';
  }
}

export function hasBom(bytes: Buffer): boolean {
  return /^(?:efbbbf|fffe|feff)/.test(bytes.toString('hex', 0, 3));
}

// Some Node releases decode Windows-1252 as Latin-1, which differs in these 32 places.
const WINDOWS_1252_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Drops the BOM, and leaves line ends as they are. */
export function decodeAs(bytes: Uint8Array, encoding: Encoding): string {
  if (encoding !== 'windows-1252') return new TextDecoder(encoding).decode(bytes);
  return Buffer.from(bytes)
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252_HIGH.charAt(character.charCodeAt(0) - 0x80));
}

/** The reverse of `decodeAs`. A BOM is written if the text begins with one. */
export function encodeAs(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  return Buffer.from(
    text.replace(/[^\0-\xff]/g, (character) => String.fromCharCode(0x80 + WINDOWS_1252_HIGH.indexOf(character))),
    'latin1',
  );
}
