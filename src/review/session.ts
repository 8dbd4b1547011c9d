// One output folder under review. The files are the truth: this only remembers them, and reads again when they change.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { displayPath } from '../base/disk/paths.ts';
import { firstFew } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { OverrideRow } from '../results/overrides.ts';
import type { Result, Results } from '../results/types.ts';
import { type FinalisedFolder, finaliseFolder } from '../store/finalise-folder.ts';
import { RESULTS_FILE } from '../store/out-folder.ts';
import { confirmRows } from '../store/override-versions.ts';
import { readResults } from '../store/results-file.ts';
import {
  type Edit,
  type Entry,
  holds,
  ITEMS,
  itemOf,
  plainValue,
  rowsBySubject,
  SHEET_NAMES,
  sameRows,
  subjectId,
} from '../store/review/entries.ts';
import { addToJournal, overwritten } from '../store/review/journal.ts';
import { readSheets, type Sheet } from '../store/review/sheet.ts';
import { checkEdits } from './check-edits.ts';
import { type Action, type ReviewState, scoresOf } from './protocol.ts';
import { Publisher } from './publisher.ts';
import { Regrader } from './regrader.ts';

const UNREAD = 'unread';
const MAX_MISTAKES = 100;

export class Session {
  readonly folder: string;
  readonly publisher: Publisher;
  readonly regrader: Regrader;
  private finalised!: FinalisedFolder;
  private sheets: Sheet[] = [];
  private entries: Entry[] = [];
  private overwritten: Edit[] = [];
  private problem: string | undefined;
  private stamps = { results: UNREAD, sheets: UNREAD };
  // From the clock, so that a page left open by an earlier server is always behind.
  private revision = Date.now();
  private loadedAt = 0;
  private editedAt = 0;
  private readonly changedAt: number[] = [];
  /** Id → which work of theirs was graded, and the revision at which that came. */
  private work = new Map<string | undefined, { version: string; at: number }>();

  /** Throws if the folder holds no class, or its decisions cannot be read. */
  constructor(folder: string) {
    this.folder = folder;
    this.publisher = new Publisher(folder, {
      current: () => {
        this.refresh();
        return this.problem ? undefined : this.results;
      },
      wroteResults: () => {
        this.stamps.results = this.stampOf([RESULTS_FILE]);
      },
      changed: () => this.revision++,
    });
    this.regrader = new Regrader(folder, () => {
      this.refresh();
      this.revision++;
      return this.results;
    });
    this.read();
    if (this.publisher.wasInterrupted()) this.publisher.publish(this.results.results);
  }

  get results(): Results {
    return this.finalised.results;
  }

  /** Takes in what a spreadsheet, `nim grade` or another server has done to the folder. */
  refresh(): void {
    if (isDeepStrictEqual(this.stamps, this.stampsNow())) return;
    try {
      this.read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.problem = error.message;
    }
  }

  /** Undefined if nothing has changed since that revision. */
  stateSince(since: number): ReviewState | undefined {
    if (since === this.revision) return undefined;
    const { results, toRegrade, outdated } = this.finalised;
    const isNews = (index: number) => since >= this.loadedAt && (this.changedAt[index] ?? 0) > since;
    return {
      revision: this.revision,
      loadedAt: this.loadedAt,
      changed: results.results.flatMap((result, index) => (isNews(index) ? [[index, scoresOf(result)]] : [])),
      warnings: results.warnings,
      credits: results.credits,
      entries: this.entries,
      overwritten: this.overwritten,
      outdated: [...new Set(outdated.flatMap(({ id }) => id ?? []))],
      toRegrade,
      regrading: this.regrader.waiting,
      notRegraded: Object.fromEntries(this.regrader.failures),
      problem: this.problem,
      unpublished: this.publisher.problem,
      folder: displayPath(this.folder),
    };
  }

  /** When this returns, the decision is on the disk. `since` is the revision that the teacher had before them. */
  act(action: Action, since: number): void {
    this.refresh();
    if (this.problem) throw new UserError(this.problem);
    if (action.kind === 'edit') {
      this.edit(action.edits, since);
      // A row that is given again is about the present work, though an equal one was once about older work.
      if (!action.isUndo) this.confirm((row) => action.edits.some((edit) => adds(edit, row)));
    } else if (action.kind === 'confirm') {
      this.confirm(({ id }) => id === action.student);
    } else {
      this.regrader.regrade(action.student);
    }
  }

  private confirm(isMeant: (row: OverrideRow) => boolean): void {
    const rows = this.finalised.outdated.filter(isMeant);
    if (rows.length === 0) return;
    confirmRows(this.folder, rows);
    this.finalise(this.results);
  }

