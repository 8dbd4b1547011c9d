// A process that forks once for each run, one run at a time. It is runner/nim_server.py, on a socket. We send lists: eight
// digits of length, then fields that each end in a NUL. It sends lines.
//
//   we      the filter of a light run and the folders to cap, or nothing without a sandbox
//   we      a newline: fork       In a sandbox it follows each job at once, so that the next fork is ready when wanted.
//   fork    ready         Its namespaces and pipes are made, and we reach them through /proc. `typing` follows if it can take lines.
//   we      the job
//   fork    started       From here on, all that happens is the program's doing.
//   server  over STATUS   The fork's, in the four bytes that wait(2) gives. In a sandbox, every process of the run is gone.
//   either  failed WHY
//
// Each run has new namespaces, but for the network in a light run, which can use none. Sharing them among a submission's
// cases would be quicker, but would rest on cleaning up after untrusted code.
import { quote, shorten } from '../../base/text/visible.ts';
import { NotStarted } from '../launcher.ts';
import { endingOf, SANDBOX_KILLED, signalName } from '../process/ending.ts';
import { killTree } from '../process/kill.ts';
import { pause } from '../process/pause.ts';
import { childrenOf } from '../process/proc.ts';
import type { LaunchPlan, Spawned } from '../process/spawn.ts';
import type { Channel } from '../terminal/driver.ts';
import type { Ending } from '../types.ts';
import { NOT_LIGHT } from './light.ts';

export interface ServersSandbox {
  /** In hexadecimal. */
  lightFilter: string;
  /** Each as `PATH BYTES`. */
  cappedFolders: string[];
}

/** What a fork does that its server has not: it takes these arguments and variables, or executes this command. */
export interface ForkJob extends Pick<LaunchPlan, 'argv' | 'cwd' | 'env' | 'backstop' | 'joinsStderr' | 'uid'> {
  /** The input that it takes by itself. */
  lines?: readonly string[];
  /** It takes none once it has used half of this. */
  memoryBytes?: number;
  /** It may be spared a shutdown that runner/nim_ending.py finds would do nothing. */
  isSimple?: boolean;
  /** See light.ts. */
  isLight?: boolean;
}

/** A fork that waits for its job. */
export interface Fork extends Spawned {
  /** Where its terminals are: empty for our own /dev. */
  root: string;
  canTakeLines: boolean;
  /** Settles once the program itself runs. Throws, with the cause, if it never got that far. */
  start(job: ForkJob, channel: Channel): Promise<void>;
}

// Looks, and not time, are counted, so that a stall of ours is not taken for the server's.
const PATIENCE = { looks: 1000, pauseMs: 30 };
const LINE = /^(over) (.{4})\n|^(?!over )(\w+) ?([^\n]*)\n/s;

export class Server {
  private readonly isSandbox: boolean;
  private pid: number | undefined;
  /** The lines since the last fork was asked for, by their first word. */
  private readonly heard = new Map<string, string>();
  /** Why it can never be used again. */
  private failure: string | undefined;
  private unheard = '';
  private wake = () => {};
  private onOver = () => {};

  constructor(
    private readonly spawned: Spawned,
    private readonly channel: Channel,
    sandbox: ServersSandbox | undefined,
  ) {
    this.isSandbox = sandbox !== undefined;
    if (!spawned.handshake) throw new Error('a server needs a socket');
    spawned.handshake
      .on('data', (chunk: Buffer) => this.take(chunk))
      .on('error', () => {})
      .on('close', () => this.hear('failed', 'the process that starts it has stopped'));
    this.send(sandbox ? [sandbox.lightFilter, ...sandbox.cappedFolders] : []);
  }

