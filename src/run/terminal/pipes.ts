import { closeSync, fchmodSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import type { Libc } from '../process/libc.ts';
import type { Announcements } from './announcements.ts';
import type { Sink } from './capture.ts';

export interface Streams {
  stdin: Writable | null;
  stdout: Readable | null;
  stderr: Readable | null;
}

// Only a process that escaped being ended can hold a pipe open this long.
const LAST_OUTPUT_MS = 2000;

/** Pipes, for `io: pipe` and for systems with no terminal, where we write the echo ourselves. */
export class Pipes {
  /** What the program gets as descriptors 0 to 2. `pipe` asks the launcher for one. */
  readonly stdio: (number | 'pipe')[] = ['pipe', 'pipe', 'pipe'];
  readonly path = undefined;
  private streams: Streams = { stdin: null, stdout: null, stderr: null };
  private programEnds: number[] = [];
  private closed: Promise<unknown> = Promise.resolve();

  constructor(
    libc: Libc | undefined,
    private readonly stdout: Sink,
    private readonly stderr: Sink,
    private readonly announcements?: Announcements,
  ) {
    // What Node calls a pipe is a socket, and on Linux /dev/stdin and /dev/stderr cannot be opened on one.
    if (!libc || process.platform !== 'linux') return;
    const [input, output, errors] = [libc.pipe(), libc.pipe(), libc.pipe()];
    this.programEnds = [input[0], output[1], errors[1]];
    this.stdio = [...this.programEnds];
    // A sandboxed program may be another user.
    for (const end of this.programEnds) fchmodSync(end, 0o666);
    this.streams = {
      stdin: new Socket({ fd: input[1], readable: false }),
      stdout: new Socket({ fd: output[0], writable: false }),
      stderr: new Socket({ fd: errors[0], writable: false }),
    };
  }

  /** The program has been launched, with these streams if the launcher made any. */
  attach(streams: Streams): void {
    if (streams.stdin) this.streams = streams;
    this.closeProgramEnds();
    // A program need not read its input.
    this.streams.stdin?.on('error', () => {});
    this.closed = Promise.all([pour(this.streams.stdout, this.stdout), pour(this.streams.stderr, this.stderr)]);
  }

  drain(): void {}

  type(line: string): void {
    if (!this.isSecret()) this.stdout(Buffer.from(`${line}\n`));
    this.streams.stdin?.write(`${line}\n`);
  }

  endInput(text = ''): void {
    this.streams.stdin?.end(fromVerbatim(text));
  }

  isSecret(): boolean {
    return this.announcements?.isSecret ?? false;
  }

  /** The program is gone: takes in the last of its output. */
  async finish(): Promise<void> {
    await Promise.race([this.closed, setTimeout(LAST_OUTPUT_MS, undefined, { ref: false }).then(setImmediate)]);
  }

  close(): void {
    this.closeProgramEnds();
    for (const stream of Object.values(this.streams)) stream?.destroy();
  }

  private closeProgramEnds(): void {
    for (const end of this.programEnds.splice(0)) closeSync(end);
  }
}

function pour(stream: Readable | null, sink: Sink): Promise<void> {
  return new Promise((resolve) => {
    if (!stream) resolve();
    else stream.on('data', sink).on('error', resolve).on('close', resolve);
  });
}
