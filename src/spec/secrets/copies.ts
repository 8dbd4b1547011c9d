// The files that give away what another holds: copies, drafts, backups, and what compilers and archivers make of it.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { attempt } from '../../base/attempt.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { isNotebookName, scriptName } from '../../base/disk/notebook-names.ts';
import { isInside } from '../../base/disk/paths.ts';
import { hashFile, hashValue } from '../../base/hash.ts';
import { decodeText } from '../../base/text/encoding.ts';
import { codeOf, MAX_NOTEBOOK_BYTES } from '../../languages/python/notebook/convert.ts';

const MAX_READ_BYTES = 32 * 2 ** 20;
/** A file with this share of another's lines is a draft of it. Lines shorter than `lineLength` are in any program. */
const DRAFT = { share: 0.6, lineLength: 12 };
const CACHE = /(?:^|\/)(?:__pycache__|\.(?:pytest|mypy|ruff)_cache)\//;

/** Equal for files that differ at most in encoding and spacing, and for a notebook and its code. Undefined for one with nothing in it. */
export function contentOf(path: string): string | undefined {
  const bytes = bytesOf(path);
  if (!bytes) return attempt(() => hashFile(path));
  const text = decodeText(bytes);
  return /[\0\ufffd]/.test(text) ? hashFile(path) : contentOfText(text);
}

export function contentOfText(text: string): string | undefined {
  return text.trim() === '' ? undefined : hashValue(codeOf(text).trim().split(/\s+/));
}

/** Gives a test of whether a file was made from one of these. Lines that the `shown` files have too say nothing. */
export function madeFrom(originals: readonly string[], shown: readonly string[]): (file: NamedFile) => boolean {
  const known = new Set(shown.flatMap((path) => linesIn(searchableText(path))));
  const drafts = originals.map((path) => linesIn(searchableText(path)).filter((line) => !known.has(line)));
  const names = originals.map((path) => basename(path));
  const classes = names.flatMap((name) => (name.endsWith('.java') ? name.replace(/java$/, 'class') : []));
  return ({ name, path }) => {
    if (CACHE.test(name) || isRecordOf(path, originals)) return true;
    const own = basename(path);
    const backedUp = own.replace(/^[.#]|[~#]$|\.(?:bak|orig|old|sw.)$/g, '');
    if (names.some((each) => each !== own && (each === backedUp || scriptName(each) === scriptName(own)))) return true;
    const text = searchableText(path);
    // Object files, class files, archives and swap files all keep the name of their source.
    if (text.includes('\0')) {
      return names.some((each) => hasName(text, each)) || classes.some((each) => text.includes(`\0${each}`));
    }
    const lines = new Set(linesIn(text));
    return drafts.some(
      (draft) => draft.length > 0 && draft.filter((line) => lines.has(line)).length >= DRAFT.share * draft.length,
    );
  };
}

/** It is in the history of one of them, or is among the results of a class or was exported from those. */
function isRecordOf(path: string, originals: readonly string[]): boolean {
  if (existsSync(join(dirname(path), `.${basename(path)}.nim-written`))) return true;
  for (let folder = dirname(path); !originals.some((each) => isInside(folder, each)); folder = dirname(folder)) {
    const isHistory = basename(folder) === '.git' && originals.some((each) => isInside(dirname(folder), each));
    if (isHistory || existsSync(join(folder, '.nim'))) return true;
    if (folder === dirname(folder)) break;
  }
  return false;
}

/** In a zip, any byte may follow a name. */
function hasName(bytes: string, name: string): boolean {
  return new RegExp(`(?<![\\w-])${name.replace(/\W/g, '\\$&')}(?![a-z])`).test(bytes);
}

function linesIn(text: string): string[] {
  const lines = text.split('\n').map((line) => line.replace(/\s+/g, ''));
  return [...new Set(lines.filter((line) => line.length >= DRAFT.lineLength))];
}

/** Unpacked, and a notebook as its code. What is no text has a character for each byte. */
export function searchableText(path: string): string {
  const bytes = bytesOf(path) ?? Buffer.alloc(0);
  const unpacked = bytes[0] === 0x1f && attempt(() => gunzipSync(bytes, { maxOutputLength: MAX_READ_BYTES }));
  const text = decodeText(unpacked || bytes);
  return text.includes('\0') ? (unpacked || bytes).toString('latin1') : codeOf(text);
}

function bytesOf(path: string): Buffer | undefined {
  const most = isNotebookName(path) ? MAX_NOTEBOOK_BYTES : MAX_READ_BYTES;
  return attempt(() => (statSync(path).size <= most ? readFileSync(path) : undefined));
}
