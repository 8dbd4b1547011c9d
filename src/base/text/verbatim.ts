// Verbatim text: any bytes as a string, with nothing lost. Valid UTF-8 stands for itself, and each other byte is a lone
// surrogate from U+DC80 to U+DCFF, as in Python's `surrogateescape`. So bytes can be split into lines, matched against
// patterns and hashed just as text is.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { decodeText } from './encoding.ts';
import { spellBytes } from './visible.ts';
import { plural } from './words.ts';

const STRAY_BASE = 0xdc00;
const STRAY_BYTE = /[\udc80-\udcff]/u;
// All but tab, the line and page breaks, and the escape that begins a colour.
const CONTROL = /[\0-\x08\x0e-\x1a\x1c-\x1f]/;
// Courses have students write these images. Their header is text, and a small one's pixels may look like text too.
const RAW_NETPBM = /^(?:P4\n|P[56]\s+(?:#[^\n]*\n)*\d+\s+\d+\s+(?:255|65535)\s)/;

export function toVerbatim(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const units = Buffer.allocUnsafe(2 * bytes.length);
  let end = 0;
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes.readUInt8(at);
    const length = sequenceLength(bytes, at);
    if (length > 1) end += units.write(bytes.toString('utf8', at, at + length), end, 'utf16le');
    else end = units.writeUInt16LE(byte < 0x80 ? byte : STRAY_BASE + byte, end);
    at += length;
  }
  return units.toString('utf16le', 0, end);
}

export function fromVerbatim(verbatim: string): Buffer {
  if (!hasStrayBytes(verbatim)) return Buffer.from(verbatim);
  const bytes = Buffer.allocUnsafe(Buffer.byteLength(verbatim));
  let end = 0;
  for (const character of verbatim) {
    const code = character.charCodeAt(0);
    if (code < 0x80 || (code >= STRAY_BASE + 0x80 && code <= STRAY_BASE + 0xff)) bytes[end++] = code & 0xff;
    else end += bytes.write(character, end);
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
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
  return `⟨${plural(bytes.length, 'byte')}, not text; SHA-256 ${hash}…⟩\n`;
}

/** Of the valid UTF-8 sequence that begins here, or 1 if none does. */
function sequenceLength(bytes: Buffer, at: number): number {
  const lead = bytes.readUInt8(at);
  if (lead < 0xc2 || ((bytes[at + 1] ?? 0) & 0xc0) !== 0x80) return 1;
  const length = 2 + Number(lead >= 0xe0) + Number(lead >= 0xf0);
  return isUtf8(bytes.subarray(at, at + length)) ? length : 1;
}
