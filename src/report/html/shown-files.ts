// Reads the copies in `shown/` for the pages that hold them.

import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { readBytes } from '../../base/disk/files.ts';
import { shorten } from '../../base/text/visible.ts';
import type { Results } from '../../results/types.ts';
import type { ClassData } from './class-data.ts';
import { shownKind } from './student/shown-kinds.ts';

const MAX_BYTES = 16 * 2 ** 20;
const MAX_TEXT = 10_000;

export function shownBytes(folder: string, file: string): Buffer | undefined {
  return shownKind(file) && attempt(() => readBytes(join(folder, file), MAX_BYTES));
}

export function shownText(folder: string, file: string): string | undefined {
  const text = shownBytes(folder, file)?.toString();
  return text && shorten(text, MAX_TEXT);
}

/** The class, with all the texts that it shows. */
export function classData(all: Results, folder: string): ClassData {
  const shown = [...all.specs, ...all.results].flatMap(({ cases }) => cases.flatMap((each) => each.shown ?? []));
  const files = new Set(shown.flatMap((each) => ('file' in each && shownKind(each.file) === 'text' ? each.file : [])));
  return { all, texts: Object.fromEntries([...files].map((file) => [file, shownText(folder, file)])) };
}
