import { createHash, hash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import type { NamedFile } from './disk/files.ts';

const buffer = Buffer.allocUnsafe(65_536);

export function hashValue(value: unknown): string {
  return hash('sha256', JSON.stringify(value)).slice(0, 32);
}

export function hashFile(path: string): string {
  const digest = createHash('sha256');
  const descriptor = openSync(path, 'r');
  try {
    for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
      digest.update(buffer.subarray(0, length));
    }
  } finally {
    closeSync(descriptor);
  }
  return digest.digest('hex');
}

/** Of the names and contents, in any order and wherever the files lie. */
export function hashFiles(files: readonly NamedFile[]): string {
  return hashValue(files.map(({ name, path }) => `${name}\0${hashFile(path)}`).sort());
}