  /** Throws, with the cause, if there is none. `release` is told whether the server can be used again. */
  async fork(release: (isSound: boolean) => void): Promise<Fork> {
    for (const word of ['started', 'over']) this.heard.delete(word);
    const ended = new Promise<void>((resolve) => {
      this.onOver = resolve;
    });
    if (!this.isSandbox || this.pid === undefined) this.spawned.handshake?.write('\n');
    await this.until('ready');
    this.pid ??= await this.findServer();
    const [pid] = childrenOf(this.pid);
    if (!pid || this.failure) throw new NotStarted('its fork has ended', this.failure);
    let ending: Ending | undefined;
    let isLight = false;
    return {
      pid,
      root: this.isSandbox ? `/proc/${pid}/root` : '',
      canTakeLines: this.heard.get('ready') === 'typing',
      start: (job, channel) => {
        isLight = job.isLight ?? false;
        this.heard.delete('ready');
        this.send(fieldsOf(job, channel), this.isSandbox ? '\n' : '');
        return this.until('started');
      },
      ended,
      // It is still asked once the server has gone on to another run.
      ending: () => (ending ??= this.ending(isLight)),
      isAllGone: () => this.isSandbox && this.heard.has('over'),
      close: () => release(this.heard.has('started') && this.heard.has('over') && !this.failure),
    };
  }

  /** What a server prints is either a launcher's complaint, or would be missing from every transcript. */
  printed(output: Buffer): boolean {
    this.hear('failed', `starting it prints ${quote(shorten(output.toString().trim(), 200))}`);
    return false;
  }

  close(): void {
    if (!this.spawned.ending()) killTree(this.spawned.pid, []);
    this.spawned.close();
    this.channel.close();
  }

  private async until(word: string): Promise<void> {
    const isDecided = () => this.heard.has(word) || this.heard.has('over') || this.failure;
    for (let look = 0; look < PATIENCE.looks && !isDecided(); look++) {
      await pause(PATIENCE.pauseMs, new Promise<void>((resolve) => (this.wake = resolve)));
    }
    if (this.heard.has(word)) return;
    this.channel.drain();
    throw new NotStarted('the process that starts it does not answer', this.failure);
  }

  /** It is the last in a line of processes, but for its fork. Those before it have had all its start-up to tie their lives to ours. */
  private async findServer(): Promise<number> {
    const line = [this.spawned.pid];
    for (const pid of line) line.push(...childrenOf(pid));
    // What it printed on a pipe may be a turn of the event loop behind.
    await pause(1);
    this.channel.drain();
    return line.at(-2) ?? this.spawned.pid;
  }

  private ending(isLight: boolean): Ending | undefined {
    const { heard, failure } = this;
    if (failure) return { kind: 'error', reason: `The program could not be run: ${failure}.`, printed: failure };
    const bytes = heard.get('over');
    if (bytes === undefined) return undefined;
    const [number, status] = [bytes.charCodeAt(0) & 0x7f, bytes.charCodeAt(1)];
    if (number === 0) return endingOf(status, null, this.isSandbox);
    const signal = signalName(number) ?? `signal ${number}`;
    if (isLight && signal === 'SIGSYS') return NOT_LIGHT;
    // In a light run, a kill may stand for a signal that a first process ignores.
    return this.isSandbox && (!isLight || signal === 'SIGKILL') ? SANDBOX_KILLED : endingOf(null, signal);
  }

  private take(chunk: Buffer): void {
    this.unheard += chunk.toString('latin1');
    for (let line = LINE.exec(this.unheard); line; line = LINE.exec(this.unheard)) {
      this.unheard = this.unheard.slice(line[0].length);
      this.hear(line[1] ?? line[3] ?? '', line[2] ?? line[4] ?? '');
    }
  }

  private hear(word: string, rest: string): void {
    if (word === 'failed') this.failure ??= rest;
    else this.heard.set(word, rest);
    this.wake();
    if (word === 'over') this.onOver();
  }

  private send(fields: readonly string[], after = ''): void {
    if (fields.some((field) => field.includes('\0'))) throw new Error('its arguments or variables hold a NUL');
    const text = fields.map((field) => `${field}\0`).join('');
    this.spawned.handshake?.write(String(Buffer.byteLength(text)).padStart(8, '0') + text + after);
  }
}

function fieldsOf(job: ForkJob, channel: Channel): string[] {
  const { argv, cwd, env, backstop, joinsStderr, uid, lines = [] } = job;
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const flags = [joinsStderr, job.isSimple, job.isLight].map((flag) => (flag ? '1' : ''));
  const numbers = [uid ?? 0, backstop?.cpuSeconds, backstop?.fileBytes, job.memoryBytes ?? 0, variables.length].map(
    String,
  );
  return [
    cwd,
    channel.path ?? '',
    lines.map((line) => `${line}\n`).join(''),
    ...flags,
    ...numbers,
    ...variables,
    ...argv,
  ];
}
