import iconv from 'iconv-lite';
import { encodingOf } from './encoding.ts';

/** `text` in the encoding of `original`, and with a BOM if that has one. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const addBOM = /^(?:efbbbf|fffe|feff)/.test(original.toString('hex', 0, 3));
  return iconv.encode(text, encodingOf(original), { addBOM });
}
