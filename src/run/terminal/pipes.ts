import { closeSync, constants, fchmodSync, openSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import { needDescriptors } from '../process/descriptors.ts';
import type { Libc } from '../process/libc.ts';
import type { Announcements } from './announcements.ts';
import type { Sink } from './capture.ts';

/** On Windows, stderr may share the pipe of stdout, and have none. */
type Streams = { stdin: Writable; stdout: Readable; stderr: Readable | null };

// Only a process that escaped being ended can hold a pipe open this long.
const LAST_OUTPUT_MS = 2000;

/** Pipes, for `io: pipe` and for systems with no terminal, where we write the echo ourselves. */
export class Pipes {
  /** What the program gets as descriptors 0 to 2. `pipe` asks the launcher for one. */
  readonly stdio: (number | 'pipe')[] = ['pipe', 'pipe', 'pipe'];
  readonly path = undefined;
  private streams: Streams | undefined;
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
    this.streams = streamsOf(input[1], output[0], errors[0]);
  }

  /** The program has been launched. `launchers` are the streams that `stdio` asked for, if it did. */
  attach(launchers: Streams): void {
    this.streams ??= launchers;
    this.closeProgramEnds();
    const { stdin, stdout, stderr } = this.streams;
    // A program need not read its input.
    stdin.on('error', () => {});
    this.closed = Promise.all([pour(stdout, this.stdout), stderr && pour(stderr, this.stderr)]);
  }

  /** For a fork, which has made its own. Opening a pipe by its name in /proc gives whichever end is asked for. */
  attachThroughProc(pid: number): void {
    needDescriptors(3);
    const open = (number: number, flags: number) => openSync(`/proc/${pid}/fd/${number}`, flags);
    this.attach(streamsOf(open(0, constants.O_WRONLY), open(1, constants.O_RDONLY), open(2, constants.O_RDONLY)));
  }

  drain(): void {}

  type(line: string): void {
    if (!this.isSecret()) this.stdout(Buffer.from(`${line}\n`));
    this.streams?.stdin.write(`${line}\n`);
  }

  endInput(text = ''): void {
    this.streams?.stdin.end(fromVerbatim(text));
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
    for (const stream of Object.values(this.streams ?? {})) stream?.destroy();
  }

  private closeProgramEnds(): void {
    for (const end of this.programEnds.splice(0)) closeSync(end);
  }
}

function streamsOf(stdin: number, stdout: number, stderr: number): Streams {
  const open = (fd: number, isInput = false) => {
    // A sandboxed program may be another user, and open it again as /dev/stdin.
    fchmodSync(fd, 0o666);
    return new Socket({ fd, readable: !isInput, writable: isInput });
  };
  return { stdin: open(stdin, true), stdout: open(stdout), stderr: open(stderr) };
}

function pour(stream: Readable, sink: Sink): Promise<void> {
  return new Promise((resolve) => stream.on('data', sink).on('error', resolve).on('close', resolve));
}
