// A file that a command is told to write. It replaces only what we wrote there, and only while that is as we left it.
// A gradebook may not gain a byte, so the proof cannot be inside the file: a hidden one beside it holds its hash.

import { hash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../attempt.ts';
import { hashFile } from '../hash.ts';
import { UserError } from '../user-error.ts';
import { writeAtomically } from './files.ts';
import { displayPath } from './paths.ts';

/** `flag` is the option that names another file. */
export function writeOutput(path: string, content: string | Uint8Array, flag: string): void {
  const [before, after] = [hashAt(path), hash('sha256', content)];
  if (before !== after) refuseForeign(path, flag);
  // With both hashes, a crash between the two writes leaves a file that is still ours.
  writeAtomically(receiptOf(path), [before, after].filter(Boolean).join('\n'));
  writeAtomically(path, content);
  writeAtomically(receiptOf(path), after, { durable: false });
}

/** Throws if writing there would lose anything. An empty file, such as mktemp makes, has nothing to lose. */
export function refuseForeign(path: string, flag: string): void {
  const stats = attempt(() => lstatSync(path));
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  const ours = attempt(() => readFileSync(receiptOf(path), 'utf8').split(/\s+/));
  if (stats.isFile() && ours?.some((each) => each === hashAt(path))) return;
  const ofFile = ours ? 'has changed since nim wrote it' : 'is there already, and nim has no record of writing it';
  const cause = stats.isFile() ? ofFile : 'is there already, and is not a plain file';
  throw new UserError(
    `${displayPath(path)} ${cause}, so it was not replaced. Move it, or name another file with ${flag}.`,
  );
}

function hashAt(path: string): string | undefined {
  return attempt(() => (lstatSync(path).isFile() ? hashFile(path) : undefined));
}

function receiptOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.nim-written`);
}
