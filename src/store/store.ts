// An output folder's outcomes and decisions: their one reader and one writer. The files are the truth, and any number of
// processes may have them open. Each reads and writes only under a lock, and reads again what has changed.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { stampOf } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import { type Edit, sameRows, saysTheSame, subjectId } from '../results/decisions/entries.ts';
import type { Decisions } from '../results/decisions/files.ts';
import type { Occasion } from '../results/decisions/history.ts';
import type { OverrideRow } from '../results/decisions/overrides.ts';
import { rowsWithTeams, teamsOf } from '../results/decisions/teams.ts';
import { finaliser } from '../results/finalise.ts';
import type { ClassOutcomes, Results, SubmissionRecord } from '../results/types.ts';
import { DecisionFiles, type Expected, sheetsStamp } from './decision-files.ts';
import { followMistakes, followRenames, newlyUnmarked, type Regrade } from './follow.ts';
import { History } from './history.ts';
import { ledgerPath } from './ledger.ts';
import { lock } from './lock.ts';
import { migrate } from './migration/migrate.ts';
import { RESULTS_FILE, statePath } from './out-folder.ts';
import { hasOutcomes, outcomesPath, readOutcomes, type StoredOutcomes, writeOutcomes } from './outcomes-file.ts';
import { sheetPath } from './sheet.ts';

export const CHANGED_MEANWHILE =
  'It was changed meanwhile, in another tab or in the files. Look at it again, and decide anew.';

export interface Opened {
  graded: StoredOutcomes;
  decisions: Decisions;
  results: Results;
}

export class Store {
  readonly history: History;
  private loaded: { graded: StoredOutcomes; finalise: ReturnType<typeof finaliser> | undefined } | undefined;
  private current: (Opened & { files: DecisionFiles }) | undefined;
  private stamps = { outcomes: '', decisions: '' };

  constructor(readonly folder: string) {
    this.history = new History(folder);
  }

  /** Undefined if nothing has been graded into the folder. */
  outcomes(expected: Expected): Promise<StoredOutcomes | undefined> {
    return this.locked(() => this.readOutcomes(expected));
  }

  /** Gives each student's rows of overrides.csv, before a grading. Throws if a file of decisions has a mistake. */
  async rows(expected: Expected): Promise<(id: string) => OverrideRow[]> {
    const files = await this.locked(() => new DecisionFiles(this.folder, expected));
    files.reconcile();
    // A student may be listed twice, and then the first is of the latest download.
    const latest = new Map(expected.students.toReversed().map(({ id, team }) => [id, { id, team }]));
    const rowsOf = rowsWithTeams(files.decisions().rows, teamsOf([...latest.values()]));
    return (id) => rowsOf(id).rows;
  }

  /** The folder as it is now, and the very same object while it stays so. Throws if it has no class, or a file has a mistake. */
  async open(): Promise<Opened> {
    const { outcomes, decisions } = this.stampsNow();
    const isSame = outcomes === this.stamps.outcomes && decisions === this.stamps.decisions;
    return (isSame && this.current) || this.locked(() => this.read());
  }

  /** When this returns, the edits are on the disk. `check` sees the folder just before, and may throw to refuse them. */
  apply(
    edits: readonly Edit[],
    author: string,
    check?: (before: Opened) => void,
    occasion?: Occasion,
  ): Promise<Opened> {
    return this.locked(() => {
      const before = this.read();
      check?.(before);
      const { files } = before;
      if (new Set(edits.map(subjectId)).size < edits.length) throw new UserError('It changes the same rows twice.');
      if (edits.some((edit) => !sameRows(files.rowsOf(edit), edit.before))) throw new UserError(CHANGED_MEANWHILE);
      const signed = edits.map(({ before: old, after, ...subject }) => ({
        ...subject,
        rows: after.map((row) =>
          row.by || old.some((each) => !each.by && saysTheSame(row, each)) ? row : { ...row, by: author },
        ),
      }));
      const lost = new Map(before.decisions.overwritten.map((edit) => [subjectId(edit), edit.after]));
      // To accept what a spreadsheet wrote changes no row, but gives up those that we had saved.
      const formerly = edits.map(
        (edit) => (sameRows(edit.before, edit.after) && lost.get(subjectId(edit))) || files.rowsOf(edit),
      );
      this.current = undefined;
      files.replace(signed, crypto.randomUUID().slice(0, 8));
      const made = signed.map(({ sheet, key, rows }, index) => ({
        sheet,
        key,
        before: formerly[index] ?? [],
        after: rows,
      }));
      if (made.length > 0) this.history.add([{ by: author, ...occasion, edits: made }], before.graded.parts);
      return this.settle(before.graded, files);
    });
  }

