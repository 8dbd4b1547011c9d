import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { type NamedFile, readBytes } from '../base/disk/files.ts';
import { isAskedFor } from '../base/disk/globs.ts';
import { isNotebookName, scriptName } from '../base/disk/notebook-names.ts';
import { decodeText } from '../base/text/encoding.ts';
import { sourceText } from '../languages/uses.ts';
import type { Source } from '../results/types.ts';

const MAX_SOURCE_BYTES = 128 * 1024;
const MAX_CANDIDATES = 12;

/** The required files and others of their kind, as far as there is room. */
export function sourcesOf(files: readonly NamedFile[], required: readonly string[]): Source[] {
  const isRequired = ({ name }: NamedFile) => isAskedFor(name, required) && !isNotebookName(name);
  const alike = files.filter(
    (file) => !isRequired(file) && required.some((name) => extname(scriptName(name)) === extname(file.name)),
  );
  let room = MAX_SOURCE_BYTES;
  return [...files.filter(isRequired), ...alike].flatMap(({ name, path }) => {
    const { size } = statSync(path);
    if (size > room) return [];
    const text = decodeText(readFileSync(path));
    if (text.includes('\0')) return [];
    room -= size + 256;
    return [{ file: name, text }];
  });
}

/** The `likely` files or, if there are none, any that are text. Each gets an equal share of the room. */
export function candidatesOf(files: readonly NamedFile[], likely: readonly string[]): Source[] {
  const offered = files.filter(({ name }) => likely.length === 0 || likely.includes(name)).slice(0, MAX_CANDIDATES);
  const candidates = offered.map(({ name, path }) => {
    const room = (2 * MAX_SOURCE_BYTES) / offered.length;
    const read = () => (isNotebookName(name) ? sourceText({ name, path }) : decodeText(readBytes(path, room)));
    const text = attempt(read) ?? '';
    return { file: name, text: text.includes('\0') || text.length > room ? '' : text };
  });
  return candidates.filter(({ text }) => likely.length > 0 || text !== '');
}
