// Verbatim text: any bytes as a string, with nothing lost. Valid UTF-8 stands for itself, and each other byte is a lone
// surrogate from U+DC80 to U+DCFF, as in Python's `surrogateescape`. So bytes can be split into lines, matched against
// patterns and hashed just as text is.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { decodeText } from './encoding.ts';
import { spellBytes } from './visible.ts';
import { plural } from './words.ts';

export const STRAY_BASE = 0xdc00;
const STRAY_BYTE = /[\udc80-\udcff]/u;
// All but tab, the line and page breaks, and the escape that begins a colour.
const CONTROL = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;
// Courses have students write these images. Their header is text, and a small one's pixels may look like text too.
const RAW_NETPBM = /^(?:P4\n|P[56]\s+(?:#[^\n]*\n)*\d+\s+\d+\s+(?:255|65535)\s)/;
const UTF8 = new TextEncoder();

export function fromVerbatim(verbatim: string): Uint8Array {
  const bytes = UTF8.encode(verbatim);
  if (!hasStrayBytes(verbatim)) return bytes;
  let end = 0;
  for (const character of verbatim) {
    const code = character.charCodeAt(0);
    if (code < 0x80 || (code >= STRAY_BASE + 0x80 && code <= STRAY_BASE + 0xff)) bytes[end++] = code & 0xff;
    else end += UTF8.encodeInto(character, bytes.subarray(end)).written;
  }
  return bytes.subarray(0, end);
}

export function hasStrayBytes(verbatim: string): boolean {
  return STRAY_BYTE.test(verbatim);
}

/** Text as a program must write it: in UTF-8. */
export function isUtf8Text(verbatim: string): boolean {
  return !hasStrayBytes(verbatim) && !CONTROL.test(verbatim) && !RAW_NETPBM.test(verbatim.slice(0, 500));
}

/** Text as a person may have saved it, in any encoding that we read. */
export function isText(verbatim: string): boolean {
  if (isUtf8Text(verbatim)) return true;
  const decoded = decodeText(fromVerbatim(verbatim));
  return isUtf8Text(decoded) && !decoded.includes('\ufffd');
}

/** So far from text that it has no lines to speak of. */
export function isBinary(verbatim: string): boolean {
  return (verbatim.includes('\0') || hasStrayBytes(verbatim)) && !isText(verbatim);
}

/** For results and reports, which hold only well-formed text. */
export function readable(verbatim: string): string {
  if (!isBinary(verbatim)) return spellBytes(verbatim);
  const bytes = fromVerbatim(verbatim);
  const hash = bytesToHex(sha256(bytes)).slice(0, 16);
  return `⟨${plural(bytes.length, 'byte')}, not text; SHA-256 ${hash}…⟩\n`;
}
