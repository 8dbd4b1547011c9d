// What grading found out, stored as it is. results.json is only a report of it.

import { existsSync } from 'node:fs';
import { attempt } from '../base/attempt.ts';
import { readBytes, writeAtomically } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import type { ClassOutcomes } from '../results/types.ts';
import { statePath } from './out-folder.ts';

export interface StoredOutcomes extends ClassOutcomes {
  format: typeof FORMAT;
  /** New with each grading, so that the reports are known to be behind it. */
  revision: string;
}

const FORMAT = 1;
export const MAX_BYTES = 500 * 2 ** 20;

export function outcomesPath(folder: string): string {
  return statePath(folder, 'outcomes.json');
}

export function readOutcomes(folder: string): StoredOutcomes | undefined {
  const path = outcomesPath(folder);
  if (!existsSync(path)) return undefined;
  const text = readBytes(path, MAX_BYTES).toString();
  const stored = attempt((): StoredOutcomes => JSON.parse(text));
  if (stored?.format === FORMAT) return stored;
  throw new UserError(
    Number(stored?.format) > FORMAT
      ? `${displayPath(folder)} was written by a later release. Upgrade nim to read it.`
      : `${displayPath(path)} is damaged. Delete it and grade again: your decisions are kept elsewhere.`,
  );
}

/** In pieces, so that a large class is never one string. */
export function writeOutcomes(folder: string, graded: ClassOutcomes): StoredOutcomes {
  const stored: StoredOutcomes = { ...graded, format: FORMAT, revision: crypto.randomUUID() };
  function* pieces({ students, ...shared }: StoredOutcomes) {
    yield `${JSON.stringify(shared).slice(0, -1)},"students":[`;
    for (const [index, each] of students.entries()) yield `${index > 0 ? ',' : ''}\n${JSON.stringify(each)}`;
    yield '\n]}\n';
  }
  writeAtomically(outcomesPath(folder), pieces(stored));
  return stored;
}
