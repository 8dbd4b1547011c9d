// The files that hold a case's input and expected output. One for a pipe or for `writes` may hold any bytes.

import { readBytes, readText } from '../base/disk/files.ts';
import { decodeText } from '../base/text/encoding.ts';
import { toVerbatim } from '../base/text/to-verbatim.ts';
import { linesOf, textOf } from '../base/text/transcript.ts';
import { isText, readable } from '../base/text/verbatim.ts';
import { type Content, verbatimOf } from '../compare/output.ts';
import type { CaseFields } from './types.ts';

export const MAX_TEXT_BYTES = 16 * 2 ** 20;

export function readTextFile(path: string): Content {
  return { text: readText(path, MAX_TEXT_BYTES) };
}

/** What a pipe or a written file is expected to hold. */
export function readOutputFile(path: string): Content {
  const bytes = readBytes(path, MAX_TEXT_BYTES);
  const verbatim = toVerbatim(bytes);
  const text = isText(verbatim) ? decodeText(bytes) : readable(verbatim);
  return text === verbatim ? { text } : { text, verbatim };
}

/** Through a pipe, a file ends as it does with `< file`. Only text has its encoding and line ends made plain. */
export function readInputFile(
  path: string,
  { io, compare }: Pick<CaseFields, 'io' | 'compare'>,
): Pick<CaseFields, 'input' | 'inputFile' | 'pipedInput'> {
  if (io !== 'pipe') return { input: linesOf(readText(path, MAX_TEXT_BYTES)), inputFile: path };
  const content = readOutputFile(path);
  const verbatim = verbatimOf(content);
  const piped = compare.bytes === 'exact' || !isText(verbatim) ? verbatim : content.text;
  const input = linesOf(readable(piped));
  return { input, inputFile: path, ...(piped !== textOf(input) && { pipedInput: piped }) };
}
