// Who has which student open. Each tab has a file in the output folder, so servers on two machines that share a drive
// see each other's. A tab keeps its file fresh, and one that goes stale is cleared by whoever finds it.

import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { lock } from '../store/lock.ts';
import { statePath } from '../store/out-folder.ts';
import type { Claim } from './protocol.ts';

const STALE_MS = 30_000;

/** Of several claims on one student, that with the lowest turn came first. Two machines' clocks could not tell. */
type Stored = Omit<Claim, 'isFirst'> & { turn: number };

export class Claims {
  private readonly own = new Map<string, Stored>();
  private readonly closed = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly by: string,
  ) {}

  /** Notes that a tab has these students open, and gives the other tabs' claims. */
  async hold(tab: string, students: string[]): Promise<Claim[]> {
    const known = this.own.get(tab);
    const isSame = known?.students.join('\n') === students.join('\n') && this.touchedAt(tab) !== undefined;
    const release = isSame ? undefined : await lock(this.folder, 'store');
    try {
      if (this.closed.has(tab)) return [];
      const rivals = (isSame ? [] : this.others(tab)).filter((each) =>
        each.students.some((id) => students.includes(id)),
      );
      const turn = isSame ? known.turn : 1 + Math.max(0, ...rivals.map((each) => each.turn));
      const claim = { by: this.by, students, turn };
      this.own.set(tab, claim);
      writeAtomically(this.pathOf(tab), JSON.stringify(claim), { durable: false });
      // The drive's own clock has stamped all the files.
      const others = this.others(tab, (this.touchedAt(tab) ?? 0) - STALE_MS);
      return others.map(({ turn: theirs, ...rest }) => ({ ...rest, isFirst: theirs < turn }));
    } finally {
      release?.();
    }
  }

  /** A claim that was still on its way must not bring the tab back. */
  release(tab: string): void {
    this.closed.add(tab);
    this.own.delete(tab);
    attempt(() => rmSync(this.pathOf(tab)));
  }

  close(): void {
    for (const tab of [...this.own.keys()]) this.release(tab);
  }

  private others(tab: string, freshFromMs = 0): Stored[] {
    const names = attempt(() => readdirSync(this.pathOf(''))) ?? [];
    return names.flatMap((name) => {
      if (name === tab || name.startsWith('.')) return [];
      if ((this.touchedAt(name) ?? Infinity) < freshFromMs) attempt(() => rmSync(this.pathOf(name)));
      const claim = attempt((): Stored => JSON.parse(readFileSync(this.pathOf(name), 'utf8')));
      return claim && Array.isArray(claim.students) && claim.students.length > 0 ? claim : [];
    });
  }

  private touchedAt(tab: string): number | undefined {
    return attempt(() => statSync(this.pathOf(tab)).mtimeMs);
  }

  private pathOf(tab: string): string {
    return join(statePath(this.folder, 'claims'), tab);
  }
}
