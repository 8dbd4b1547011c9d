// Reading and writing descriptors that never block.
import { readSync } from 'node:fs';
import { codeOf } from '../../base/user-error.ts';
import type { Libc } from '../process/libc.ts';
import type { Sink } from './capture.ts';

const buffer = Buffer.allocUnsafe(65_536);
// More than any terminal or pipe holds. A flood must not keep us reading for ever.
const MOST_READS = 64;

/** Gives the sink what is there to be read. */
export function drain(descriptor: number, sink: Sink, libc?: Libc): void {
  // Asking first is far cheaper than the exception that an empty read would throw. macOS cannot be asked of a terminal.
  const canAsk = process.platform === 'linux' && libc;
  for (let reads = 0; reads < MOST_READS && (!canAsk || canAsk.isReadable(descriptor)); reads++) {
    const length = unlessBlocked(() => readSync(descriptor, buffer));
    if (length === 0 || !sink(Buffer.from(buffer.subarray(0, length)))) return;
  }
}

export function unlessBlocked(transfer: () => number): number {
  try {
    return transfer();
  } catch (error) {
    if (codeOf(error) === 'EAGAIN' || codeOf(error) === 'EIO') return 0;
    throw error;
  }
}
