// What grading found out, stored as it is. results.json is only a report of it.

import { existsSync } from 'node:fs';
import { writeAtomically } from '../base/disk/files.ts';
import type { ClassOutcomes } from '../results/types.ts';
import { readStored, statePath } from './out-folder.ts';

export interface StoredOutcomes extends ClassOutcomes {
  format: typeof FORMAT;
  /** New with each grading, so that the reports are known to be behind it. */
  revision: string;
}

const FILE = 'outcomes.json';
const FORMAT = 1;

export function outcomesPath(folder: string): string {
  return statePath(folder, FILE);
}

export function hasOutcomes(folder: string): boolean {
  return existsSync(outcomesPath(folder));
}

export function readOutcomes(folder: string): StoredOutcomes | undefined {
  return hasOutcomes(folder) ? readStored(folder, FILE, FORMAT) : undefined;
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
