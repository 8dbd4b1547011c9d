// Reads what a program left in its folder. The program chose it all, so links are never followed and sizes are bounded.
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { toVerbatim } from '../base/text/to-verbatim.ts';
import { sizeInWords } from '../base/text/words.ts';
import { HARNESS_FOLDER } from '../languages/call-adapter.ts';
import { SCRATCH_BYTES } from './command/environment.ts';
import { copyInto } from './scratch.ts';
import type { Unusable } from './types.ts';

const MAX_ENTRIES = 20_000;
const MAX_NAME_LENGTH = 900;

/** The verbatim text of a file, or why it cannot be used. */
export function readWritten(folder: string, name: string, maxBytes: number): string | Unusable | undefined {
  const left = readLeft(folder, name, maxBytes);
  return !left || 'problem' in left ? left : toVerbatim(left);
}

/** The names of the files, folders and links that are there, outermost first. Those of the harness are left out. */
export function namesLeft(folder: string): string[] {
  return entriesIn(folder, (name) => name !== HARNESS_FOLDER).map(({ name }) => name);
}

/** Undefined if nothing is there. */
export function readLeft(folder: string, name: string, maxBytes: number): Buffer | Unusable | undefined {
  const parts = name.split('/');
  const steps = [folder, ...parts.map((_, index) => join(folder, ...parts.slice(0, index + 1)))].map((path) =>
    attempt(() => lstatSync(path)),
  );
  const stats = steps.at(-1);
  if (!stats) return undefined;
  if (!stats.isFile() || steps.some((step) => step?.isSymbolicLink())) return { problem: 'is not a plain file' };
  if (stats.size > maxBytes) return { problem: `is larger than ${sizeInWords(maxBytes)}` };
  return attempt(() => readFileSync(join(folder, name))) ?? { problem: 'cannot be read' };
}

/** Copies the plain files of a finished build to `destination`, as far as the limits of a scratch folder go. */
export function keepFolder(folder: string, destination: string): NamedFile[] {
  let bytes = 0;
  const files = entriesIn(folder, (name) => name.length <= MAX_NAME_LENGTH).filter(({ path, isFile }) => {
    const stats = isFile && attempt(() => lstatSync(path));
    const fits = stats && stats.mode & 0o400 && bytes + stats.size <= SCRATCH_BYTES;
    if (fits) bytes += stats.size;
    return fits;
  });
  copyInto(destination, files);
  return files.map(({ name }) => ({ name, path: join(destination, name) }));
}

/** A folder that is not wanted is not entered. */
function entriesIn(folder: string, isWanted: (name: string) => boolean): (NamedFile & { isFile: boolean })[] {
  const entries: ReturnType<typeof entriesIn> = [];
  const folders = attempt(() => lstatSync(folder).isDirectory()) ? [''] : [];
  for (const prefix of folders) {
    for (const child of attempt(() => readdirSync(join(folder, prefix), { withFileTypes: true })) ?? []) {
      if (entries.length >= MAX_ENTRIES) return entries;
      const name = prefix + child.name;
      if (!isWanted(name)) continue;
      entries.push({ name, path: join(folder, name), isFile: child.isFile() });
      if (child.isDirectory()) folders.push(`${name}/`);
    }
  }
  return entries;
}
