import { closeSync, fchmodSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import type { Libc } from '../process/libc.ts';
import type { Announcements } from './announcements.ts';
import type { Channel, Sink, Streams } from './channel.ts';

// Only a process that escaped being ended can hold a pipe open this long.
const LAST_OUTPUT_MS = 2000;

/** Pipes, for `io: pipe` and for systems with no terminal, where we write the echo ourselves. */
export class Pipes implements Channel {
  readonly stdio: Channel['stdio'] = ['pipe', 'pipe', 'pipe'];
  private streams: Streams = { stdin: null, stdout: null, stderr: null };
  private programEnds: number[] = [];
  private closed: Promise<unknown> = Promise.resolve();
  private readonly stdout: Sink;
  private readonly stderr: Sink;
  private readonly announcements: Announcements | undefined;

  constructor(libc: Libc | undefined, stdout: Sink, stderr: Sink, announcements?: Announcements) {
    this.announcements = announcements;
    this.stdout = stdout;
    this.stderr = stderr;
    // What Node calls a pipe is a socket, and on Linux /dev/stdin and /dev/stderr cannot be opened on one.
    if (!libc || process.platform !== 'linux') return;
    const [input, output, errors] = [libc.pipe(), libc.pipe(), libc.pipe()];
    this.programEnds = this.stdio = [input[0], output[1], errors[1]];
    // A sandboxed program may be another user.
    for (const end of this.programEnds) fchmodSync(end, 0o666);
    this.streams = {
      stdin: new Socket({ fd: input[1], readable: false }),
      stdout: new Socket({ fd: output[0], writable: false }),
      stderr: new Socket({ fd: errors[0], writable: false }),
    };
  }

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

  typeMore(): boolean {
    return false;
  }

  endInput(text = ''): void {
    this.streams.stdin?.end(fromVerbatim(text));
  }

  isLineMode(): boolean {
    return true;
  }

  isSecret(): boolean {
    return this.announcements?.isSecret ?? false;
  }

  hasUnread(): boolean {
    return false;
  }

  async finish(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([
      this.closed,
      new Promise((resolve) => (timer = setTimeout(() => setImmediate(resolve), LAST_OUTPUT_MS))),
    ]);
    clearTimeout(timer);
  }

  close(): void {
    this.closeProgramEnds();
    for (const stream of [this.streams.stdin, this.streams.stdout, this.streams.stderr]) stream?.destroy();
  }

  private closeProgramEnds(): void {
    for (const end of this.programEnds) closeSync(end);
    this.programEnds = [];
  }
}

function pour(stream: Readable | null, sink: Sink): Promise<void> {
  return new Promise((resolve) => {
    if (!stream) resolve();
    else stream.on('data', sink).on('error', resolve).on('close', resolve);
  });
}
