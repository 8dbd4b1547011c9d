import { isUtf8 } from 'node:buffer';
import {
  chmodSync,
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { attempt } from '../attempt.ts';
import { decodeText } from '../text/encoding.ts';
import { sizesApart } from '../text/words.ts';
import { causeOf, codeOf, UserError } from '../user-error.ts';
import { displayPath } from './paths.ts';

/** A file on disk (`path`) and what it is called where a program runs (`name`: relative, with `/`). */
export interface NamedFile {
  name: string;
  path: string;
  /** An empty file of ours, in the place of one that was not handed in. */
  isStandIn?: true;
}

const RENAME = { tries: 20, pauseMs: 50 };
const NEAR = { entries: 2000, depth: 3 };

/** Links are followed. False for what cannot be looked at. */
export function isFolder(path: string): boolean {
  return attempt(() => statSync(path).isDirectory()) ?? false;
}

export function isFile(path: string): boolean {
  return attempt(() => statSync(path).isFile()) ?? false;
}

export function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(path);
    if (stats.size > maxBytes) {
      const [size, limit] = sizesApart(stats.size, maxBytes);
      throw new Error(`it is ${size}, and the limit is ${limit}`);
    }
    return readFileSync(path);
  } catch (cause) {
    throw new UserError(`Cannot read ${displayPath(path)}: ${causeOf(cause)}.`, { cause });
  }
}

export function readText(path: string, maxBytes: number): string {
  const bytes = readBytes(path, maxBytes);
  const text = decodeText(bytes);
  if (text.includes('\ufffd') && !isUtf8(bytes)) {
    throw new UserError(`Cannot read ${displayPath(path)}: it is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.`);
  }
  return text;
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
  const draft = draftOf(path);
  try {
    mkdirSync(dirname(path), { recursive: true });
    const descriptor = openSync(draft, 'w');
    // A person may have made it private, or executable. Our own scratch files are not worth the look.
    const mode = durable && attempt(() => statSync(path).mode);
    if (mode) attempt(() => chmodSync(draft, mode));
    try {
      const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
      for (const piece of pieces) writeFileSync(descriptor, piece);
      if (durable) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    replace(draft, path);
  } catch (cause) {
    abandon(path, cause);
  }
}

/** As `writeAtomically`, but other work goes on between the pieces. */
export async function writeInTurns(path: string, content: string | Iterable<string>): Promise<void> {
  if (typeof content === 'string') return setImmediate(writeAtomically(path, content, { durable: false }));
  try {
    await writeFile(draftOf(path), content, { flush: true });
    replace(draftOf(path), path);
  } catch (cause) {
    abandon(path, cause);
  }
}

/** Changes whenever the file does. Empty if there is none. */
export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

function draftOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.nim-draft`);
}

function abandon(path: string, cause: unknown): never {
  attempt(() => rmSync(draftOf(path)));
  const problem = `Cannot write ${displayPath(path)}: ${causeOf(cause)}.`;
  throw new UserError(`${problem} Fix that and run the command again.`, { cause });
}

/** Windows refuses while any program has either file open. A virus scanner soon lets go, and a spreadsheet does not. */
function replace(draft: string, path: string): void {
  for (let tries = 1; ; tries++) {
    try {
      renameSync(draft, path);
      return;
    } catch (cause) {
      if (process.platform !== 'win32' || !['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(cause) ?? '')) throw cause;
      if (tries === RENAME.tries)
        throw new Error('it is open in another program, such as Excel, or is read-only', { cause });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME.pauseMs);
    }
  }
}

/** A file whose content is made only when it is written. */
export interface LazyFile {
  /** Relative to the folder. */
  name: string;
  /** The same for the same content. */
  version: string;
  content(): string | Iterable<string>;
}

/** The files in and just below a folder, nearest first, less hidden ones. A folder such as a home is not read to its end. */
export function filesNear(root: string): NamedFile[] {
  const files: NamedFile[] = [];
  const folders = [''];
  for (const prefix of folders) {
    for (const child of attempt(() => readdirSync(join(root, prefix), { withFileTypes: true })) ?? []) {
      const name = prefix + child.name;
      if (files.length + folders.length > NEAR.entries) return files;
      if (/^\.|^(?:node_modules|__pycache__|venv)$/.test(child.name)) continue;
      if (child.isFile()) files.push({ name, path: join(root, name) });
      else if (child.isDirectory() && name.split('/').length < NEAR.depth) folders.push(`${name}/`);
    }
  }
  return files;
}
