import { closeSync, constants, fchmodSync, openSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { attempt } from '../../base/attempt.ts';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import type { Libc } from '../process/libc.ts';
import { pause } from '../process/pause.ts';
import type { Announcements } from './announcements.ts';
import type { Sink } from './capture.ts';
import { drain } from './drain.ts';

// Only a process that escaped being ended can hold a pipe open this long.
const LAST_OUTPUT_MS = 2000;
// An empty pipe takes this much at once.
const ROOM_BYTES = 4096;

/**
 * Pipes, for `io: pipe` and for systems with no terminal, where we write the echo ourselves. Our ends of a fork's pipes stay
 * bare descriptors if it is over before we first look, since streams cost more than a small program does.
 */
export class Pipes {
  /** What the program gets as descriptors 0 to 2. `pipe` asks the launcher for one. */
  readonly stdio: (number | 'pipe')[] = ['pipe', 'pipe', 'pipe'];
  readonly path = undefined;
  private input: Writable | number | undefined;
  private readonly bareOutputs: [descriptor: number, sink: Sink][] = [];
  private readonly outputs = new Map<Readable, Promise<void>>();
  private programEnds: number[] = [];

  constructor(
    libc: Libc | undefined,
    private readonly stdout: Sink,
    private readonly stderr: Sink,
    private readonly announcements?: Announcements,
  ) {
    // What Node calls a pipe is a socket, and on Linux /dev/stdin and /dev/stderr cannot be opened on one.
    if (!libc || process.platform !== 'linux') return;
    const pipes = [libc.pipe().reverse(), libc.pipe(), libc.pipe()];
    this.programEnds = pipes.flatMap((ends) => ends.slice(1));
    this.stdio = [...this.programEnds];
    this.own((number) => pipes[number]?.[0] ?? -1);
  }

  /** The program has been launched. These are the streams that `stdio` asked for, if it did. On Windows, stderr may have none. */
  attach(launchers: { stdin: Writable; stdout: Readable; stderr: Readable | null }): void {
    this.closeProgramEnds();
    this.drain();
    if (this.stdio[0] !== 'pipe') return;
    this.input = launchers.stdin.on('error', () => {});
    this.pour(launchers.stdout, this.stdout);
    if (launchers.stderr) this.pour(launchers.stderr, this.stderr);
  }

  /** For a fork, which has made its own. Opening a pipe by its name in /proc gives whichever end is asked for. */
  attachThroughProc(pid: number): void {
    const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
    this.own((number) => openSync(`/proc/${pid}/fd/${number}`, O_NONBLOCK | (number === 0 ? O_WRONLY : O_RDONLY)));
  }

  /** From now on, output is taken in as it comes. */
  drain(): void {
    for (const [fd, sink] of this.bareOutputs.splice(0)) {
      this.pour(new Socket({ fd, readable: true, writable: false }), sink);
    }
  }

  type(line: string): void {
    if (!this.isSecret()) this.stdout(Buffer.from(`${line}\n`));
    this.inputStream()?.write(`${line}\n`);
  }

  /** It does nothing before there is a pipe, or a second time. */
  endInput(text = ''): void {
    const { input } = this;
    if (input === undefined || (typeof input !== 'number' && input.writableEnded)) return;
    const bytes = fromVerbatim(text);
    if (typeof input !== 'number' || bytes.length > ROOM_BYTES) {
      this.inputStream()?.end(bytes);
      return;
    }
    // A program need not read its input.
    attempt(() => writeSync(input, bytes));
    closeSync(input);
    this.input = undefined;
  }

  isSecret(): boolean {
    return this.announcements?.isSecret ?? false;
  }

  /** The program is gone: takes in the last of its output. */
  async finish(): Promise<void> {
    for (const [descriptor, sink] of this.bareOutputs) drain(descriptor, sink);
    if (this.outputs.size === 0) return;
    await pause(LAST_OUTPUT_MS, Promise.all(this.outputs.values()));
    await pause(0);
  }

  close(): void {
    this.closeProgramEnds();
    for (const [descriptor] of this.bareOutputs.splice(0)) closeSync(descriptor);
    for (const output of this.outputs.keys()) output.destroy();
    if (typeof this.input === 'number') closeSync(this.input);
    else this.input?.destroy();
    this.input = undefined;
  }

  /** `open` gives our end of the program's descriptor with this number. */
  private own(open: (number: number) => number): void {
    this.input = open(0);
    this.bareOutputs.push([open(1), this.stdout]);
    this.bareOutputs.push([open(2), this.stderr]);
    // A sandboxed program may be another user, and open one again as /dev/stdin.
    for (const descriptor of [this.input, ...this.bareOutputs.map(([each]) => each)]) fchmodSync(descriptor, 0o666);
  }

  private inputStream(): Writable | undefined {
    if (typeof this.input === 'number') {
      this.input = new Socket({ fd: this.input, readable: false, writable: true }).on('error', () => {});
    }
    return this.input;
  }

  private pour(stream: Readable, sink: Sink): void {
    const closed = new Promise<void>((resolve) => stream.on('data', sink).on('error', resolve).on('close', resolve));
    this.outputs.set(stream, closed);
  }

  private closeProgramEnds(): void {
    for (const end of this.programEnds.splice(0)) closeSync(end);
  }
}