  private edit(edits: readonly Edit[], since: number): void {
    checkEdits(edits, this.results);
    const current = rowsBySubject(this.entries);
    const isStale = (edit: Edit) => !sameRows(current.get(subjectId(edit)) ?? [], edit.before);
    // A changed deduction must reach everyone who has it, and new work must be seen before it is scored.
    const isUnseen = ({ sheet, key }: Edit) =>
      since < (sheet === 'deductions' ? this.editedAt : (this.work.get(key[0])?.at ?? 0));
    if (edits.some(isStale) || edits.some(isUnseen)) {
      throw new UserError(
        'It was changed meanwhile, in another tab or in the files. Look at it again, and decide anew.',
      );
    }
    try {
      // The scores come first: whatever stops the rest, they are whole.
      for (const sheet of this.sheets) {
        const own = edits.filter((edit) => edit.sheet === sheet.name && !sameRows(edit.before, edit.after));
        if (own.length > 0) sheet.save(own);
      }
      addToJournal(this.folder, edits);
    } catch (error) {
      this.stamps.sheets = UNREAD;
      throw error;
    }
    this.stamps.sheets = this.stampsNow().sheets;
    this.editedAt = ++this.revision;
    const settled = new Set(edits.map(subjectId));
    this.overwritten = this.overwritten.filter((edit) => !settled.has(subjectId(edit)));
    this.finalise(this.results);
    const chosen = edits.filter(({ sheet, key }) => sheet === 'overrides' && key[1] === ITEMS.file);
    for (const [id = ''] of chosen.map(({ key }) => key)) {
      if (this.finalised.toRegrade.includes(id)) this.regrader.regrade(id);
    }
  }

  private read(): void {
    const stamps = this.stampsNow();
    const isRegraded = stamps.results !== this.stamps.results || this.problem !== undefined;
    this.revision++;
    if (stamps.sheets !== this.stamps.sheets) this.editedAt = this.revision;
    this.stamps = stamps;
    const stored = isRegraded ? readResults(this.folder) : this.results;
    if (!stored.download) {
      throw new UserError(
        `${displayPath(this.folder)} does not hold a class. Name the folder that \`nim grade\` wrote.`,
      );
    }
    this.sheets = readSheets(this.folder, SHEET_NAMES, stored);
    const mistakes = this.sheets.flatMap((sheet) => sheet.mistakes());
    if (mistakes.length > 0) throw new UserError(firstFew(mistakes, MAX_MISTAKES).join('\n'));
    this.finalise(stored);
    this.overwritten = overwritten(this.folder, this.entries, stored);
    this.problem = undefined;
    if (isRegraded) this.noteWork(stored);
  }

  private noteWork({ results, specs }: Results): void {
    this.loadedAt = this.revision;
    const work = results.map(({ submission }) => {
      const version = JSON.stringify([specs[0]?.hash, submission?.hash]);
      const known = this.work.get(submission?.id);
      return [submission?.id, known?.version === version ? known : { version, at: this.revision }] as const;
    });
    this.work = new Map(work);
  }

  private finalise(stored: Results): void {
    const last = stored === this.finalised?.results ? this.finalised : undefined;
    this.entries = this.sheets.flatMap((sheet) => sheet.entries());
    const overrides = this.sheets.find(({ name }) => name === 'overrides')?.asTable();
    this.finalised = finaliseFolder(this.folder, stored, last, { overrides, entries: this.entries });
    this.revision++;
    const changed = this.results.results.filter((result, index) => {
      const before = stored.results[index];
      if (before === result || (before && scoresJson(before) === scoresJson(result))) return false;
      this.changedAt[index] = this.revision;
      return true;
    });
    const shared = ({ warnings, credits }: Results) => JSON.stringify([warnings, credits]);
    if (changed.length > 0 || shared(stored) !== shared(this.results)) this.publisher.publish(changed);
  }

  private stampsNow() {
    return { results: this.stampOf([RESULTS_FILE]), sheets: this.stampOf(SHEET_NAMES.map((name) => `${name}.csv`)) };
  }

  private stampOf(names: readonly string[]): string {
    const stats = names.map((name) => statSync(join(this.folder, name), { throwIfNoEntry: false }));
    return stats.map((each) => each && `${each.ino} ${each.size} ${each.mtimeMs} ${each.ctimeMs}`).join();
  }
}

function scoresJson(result: Result): string {
  return JSON.stringify(scoresOf(result));
}

function adds({ sheet, key, before, after }: Edit, { id, target, value, comment }: OverrideRow): boolean {
  const item = itemOf(target);
  if (sheet !== 'overrides' || key[0] !== id || key[1] !== item) return false;
  const row = [plainValue(value, item), comment];
  return holds(after, row) && !holds(before, row);
}
