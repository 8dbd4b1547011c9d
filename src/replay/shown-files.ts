// Copies of what a run left for the teacher to look at. Each is named by its content, and typed by it too: the
// program's own name for it decides nothing.

import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { EMPTY_FIGURES, figurePath } from '../languages/python/set-up.ts';
import type { Outcome, Results, ShownFile } from '../results/types.ts';
import { readLeft } from '../run/left-files.ts';
import { ABSENT } from '../run/types.ts';

const SHOWN_FOLDER = 'shown';
const MAX_BYTES = 2 * 2 ** 20;
const MAX_FIGURES = 8;
const IMAGE_NAME = /\.(?:png|jpe?g|gif|svg|pdf)$/i;
const TYPES: [RegExp, string][] = [
  [/^\x89PNG/, 'png'],
  [/^\xff\xd8\xff/, 'jpg'],
  [/^GIF8/, 'gif'],
  [/^\s*<(?:\?xml[\s\S]*<)?svg\b/, 'svg'],
];

export function keepShown(folder: string, names: readonly string[], keepIn: string): ShownFile[] {
  const notes = readLeft(folder, EMPTY_FIGURES, MAX_BYTES) ?? ABSENT;
  const empty = 'problem' in notes ? '' : notes.toString();
  const keep = (name: string, path: string): ShownFile => {
    const left = readLeft(folder, path, MAX_BYTES) ?? ABSENT;
    // An image may be too large to keep, and still be there.
    if ('problem' in left)
      return { name, ...left, ...(left !== ABSENT && IMAGE_NAME.test(path) && { figure: 'drawn' }) };
    const hash = createHash('sha256').update(left).digest('hex');
    const file = `${SHOWN_FOLDER}/${hash.slice(0, 32)}.${typeOf(left)}`;
    if (!existsSync(join(keepIn, file))) writeAtomically(join(keepIn, file), left, { durable: false });
    if (!IMAGE_NAME.test(file) && !left.subarray(0, 4).equals(Buffer.from('%PDF'))) return { name, file };
    return { name, file, figure: empty.includes(hash) ? 'empty' : 'drawn' };
  };
  const numbers = Array.from({ length: MAX_FIGURES }, (_, index) => index + 1);
  const drawn = numbers.filter((number) => existsSync(join(folder, figurePath(number))));
  return [
    ...names.map((name) => keep(name, name)),
    ...drawn.map((number) => keep(`Figure ${number}`, figurePath(number))),
  ];
}

export function shownPaths({ shown = [] }: Pick<Outcome, 'shown'>): string[] {
  return shown.flatMap((each) => ('file' in each ? each.file : []));
}

/** Removes the copies that these results do not refer to. */
export function tidyShown(keepIn: string, { specs, results }: Results): void {
  const used = new Set([...specs, ...results].flatMap(({ cases }) => cases.flatMap(shownPaths)));
  for (const name of attempt(() => readdirSync(join(keepIn, SHOWN_FOLDER))) ?? []) {
    if (/^[\da-f]{32}\.\w{3}$/.test(name) && !used.has(`${SHOWN_FOLDER}/${name}`)) {
      rmSync(join(keepIn, SHOWN_FOLDER, name));
    }
  }
}

function typeOf(bytes: Buffer): string {
  const head = bytes.toString('latin1', 0, 1000);
  return TYPES.find(([start]) => start.test(head))?.[1] ?? (isUtf8(bytes) && !bytes.includes(0) ? 'txt' : 'bin');
}
