import { closeSync, openSync, readSync } from 'node:fs';
import { codeOf } from '../../base/user-error.ts';

const MAX_OPEN_FILES = 24;
const buffer = Buffer.allocUnsafe(65_536);

/** Reads files in /proc. Those of one run are read again and again, and keeping them open halves the cost. */
export class ProcReader {
  private readonly open = new Map<string, number>();

  /** Undefined if the process is gone or the kernel will not say. */
  read(path: string): string | undefined {
    let descriptor = this.open.get(path);
    try {
      descriptor ??= openSync(path, 'r');
      this.open.set(path, descriptor);
      const text = buffer.toString('latin1', 0, readSync(descriptor, buffer, 0, buffer.length, 0));
      if (this.open.size > MAX_OPEN_FILES) this.forget(path);
      return text;
    } catch (error) {
      this.forget(path);
      // Running out of descriptors is our failure, and must not pass for a process that has gone.
      if (codeOf(error) === 'EMFILE' || codeOf(error) === 'ENFILE') throw error;
      return undefined;
    }
  }

  close(): void {
    for (const path of [...this.open.keys()]) this.forget(path);
  }

  private forget(path: string): void {
    const descriptor = this.open.get(path);
    if (descriptor !== undefined) closeSync(descriptor);
    this.open.delete(path);
  }
}

/** A short file, or the start of a long one. `readFileSync` would take 64 KB for each, since /proc gives no sizes. */
export function readOnce(path: string): string | undefined {
  const proc = new ProcReader();
  try {
    return proc.read(path);
  } finally {
    proc.close();
  }
}

/** Those that one of a process's threads has started, by default its first. */
export function childrenOf(pid: number, proc = { read: readOnce }, task = pid): number[] {
  return proc.read(`/proc/${pid}/task/${task}/children`)?.match(/\d+/g)?.map(Number) ?? [];
}

/** The fields of a `stat` file from the state on, which proc(5) numbers from 3. The name before them may hold anything. */
export function statFields(stat: string): string[] {
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ', 22);
}
