import { closeSync, constants, fchmodSync, fstatSync, openSync, unlinkSync, writeSync } from 'node:fs';
import type { Libc } from '../process/libc.ts';
import type { Sink } from '../terminal/capture.ts';
import { drain, unlessBlocked } from '../terminal/drain.ts';

/** Our end of a FIFO that a shell has just made. Nothing that it does ever blocks. */
export class Fifo {
  readonly descriptor: number;
  private writer: number | undefined;
  private unsent = Buffer.alloc(0);

  constructor(
    private readonly path: string,
    private readonly libc: Libc | undefined,
  ) {
    this.descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    if (!fstatSync(this.descriptor).isFIFO()) throw new Error(`${path} is not a FIFO`);
  }

  /** Leaves it no name by which a step could replace it. Only Linux has a sandbox, and can open it again without one. */
  hide({ isPrivate }: { isPrivate: boolean }): void {
    if (process.platform !== 'linux') return;
    unlinkSync(this.path);
    if (isPrivate) fchmodSync(this.descriptor, 0);
  }

  drain(sink: Sink): void {
    drain(this.descriptor, sink, this.libc);
  }

  /** Adds to what is to be written, and writes as much as there is room for. Says whether that was all. */
  send(bytes: Uint8Array = Buffer.alloc(0)): boolean {
    const path = process.platform === 'linux' ? `/proc/self/fd/${this.descriptor}` : this.path;
    this.writer ??= openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
    const { writer } = this;
    const all = bytes.length > 0 ? Buffer.concat([this.unsent, bytes]) : this.unsent;
    this.unsent = all.length > 0 ? all.subarray(unlessBlocked(() => writeSync(writer, all))) : all;
    return this.unsent.length === 0;
  }

  /** Its reader meets the end, after what has been written. */
  stopSending(): void {
    if (this.writer !== undefined) closeSync(this.writer);
    this.writer = undefined;
    this.unsent = Buffer.alloc(0);
  }

  close(): void {
    this.stopSending();
    closeSync(this.descriptor);
  }
}
