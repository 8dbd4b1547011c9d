// A program and all its descendants where there is no /proc, as on macOS.
import { execa } from 'execa';
import { needDescriptors } from './descriptors.ts';
import type { Process, ProcessTree } from './tree.ts';

interface Snapshot {
  askedAt: number;
  rows: Process[];
}

const INTERVAL_MS = 100;
const COLUMNS = ['pid', 'ppid', 'state', 'rss', 'time'].flatMap((name) => ['-o', `${name}=`]);

/** With no `ps` either, as on Windows, the tree looks empty, and only the clock and the output are limited. */
export function psTree(list: ProcessList | undefined): ProcessTree {
  const startedAt = performance.now();
  let seen: Snapshot | undefined;
  let processes: Process[] = [];
  return {
    read(root) {
      // Most runs are over before it is worth asking.
      const snapshot = performance.now() - startedAt < INTERVAL_MS ? undefined : list?.latest();
      // In an older snapshot, the same id was another process's.
      if (!snapshot || snapshot === seen || snapshot.askedAt < startedAt) return processes;
      seen = snapshot;
      const family = new Set(snapshot.rows.filter(({ pid }) => pid === root));
      for (const { pid } of family) for (const row of snapshot.rows) if (row.parent === pid) family.add(row);
      processes = [...family];
      return processes;
    },
  };
}

/** All of the machine's processes. One `ps` at a time serves every run, and nobody waits for it. */
export class ProcessList {
  private snapshot: Snapshot | undefined;
  private dueAt = 0;

  latest(): Snapshot | undefined {
    const askedAt = performance.now();
    if (askedAt < this.dueAt) return this.snapshot;
    needDescriptors();
    this.dueAt = Infinity;
    const options = { env: { PATH: process.env.PATH }, extendEnv: false, stdin: 'ignore', reject: false } as const;
    void execa('ps', ['-A', ...COLUMNS], options).then(({ failed, stdout }) => {
      this.dueAt = performance.now() + INTERVAL_MS;
      if (!failed) this.snapshot = { askedAt, rows: rowsOf(stdout) };
    });
    return this.snapshot;
  }
}

/** Linux gives a time as `00:01:02`, and macOS as `1:02.34`. */
export function rowsOf(listing: string): Snapshot['rows'] {
  return listing
    .trim()
    .split('\n')
    .map((line) => {
      const [pid, parent, state = '', kilobytes, time = ''] = line.trim().split(/\s+/);
      return {
        pid: Number(pid),
        parent: Number(parent),
        tasks: [Number(pid)],
        busy: /^[RDU]/.test(state),
        cpuMs: time.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1000,
        residentBytes: Number(kilobytes) * 1024,
      };
    });
}
