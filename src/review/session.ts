// One output folder under review: what the store holds, and when each part of it last changed.

import { displayPath } from '../base/disk/paths.ts';
import { shortHash } from '../base/short-hash.ts';
import { UserError } from '../base/user-error.ts';
import { idOf, scoresOf } from '../results/class.ts';
import { outcomeOf } from '../results/decisions/about.ts';
import { type Edit, type Entry, EVERYONE, ITEMS, subjectId } from '../results/decisions/entries.ts';
import type { HistoryRecord } from '../results/decisions/history.ts';
import type { Results } from '../results/types.ts';
import { publish } from '../store/publish.ts';
import { CHANGED_MEANWHILE, type Opened, type Store } from '../store/store.ts';
import type { Action, ReviewState } from './protocol.ts';
import { Publisher } from './publisher.ts';
import { Regrader } from './regrader.ts';

export class Session {
  readonly folder: string;
  readonly publisher: Publisher;
  readonly regrader: Regrader;
  private opened: Opened;
  private problem: string | undefined;
  // From the clock, so that a page left open by an earlier server is always behind.
  private revision = Date.now();
  private loadedAt = 0;
  private startedAt = 0;
  private editedAt = 0;
  private readonly changedAt: number[] = [];
  /** By subject, with the revision at which each came. */
  private readonly entries = new Map<string, { entry: Entry; at: number }>();
  /** By id, with the revision at which each came. */
  private readonly history = new Map<string, { record: HistoryRecord; at: number }>();
  /** Id → what was found of their work, and the revision at which that came. */
  private readonly work = new Map<string, { version: string; at: number }>();

  constructor(
    private readonly store: Store,
    opened: Opened,
    private readonly author: string,
    private readonly onChange: () => void,
  ) {
    this.folder = store.folder;
    this.opened = opened;
    this.publisher = new Publisher(
      () => publish(store),
      () => this.revision++,
    );
    this.regrader = new Regrader(store, async () => {
      this.revision++;
      await this.refresh();
    });
    this.note(opened, undefined);
  }

  get results(): Results {
    return this.opened.results;
  }

  /** Takes in what a spreadsheet, `nim grade` or another server has done to the folder. */
  async refresh(): Promise<void> {
    const problem = await this.store.open().then(
      (opened) => this.note(opened, this.opened),
      (error) => (error instanceof UserError ? error.message : Promise.reject(error)),
    );
    if (problem !== this.problem) this.revision++;
    this.problem = problem;
  }

  /** Undefined if nothing has changed since that revision. */
  stateSince(since: number): ReviewState | undefined {
    if (since === this.revision) return undefined;
    const { results, notices, credits } = this.results;
    const isLoaded = since >= this.loadedAt;
    const isNews = (index: number) => isLoaded && (this.changedAt[index] ?? 0) > since;
    return {
      revision: this.revision,
      loadedAt: this.loadedAt,
      changed: results.flatMap((result, index) => (isNews(index) ? [[index, scoresOf(result)]] : [])),
      notices,
      credits,
      entries: [...this.entries.values()].flatMap(({ entry, at }) => (!isLoaded || at > since ? entry : [])),
      overwritten: this.opened.decisions.overwritten,
      history: [...this.history.values()].flatMap(({ record, at }) => (!isLoaded || at > since ? record : [])),
      parts: this.opened.graded.parts,
      author: this.author,
      regrading: this.regrader.waiting,
      notRegraded: Object.fromEntries(this.regrader.failures),
      problem: this.problem,
      unpublished: this.publisher.problem,
      folder: displayPath(this.folder),
    };
  }

  /** When this returns, the decision is on the disk. `since` is the revision that the teacher had before them. */
  async act(action: Exclude<Action, { kind: 'names' }>, since: number): Promise<void> {
    if (action.kind === 'regrade') return this.regrader.regrade(action.student);
    const { kind, edits, ...occasion } = action;
    const check = (before: Opened) => {
      this.note(before, this.opened);
      if (since < this.startedAt || edits.some((edit) => since < this.lastChangeBehind(edit)))
        throw new UserError(CHANGED_MEANWHILE);
    };
    const after = await this.store.apply(edits, this.author, check, occasion);
    this.note(after, this.opened);
    for (const { sheet, key } of edits) {
      const result =
        sheet === 'overrides' && (key[1] === ITEMS.file || key[1] === ITEMS.due)
          ? after.results.results.find((each) => idOf(each) === key[0])
          : undefined;
      if (result?.notices.some(({ code }) => code === 'choice-not-run')) this.regrader.regrade(idOf(result));
    }
  }

  /** Every page must fetch the class again, and none may decide from what it had. */
  startOver(): void {
    this.loadedAt = ++this.revision;
    this.startedAt = this.loadedAt;
  }

  /** A changed deduction must reach everyone who has it, and new work must be seen before it is scored. */
  private lastChangeBehind({ sheet, key: [id = ''], before }: Edit): number {
    if (sheet === 'deductions') return before.length > 0 ? this.editedAt : 0;
    return id === EVERYONE ? this.loadedAt : (this.work.get(id)?.at ?? 0);
  }

  private note(opened: Opened, last: Opened | undefined): undefined {
    const records = this.store.history.read();
    if (records.length !== this.history.size) {
      const at = ++this.revision;
      const known = new Map(this.history);
      this.history.clear();
      for (const record of records) this.history.set(record.id, known.get(record.id) ?? { record, at });
    }
    if (opened === last) return;
    const at = ++this.revision;
    this.opened = opened;
    this.publisher.publishSoon();
    this.onChange();
    for (const [index, result] of opened.results.results.entries()) {
      if (result !== last?.results.results[index]) this.changedAt[index] = at;
    }
    const now = new Map(opened.decisions.entries.map((entry) => [subjectId(entry), entry]));
    for (const [id, { entry }] of this.entries)
      if (!now.has(id) && entry.rows.length > 0) now.set(id, { ...entry, rows: [] });
    for (const [id, entry] of now) {
      const known = this.entries.get(id)?.entry.rows;
      if (known === entry.rows || JSON.stringify(known) === JSON.stringify(entry.rows)) continue;
      this.entries.set(id, { entry, at });
      this.editedAt = at;
    }
    if (opened.graded === last?.graded) return;

    this.loadedAt = at;
    const names = opened.graded.parts.map(({ name }) => name);
    for (const outcomes of opened.graded.students) {
      const { submission, cases, checks } = outcomes;
      const found = [...cases, ...checks].map(outcomeOf);
      const version = shortHash([opened.graded.spec.hash, names, submission?.hash, submission?.chosen, found]);
      if (this.work.get(idOf(outcomes))?.version !== version) this.work.set(idOf(outcomes), { version, at });
    }
  }
}