  /** Lends `work` the files, under the lock. */
  change(work: (here: { graded: StoredOutcomes; files: DecisionFiles }) => void): Promise<Opened> {
    return this.locked(() => {
      const { graded, files } = this.read();
      this.current = undefined;
      work({ graded, files });
      return this.settle(graded, files);
    });
  }

  /** Stores what a grading found. The decisions follow the cases and mistakes that they were about. */
  record(graded: ClassOutcomes, regrade: Regrade): Promise<Opened> {
    return this.locked(() => {
      const earlier = this.readOutcomes();
      const files = DecisionFiles.of(this.folder, graded, earlier);
      // A row that was written since the last grading is about what that showed.
      if (earlier) followRenames(files, graded, regrade, () => this.settle(earlier, files));
      this.current = undefined;
      const stored = writeOutcomes(this.folder, graded);
      this.loaded = { graded: stored, finalise: undefined };
      this.stamps.outcomes = this.stampsNow().outcomes;

      const fresh = DecisionFiles.of(this.folder, stored);
      fresh.reconcile();
      if (earlier) fresh.replace(followMistakes(fresh.decisions(), earlier, stored, regrade.renames));
      const opened = this.settle(stored, fresh);
      // These rows only save typing, so a spreadsheet that holds the file open must not fail the run.
      attempt(() => fresh.addBlanks(newlyUnmarked(opened.results, earlier, regrade.renames)));
      fresh.ledger.flush({ compact: true });
      this.history.addGrading(opened.results.results);
      return opened;
    });
  }

  /** Stores what a gradebook or the course says of some students' work, by their ids. */
  note(
    said: ReadonlyMap<string, Partial<SubmissionRecord>>,
    ofClass: Pick<ClassOutcomes, 'absent'> = {},
  ): Promise<Opened> {
    return this.locked(() => {
      const { graded } = this.read();
      const students = graded.students.map(({ submission, ...rest }) => ({
        ...rest,
        submission: submission && { ...submission, ...said.get(submission.id) },
      }));
      const noted = { ...graded, ...ofClass, students };
      const factsOf = (each: ClassOutcomes) =>
        JSON.stringify([each.absent, each.students.map(({ submission }) => submission)]);
      if (factsOf(noted) !== factsOf(graded)) writeOutcomes(this.folder, noted);
      return this.read();
    });
  }

  private readOutcomes(expected?: Expected): StoredOutcomes | undefined {
    if (!hasOutcomes(this.folder)) migrate(this.folder, expected);
    const { outcomes } = this.stampsNow();
    if (outcomes !== this.stamps.outcomes) {
      const graded = readOutcomes(this.folder);
      this.loaded = graded && { graded, finalise: undefined };
      this.current = undefined;
      this.stamps.outcomes = outcomes;
    }
    return this.loaded?.graded;
  }

  private read(): Opened & { files: DecisionFiles } {
    const graded = this.readOutcomes();
    if (!graded) throw noClassIn(this.folder);
    if (this.current && this.stampsNow().decisions === this.stamps.decisions) return this.current;
    this.current = undefined;
    const files = DecisionFiles.of(this.folder, graded);
    files.reconcile();
    return this.settle(graded, files);
  }

  /** Works the results out, and keeps what that teaches about the rows. */
  private settle(graded: StoredOutcomes, files: DecisionFiles): Opened & { files: DecisionFiles } {
    const finalise = this.loaded?.finalise ?? finaliser(graded);
    this.loaded = { graded, finalise };
    let decisions = files.decisions();
    let finalised = finalise(decisions);
    if (files.learn(finalised, decisions)) {
      decisions = files.decisions();
      finalised = finalise(decisions);
    }
    files.ledger.flush();
    this.history.add(files.editedByHand.splice(0), graded.parts);
    this.stamps.decisions = [files.stamp, stampOf(ledgerPath(this.folder))].join();
    this.current = { graded, decisions, results: finalised.results, files };
    return this.current;
  }

  private async locked<Value>(work: () => Value): Promise<Value> {
    const { folder } = this;
    // Taking the lock would leave our files in a folder that was named by mistake.
    if (![statePath(folder, ''), join(folder, RESULTS_FILE), sheetPath(folder, 'overrides')].some(existsSync))
      throw noClassIn(folder);
    const release = await lock(folder, 'store');
    try {
      return work();
    } finally {
      release();
    }
  }

  private stampsNow() {
    const decisions = [sheetsStamp(this.folder), stampOf(ledgerPath(this.folder))].join();
    return { outcomes: stampOf(outcomesPath(this.folder)), decisions };
  }
}

function noClassIn(folder: string): UserError {
  return new UserError(
    `There is no graded class in ${displayPath(folder)}. Run \`nim grade\` first, or name the folder that it wrote to.`,
  );
}
