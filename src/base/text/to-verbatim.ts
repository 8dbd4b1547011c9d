// Bytes from a file or a pipe → verbatim text. It is apart from verbatim.ts, which must run where there is no Buffer.
import { isUtf8 } from 'node:buffer';
import { STRAY_BASE } from './verbatim.ts';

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

/** Of the valid UTF-8 sequence that begins here, or 1 if none does. */
function sequenceLength(bytes: Buffer, at: number): number {
  const lead = bytes.readUInt8(at);
  if (lead < 0xc2 || ((bytes[at + 1] ?? 0) & 0xc0) !== 0x80) return 1;
  const length = 2 + Number(lead >= 0xe0) + Number(lead >= 0xf0);
  return isUtf8(bytes.subarray(at, at + length)) ? length : 1;
}
