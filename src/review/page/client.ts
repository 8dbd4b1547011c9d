// The page's line to the server. One request runs at a time, so that each decision builds on the one before it.

import { shorten } from '../../base/text/visible.ts';
import { causeOf } from '../../base/user-error.ts';
import { unpackClass } from '../../report/html/class-data.ts';
import { go } from '../../report/html/navigation.ts';
import type { HistoryRecord } from '../../results/decisions/history.ts';
import { groupMistakes } from '../../results/mistakes/groups.ts';
import { type Decision, type Desk, deskOf } from '../decide/desk.ts';
import { queueOf, type Task } from '../decide/queue.ts';
import { lastDecision, undo } from '../decide/undo.ts';
import type { Action, Exported, ExportRequest, ReviewState } from '../protocol.ts';
import { Presence } from './presence.ts';

interface Status {
  /** Where each decision that is on its way was made. */
  saving: string[];
  /** The last thing that was saved. */
  saved: string | undefined;
  /** Each stays until the teacher closes it. */
  failures: Failed[];
  unsaved: Unsaved[];
  isOffline: boolean;
}

interface Failed {
  label: string;
  cause: string;
  link: string;
}

/** What was typed in a place that the teacher has left. */
export interface Unsaved {
  label: string;
  values: string[];
  link: string;
  save(): Promise<boolean>;
}

export const OFFLINE = '`nim review` is no longer running at this address.';
const POLL_MS = 1000;

export class Client {
  desk: Desk | undefined;
  tasks: Task[] = [];
  status: Status = { saving: [], saved: undefined, failures: [], unsaved: [], isOffline: false };
  readonly presence: Presence;
  /** The controls that hold text which is not saved. */
  readonly typing = new Set<object>();
  /** The decisions that could not be undone, which must not block the way to those before them. */
  private readonly stuck = new Set<string>();
  private line: Promise<unknown> = Promise.resolve();

  constructor(private readonly draw: () => void) {
    this.presence = new Presence(draw);
    addEventListener('beforeunload', (event) => {
      if (this.status.saving.length + this.status.unsaved.length + this.typing.size > 0) event.preventDefault();
    });
    addEventListener('focus', () => this.inTurn(() => this.poll()));
    const watch = () => this.inTurn(() => this.poll()).then(() => setTimeout(watch, POLL_MS));
    void watch();
  }

  /** Gives whether it was saved. */
  decide(label: string, decision: Decision): Promise<boolean> {
    const link = location.hash;
    return this.saving(label, async (desk) => {
      const edits = decision(desk);
      if (edits.length === 0) return label;
      await this.request({ kind: 'edit', edits, label: shorten(label, 300), link });
      return label;
    });
  }

  ask(label: string, action: Action): Promise<boolean> {
    return this.saving(label, () => this.request(action).then(() => label));
  }

  /** What `undo` would take back. */
  get last(): HistoryRecord | undefined {
    return this.desk && lastDecision(this.desk, this.stuck);
  }

  /** With no `chosen`, it takes back this marker's last decision, and goes to where that was made. */
  undo(chosen?: HistoryRecord): void {
    void this.saving('Undo', async (desk) => {
      const record = chosen ?? this.last;
      if (!record) return 'Nothing to undo';
      const { id, label = 'a decision', link } = record;
      if (!chosen && link !== undefined && link !== location.hash) go(`#${link.slice(1)}`);
      try {
        await this.request({ kind: 'edit', edits: undo(record)(desk), undoes: id });
      } catch (error) {
        if (!this.status.isOffline) this.stuck.add(id);
        throw error;
      }
      return record.undoes ? 'Put back' : `Undone: ${label}`;
    });
  }

  /** It waits its turn, and so has every decision that was made before it. */
  export(request: ExportRequest): Promise<Exported> {
    return this.inTurn(async () => (await this.fetch('export', request)).json());
  }

  keep(unsaved: Unsaved): void {
    this.update({ unsaved: [...this.status.unsaved, unsaved] });
  }

  drop(unsaved: Unsaved): void {
    this.update({ unsaved: this.status.unsaved.filter((each) => each !== unsaved) });
  }

  dismiss(failure: Failed): void {
    this.update({ failures: this.status.failures.filter((each) => each !== failure) });
  }

  private saving(label: string, work: (desk: Desk) => Promise<string>): Promise<boolean> {
    const link = location.hash;
    this.update({ saving: [...this.status.saving, link] });
    return this.inTurn(async () => {
      try {
        const saved = this.desk && (await work(this.desk));
        this.update({ saving: this.status.saving.slice(1), saved });
        return true;
      } catch (error) {
        await this.request(undefined, true).catch(() => undefined);
        const failures = [...this.status.failures, { label, cause: causeOf(error), link }];
        this.update({ saving: this.status.saving.slice(1), saved: undefined, failures });
        return false;
      }
    });
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.line.then(work);
    this.line = result.catch(() => undefined);
    return result;
  }

  private async poll(): Promise<void> {
    const [desk, { isOffline }] = [this.desk, this.status];
    await this.request().catch(() => undefined);
    if (desk !== this.desk || isOffline !== this.status.isOffline) this.draw();
  }

  private async request(action?: Action, isWanted = action !== undefined): Promise<void> {
    const { desk } = this;
    const since = desk?.state.revision ?? 0;
    const state: ReviewState | null = await (await this.fetch(`state?since=${since}`, action)).json();
    // News could take a field away in the middle of the typing, or be replaced unseen. The server refuses what clashes.
    const isDeciding = this.status.saving.length > 0 || document.activeElement?.matches('input:not(#search)');
    if (!state || (isDeciding && !isWanted)) return;
    this.desk = desk && since >= state.loadedAt ? deskOf(desk, state) : await this.load(state);
    this.tasks = queueOf(this.desk, this.tasks);
  }

  /** The class may be newer than `state`. The next poll then tells so, and makes up for it. */
  private async load(state: ReviewState): Promise<Desk> {
    const data = unpackClass(await (await this.fetch('class')).json());
    return deskOf(
      { ...data, groups: data.groups ?? groupMistakes(data.all.results), entries: new Map(), history: [] },
      state,
    );
  }

  private async fetch(path: string, body?: unknown): Promise<Response> {
    const posted = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
    const response = await fetch(path, body ? posted : {}).catch(() => undefined);
    const isOffline = !response || response.status === 403;
    this.status = { ...this.status, isOffline };
    if (isOffline) throw new Error(OFFLINE);
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  private update(status: Partial<Status>): void {
    this.status = { ...this.status, ...status };
    this.draw();
  }
}
