// A program and all its descendants, from /proc. Where there is none, see ps.ts.

import { existsSync, readdirSync } from 'node:fs';
import { attempt } from '../../base/attempt.ts';
import { childrenOf, type ProcReader, statFields } from './proc.ts';

export interface Process {
  pid: number;
  parent?: number;
  /** Its threads that have not ended. */
  tasks: number[];
  /** Some thread is using the processor or the disk, or waiting for its turn. */
  busy: boolean;
  /** With that of the children that it has waited for. */
  cpuMs: number;
  /** The children's share of that, where it is known. */
  childrenMs?: number;
  residentBytes: number;
}

export interface ProcessTree {
  /** A process and its descendants, parents before their children. */
  read(root: number): Process[];
  /** The memory in use, with shared pages counted once, where that is known. It costs more than `residentBytes`. */
  exactBytes?(processes: Process[]): number;
}

const TICK_MS = 10;

export function hasProc(): boolean {
  return existsSync(`/proc/self/task/${process.pid}/children`);
}

export function procTree(proc: ProcReader, pageBytes: number): ProcessTree {
  return {
    read(root) {
      const processes: Process[] = [];
      const pids = new Set([root]);
      for (const pid of pids) {
        const found = readProcess(pid, proc, pageBytes);
        if (!found) continue;
        processes.push(found);
        for (const child of found.tasks.flatMap((task) => childrenOf(pid, proc, task))) pids.add(child);
      }
      return processes;
    },
    exactBytes: (processes) =>
      processes.reduce((sum, { pid, residentBytes }) => {
        if (residentBytes === 0) return sum;
        const [, kilobytes] = /^Pss: +(\d+)/m.exec(proc.read(`/proc/${pid}/smaps_rollup`) ?? '') ?? [];
        // Where the kernel will not say, the process may have ended since it was read.
        return sum + (kilobytes ? Number(kilobytes) * 1024 : (readProcess(pid, proc, pageBytes)?.residentBytes ?? 0));
      }, 0),
  };
}

function readProcess(pid: number, proc: ProcReader, pageBytes: number): Process | undefined {
  const stat = proc.read(`/proc/${pid}/stat`);
  if (!stat) return undefined;
  const fields = statFields(stat);
  const field = (number: number) => Number(fields[number - 3]);
  const states: [number, string | undefined][] =
    field(20) === 1
      ? [[pid, fields[0]]]
      : (attempt(() => readdirSync(`/proc/${pid}/task`)) ?? []).map((task) => [
          Number(task),
          statFields(proc.read(`/proc/${pid}/task/${task}/stat`) ?? ') Z')[0],
        ]);
  return {
    pid,
    parent: field(4),
    tasks: states.filter(([, state]) => state !== 'Z' && state !== 'X').map(([task]) => task),
    busy: states.some(([, state]) => state === 'R' || state === 'D'),
    cpuMs: (field(14) + field(15) + field(16) + field(17)) * TICK_MS,
    childrenMs: (field(16) + field(17)) * TICK_MS,
    residentBytes: field(24) * pageBytes,
  };
}
