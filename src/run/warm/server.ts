// A process that forks once for each run, one run at a time. It is runner/nim_server.py, on a socket. We send lists: eight
// digits of length, then fields that each end in a NUL. It sends lines.
//
//   we      the folders to cap, which are none without a sandbox
//   we      a newline: fork
//   fork    ready         Its namespaces and pipes are made, and we reach them through /proc.
//   we      the job
//   fork    started       From here on, all that happens is the program's doing.
//   parent  ended PID N   N is the status, as wait(2) gives it.
//   server  over          In a sandbox, every process of the run is gone.
//   either  failed WHY
import { constants, fchmodSync, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { quote, shorten } from '../../base/text/visible.ts';
import { type Child, pause } from '../process/child.ts';
import { endingOf, signalName } from '../process/ending.ts';
import { readOnce } from '../process/proc.ts';
import type { LaunchPlan, Spawned } from '../process/spawn.ts';
import type { Channel, Streams } from '../terminal/channel.ts';
import type { Ending } from '../types.ts';

/** What a fork does that its server has not: it takes these arguments and variables, or executes this command. */
export type ForkJob = Pick<LaunchPlan, 'argv' | 'cwd' | 'env' | 'backstop' | 'joinsStderr' | 'claimsTerminal' | 'uid'>;

/** A fork that waits for its job. */
export interface Fork extends Spawned {
  /** Where its terminals are: empty for our own /dev. */
  root: string;
  openPipes(): Streams;
  start(job: ForkJob, channel: Channel): void;
}

// Looks, and not time, are counted, so that a stall of ours is not taken for the server's.
const READY = { looks: 1000, pauseMs: 30 };
const KILLED = 9;

export class Server {
  private readonly child: Child;
  private readonly isSandbox: boolean;
  private pid: number | undefined;
  /** The lines since the last fork was asked for, by their first word. `gone` is our own. */
  private heard = new Map<string, string>();
  private wake = () => {};

  constructor(child: Child, cappedFolders: readonly string[]) {
    this.child = child;
    this.isSandbox = cappedFolders.length > 0;
    if (!child.handshake) throw new Error('a server needs a socket');
    const lines = createInterface(child.handshake).on('error', () => {});
    lines.on('line', (line) => this.hear(line));
    child.handshake.on('close', () => this.hear('gone'));
    this.send(cappedFolders);
    this.askForFork();
  }

  /** Throws, with the cause, if there is none. `release` is told whether the server can be used again. */
  async fork(release: (isSound: boolean) => void): Promise<Fork> {
    const pid = await this.untilReady();
    return {
      pid,
      root: this.isSandbox ? `/proc/${pid}/root` : '',
      openPipes: () => pipesOf(pid),
      start: (job, channel) => this.send(fieldsOf(job, channel)),
      ending: () => this.ending(),
      close: () => {
        const isSound = this.heard.has('started') && !this.isBroken();
        // Not before now, or it would be taken for a stray of the run.
        if (isSound) this.askForFork();
        release(isSound);
      },
    };
  }

  /** What a server prints is either a launcher's complaint, or would be missing from every transcript. */
  printed(output: Buffer): boolean {
    this.hear(`failed starting it prints ${quote(shorten(output.toString().trim(), 200))}`);
    return false;
  }

  close(): void {
    this.child.kill();
    this.child.handshake?.destroy();
    this.child.proc.close();
    this.child.channel.close();
  }

  private async untilReady(): Promise<number> {
    for (let look = 0; look < READY.looks && this.heard.size === 0; look++) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, READY.pauseMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    this.pid ??= await this.findServer();
    if (this.heard.size > 1 || !this.heard.has('ready')) throw new Error(this.failure());
    const pid = Number.parseInt(readOnce(`/proc/${this.pid}/task/${this.pid}/children`) ?? '', 10);
    if (!pid) throw new Error(this.failure());
    return pid;
  }

  /** It is the last process but its fork. Only once bubblewrap's sleep are they sure to have tied their lives to ours. */
  private async findServer(): Promise<number | undefined> {
    const isSettling = () =>
      this.child
        .look()
        .slice(0, -2)
        .some(({ busy }) => busy);
    do await pause(1);
    while (isSettling());
    this.child.channel.drain();
    this.child.proc.close();
    return this.child.processes.at(-2)?.pid;
  }

  private ending(): Ending | undefined {
    const { heard } = this;
    if (!heard.has('over') && !heard.has('gone')) return undefined;
    if (!heard.has('started') || this.isBroken()) {
      return { kind: 'error', reason: `The program could not be run: ${this.failure()}.` };
    }
    // A sandbox that is killed whole leaves nobody to tell.
    const status = Number(heard.get('ended')?.split(' ')[1] ?? KILLED);
    const signal = status & 0x7f;
    if (signal === 0) return endingOf(status >> 8, null, this.isSandbox);
    if (this.isSandbox) return endingOf(128 + signal, null, true);
    return endingOf(null, signalName(signal) ?? `signal ${signal}`, false);
  }

  private isBroken(): boolean {
    return this.heard.has('failed') || this.heard.has('gone');
  }

  private failure(): string {
    return this.heard.get('failed') ?? 'the process that starts it has stopped';
  }

  private askForFork(): void {
    this.heard = new Map();
    this.child.handshake?.write('\n');
  }

  private hear(line: string): void {
    const [word = '', ...rest] = line.split(' ');
    this.heard.set(word, rest.join(' '));
    this.wake();
  }

  private send(fields: readonly string[]): void {
    if (fields.some((field) => field.includes('\0'))) throw new Error('its arguments or variables hold a NUL');
    const text = fields.map((field) => `${field}\0`).join('');
    this.child.handshake?.write(String(Buffer.byteLength(text)).padStart(8, '0') + text);
  }
}

function fieldsOf({ argv, cwd, env, backstop, joinsStderr, claimsTerminal, uid }: ForkJob, channel: Channel): string[] {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const flags = [claimsTerminal, joinsStderr].map((flag) => (flag ? '1' : ''));
  const numbers = [uid ?? 0, backstop?.cpuSeconds, backstop?.fileBytes, variables.length].map(String);
  return [cwd, channel.path ?? '', ...flags, ...numbers, ...variables, ...argv];
}

/** Opening a pipe by its name in /proc gives whichever end is asked for. */
function pipesOf(pid: number): Streams {
  const open = (number: number) => {
    const fd = openSync(`/proc/${pid}/fd/${number}`, number === 0 ? constants.O_WRONLY : constants.O_RDONLY);
    // A sandboxed program may be another user, and open it again as /dev/stdin.
    fchmodSync(fd, 0o666);
    return new Socket({ fd, readable: number > 0, writable: number === 0 });
  };
  return { stdin: open(0), stdout: open(1), stderr: open(2) };
}
