// Text as people save it: UTF-8 or UTF-16 with or without a BOM, or Windows-1252; any line ends.
import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** The text of a file, without its BOM and with `\n` line ends. */
export function decodeText(bytes: Buffer): string {
  return iconv.decode(bytes, encodingOf(bytes)).replace(/\r\n?/g, '\n');
}

/** Valid UTF-8 is never second-guessed: a statistical detector takes English with one accent in it for Latin-1. */
export function encodingOf(bytes: Buffer): string {
  // Without a BOM, UTF-16 shows as a NUL beside each of the first characters.
  const [, little, big] =
    /^(?:(\xff\xfe|[^\0]\0(?:.\0|$))|(\xfe\xff|\0[^\0](?:\0|$)))/s.exec(bytes.toString('latin1', 0, 4)) ?? [];
  if (little || big) return little ? 'utf-16le' : 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** `text` in the encoding of `original`, and with a BOM if that has one. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const addBOM = /^(?:efbbbf|fffe|feff)/.test(original.toString('hex', 0, 3));
  return iconv.encode(text, encodingOf(original), { addBOM });
}
