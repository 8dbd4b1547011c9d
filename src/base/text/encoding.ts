// Text as people save it: UTF-8 or UTF-16 with or without a BOM, or Windows-1252; any line ends.
import { attempt } from '../attempt.ts';

const STRICT_UTF8 = new TextDecoder('utf-8', { fatal: true });
const NOT_IN_1252 = /[\x81\x8d\x8f\x90\x9d]/g;

/** The text of a file, without its BOM and with `\n` line ends. What is no character of its encoding becomes U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return textWithItsEnds(bytes).replace(/\r\n?/g, '\n');
}

export function textWithItsEnds(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  // Except in a stream, Node 20 reads Windows-1252 as Latin-1, which has no € or curly quotes.
  const text = new TextDecoder(encoding).decode(bytes, { stream: true });
  return encoding === 'windows-1252' ? text.replace(NOT_IN_1252, '\ufffd') : text;
}

/** Valid UTF-8 is never second-guessed: a statistical detector takes English with one accent in it for Latin-1. */
export function encodingOf(bytes: Uint8Array): string {
  // Without a BOM, UTF-16 shows as a NUL beside each of the first characters.
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const [, little, big] = /^(?:(\xff\xfe|[^\0]\0(?:.\0|$))|(\xfe\xff|\0[^\0](?:\0|$)))/s.exec(start) ?? [];
  if (little || big) return little ? 'utf-16le' : 'utf-16be';
  return attempt(() => STRICT_UTF8.decode(bytes)) === undefined ? 'windows-1252' : 'utf-8';
}
