import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { decodeText } from './encoding.ts';
import { causeOf, UserError } from './user-error.ts';
import { sizeInWords } from './words.ts';

/** A file on disk (`path`) and what it is called where a program runs (`name`: relative, with `/`). */
export interface NamedFile {
  name: string;
  path: string;
}

export function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(path);
    if (stats.size > maxBytes) {
      throw new Error(`it is ${sizeInWords(stats.size)}, and the limit is ${sizeInWords(maxBytes)}`);
    }
    return readFileSync(path);
  } catch (cause) {
    throw new UserError(`Cannot read ${displayPath(path)}: ${causeOf(cause)}.`, { cause });
  }
}

export function readText(path: string, maxBytes: number): string {
  return decodeText(readBytes(path, maxBytes));
}

/**
 * Readers see the old file or the new one, never a part. Pieces are written as they come, so that a large file need
 * not be in memory at once. `durable: false` skips the wait for the disk, for files that can be drawn again.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array | Iterable<string>,
  { durable = true } = {},
): void {
  const draft = join(dirname(path), `.${basename(path)}.nim-draft`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    const descriptor = openSync(draft, 'w');
    try {
      const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
      for (const piece of pieces) writeFileSync(descriptor, piece);
      if (durable) fsyncSync(descriptor);
      closeSync(descriptor);
    } catch (error) {
      closeSync(descriptor);
      rmSync(draft);
      throw error;
    }
    renameSync(draft, path);
  } catch (cause) {
    throw new UserError(`Cannot write ${displayPath(path)}: ${causeOf(cause)}. Fix that and run the command again.`, {
      cause,
    });
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Relative to the current folder where it lies below it. */
export function displayPath(path: string): string {
  return isInside('.', path) ? relative('.', path) || '.' : path;
}

/** The way from a folder to a path, with `/` on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll('\\', '/');
}
