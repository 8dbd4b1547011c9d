// An output folder's history of decisions: a line of JSON for each record. It is added to only under the store's lock.

import { stampOf } from '../base/disk/files.ts';
import { idOf } from '../results/class.ts';
import { itemIn } from '../results/decisions/entries.ts';
import { type AutomaticGrade, automaticGrade, type HistoryRecord, merged } from '../results/decisions/history.ts';
import type { PartIdentity, Result } from '../results/types.ts';
import { appendJsonLines, readJsonLines } from './json-lines.ts';
import { statePath } from './out-folder.ts';

export type NewRecord = Omit<HistoryRecord, 'id' | 'at'> & { at?: string };

/** Some file systems keep times to two seconds. */
const CLOCK_SLACK_MS = 2000;

export class History {
  private readonly path: string;
  private known = { stamp: '', records: [] as readonly HistoryRecord[] };

  constructor(folder: string) {
    this.path = statePath(folder, 'history');
  }

  /** The oldest first, and the very same list while the file stays as it is. */
  read(): readonly HistoryRecord[] {
    const stamp = stampOf(this.path);
    if (stamp !== this.known.stamp) {
      const whole = readJsonLines<HistoryRecord>(this.path).filter(
        ({ id, at, edits }) => id && typeof at === 'string' && Array.isArray(edits),
      );
      this.known = { stamp, records: merged(whole) };
    }
    return this.known.records;
  }

  /** Adds those that it lacks, as they are. They may come from another copy of the folder. */
  append(records: readonly HistoryRecord[]): void {
    if (records.length === 0) return;
    const ids = new Set(this.read().map(({ id }) => id));
    const fresh = records.filter(({ id }) => !ids.has(id));
    appendJsonLines(this.path, fresh);
    this.known = { stamp: stampOf(this.path), records: merged([...this.known.records, ...fresh]) };
  }

  /** `parts` are the cases and checks that the edits name. */
  add(records: readonly NewRecord[], parts: readonly PartIdentity[]): void {
    const versions = new Map(parts.map(({ name, version }) => [name, version]));
    // A file's time is coarse, and may seem to precede a record that it followed. Another copy's clock may be far ahead.
    const soon = new Date(Date.now() + CLOCK_SLACK_MS).toISOString();
    let lastMs = records.length > 0 ? Date.parse(this.read().findLast(({ at }) => at <= soon)?.at ?? '') || 0 : 0;
    const inOrder = (at: string | undefined) => {
      const ms = at === undefined ? Date.now() : Date.parse(at);
      const isJustBefore = ms <= lastMs && lastMs - ms < CLOCK_SLACK_MS;
      lastMs = isJustBefore ? lastMs + 1 : ms;
      return new Date(lastMs).toISOString();
    };
    const whole = ({ edits, at, ...rest }: NewRecord): HistoryRecord => ({
      id: crypto.randomUUID(),
      at: inOrder(at),
      ...rest,
      edits: edits.map((edit) => ({ ...edit, part: versions.get(itemIn(edit) ?? '') })),
    });
    this.append(records.map(whole));
  }

  addGrading(results: readonly Result[]): void {
    const last = new Map(this.read().flatMap(({ graded = {} }) => Object.entries(graded)));
    const fresh = results
      .map((result): [string, AutomaticGrade] => [idOf(result), automaticGrade(result)])
      .filter(([id, grade]) => JSON.stringify(grade) !== JSON.stringify(last.get(id)));
    if (fresh.length > 0) this.add([{ edits: [], graded: Object.fromEntries(fresh) }], []);
  }
}
