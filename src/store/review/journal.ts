// What the review page saved, a line of JSON for each edit. A spreadsheet that was open meanwhile writes its old rows
// back when it saves, and only this can tell that it did.
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { idOf } from '../../results/class.ts';
import type { Results } from '../../results/types.ts';
import { statePath } from '../out-folder.ts';
import { type Edit, type Entry, holds, rowsBySubject, SHEETS, subjectId } from './entries.ts';

const JOURNAL = 'decided';

export function addToJournal(folder: string, edits: readonly Edit[]): void {
  const path = statePath(folder, JOURNAL);
  mkdirSync(dirname(path), { recursive: true });
  // The line break comes first, to end a line that was torn.
  const text = edits.map((edit) => `\n${JSON.stringify(edit)}`).join('');
  // Node 20 flushes bytes, but not a string.
  appendFileSync(path, Buffer.from(text), { flush: true });
}

/** The edits that would bring back what the page last saved, where the files now say otherwise. */
export function overwritten(folder: string, entries: readonly Entry[], { results }: Pick<Results, 'results'>): Edit[] {
  const lines = attempt(() => readFileSync(statePath(folder, JOURNAL), 'utf8').split('\n')) ?? [];
  const edits = lines.flatMap((line) => (line && attempt((): Edit => JSON.parse(line))) || []);
  const latest = new Map(edits.map((edit) => [subjectId(edit), edit]));
  const current = rowsBySubject(entries);
  const ids = new Set(results.map(idOf));

  return [...latest].flatMap(([id, edit]) => {
    if (SHEETS[edit.sheet].key[0] === 'student' && !ids.has(edit.key[0] ?? '')) return [];
    const rows = current.get(id) ?? [];
    const isLost = edit.after.some((row) => !holds(rows, row));
    const isBack = edit.before.some((row) => !holds(edit.after, row) && holds(rows, row));
    return isLost || isBack ? { ...edit, before: rows } : [];
  });
}
