// Files that have a line of JSON for each item, and grow at their end. A line that a crash has torn is passed over.

import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { attempt } from '../base/attempt.ts';
import { displayPath } from '../base/disk/paths.ts';
import { causeOf, UserError } from '../base/user-error.ts';

export function readJsonLines<Item>(path: string): Item[] {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  return lines.flatMap((line) => attempt((): Item => JSON.parse(line)) ?? []);
}

/** When this returns, they are on the disk. */
export function appendJsonLines(path: string, items: readonly unknown[]): void {
  try {
    // Node 20 flushes bytes, but not a string.
    if (items.length > 0) appendFileSync(path, Buffer.from(jsonLines(items)), { flush: true });
  } catch (cause) {
    throw new UserError(`Cannot write ${displayPath(path)}: ${causeOf(cause)}.`, { cause });
  }
}

/** The line break comes first, to end a line that was torn. */
export function jsonLines(items: Iterable<unknown>): string {
  return Array.from(items, (each) => `\n${JSON.stringify(each)}`).join('');
}
