// The one shell in which the steps of a case run. It is started as any program is, so every sandbox holds it.

import { lstatSync } from 'node:fs';
import { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { Connection } from '../connection.ts';
import { type Launcher, NotStarted, type Started } from '../launcher.ts';
import type { Child } from '../process/child.ts';
import { needDescriptors } from '../process/descriptors.ts';
import { pause } from '../process/pause.ts';
import type { Sink } from '../terminal/capture.ts';
import { hookIn } from '../terminal/hook.ts';
import { type Input, type RunRequest, typistOf } from '../types.ts';
import type { Workspace } from '../workspace.ts';
import { Fifo } from './fifo.ts';
import { FIFOS, FIRST_LINE, type Report, reportIn, type Settings, startingScript } from './script.ts';

// Looks, and not time, are counted, so that a stall of ours is not taken for the shell's.
const LOOKS_TO_START = 30_000;
const LONGEST_REPORT = 8192;

export const DISCARD: Sink = () => true;

export class Shell {
  /** Takes what is printed on the terminal. */
  onTerminal = DISCARD;
  /** Of the last step. */
  settings: Settings = new Map();
  /** Undefined while a step runs. */
  report: Report | undefined;
  pid = 0;
  private hear = () => {};
  private readonly reports: Socket;

  private constructor(
    private readonly connection: Connection,
    readonly started: Started,
    readonly fifos: Record<(typeof FIFOS)[number], Fifo>,
  ) {
    let said = '';
    // With no writer, it would be at its end before the shell has opened it.
    fifos.status.send();
    this.reports = new Socket({ fd: fifos.status.descriptor, readable: true, writable: false }).setEncoding('utf8');
    this.reports.on('error', DISCARD).on('data', (more: string) => {
      said = (said + more).slice(-LONGEST_REPORT);
      this.report = reportIn(said);
      if (!this.report) return;
      said = '';
      this.hear();
    });
  }

  /** `first` is the step that needs it, whose files it is given. */
  static async start(first: RunRequest, workspace: Workspace, launcher: Launcher<Started>, { host }: Connection) {
    // An empty script asks for a real terminal, since a later step may press keys.
    const input: Input = workspace.needs.hasTerminal
      ? {
          io: 'terminal',
          typist: typistOf([]),
          end: 'exit',
          script: host.driver.name === 'no-terminal' ? undefined : [],
        }
      : { io: 'pipe', text: '' };
    const hook = host.driver.name === 'exact' ? undefined : hookIn(host.scratch);
    const prefix = `.nim-${Math.random().toString(36).slice(2)}-`;
    const request: RunRequest = {
      command: ['/bin/sh', '-c', startingScript(`../${prefix}`)],
      env: hook ? { NIM_HOOK: hook } : {},
      limits: { ...first.limits, timeMs: workspace.needs.timeMs },
      ...{ input, hook, workspace, folder: first.folder, home: first.home ?? [] },
    };
    let shell: Shell | undefined;
    const fifos: Partial<Shell['fifos']> = {};
    let printed = '';
    const connection = new Connection(request, host, (chunk) => {
      if (!shell?.pid) printed += chunk;
      return shell?.onTerminal(chunk) ?? true;
    });
    try {
      const started = await connection.launch(launcher);
      const pathOf = (name: string) => join(dirname(started.folder), prefix + name);
      await until(started.child, () => lstatSync(pathOf('commands'), { throwIfNoEntry: false }), LOOKS_TO_START);
      if (started.child.ending()) throw new NotStarted('its shell never got going');
      // Three of them are opened for writing too.
      needDescriptors(FIFOS.length + 3);
      for (const name of FIFOS) fifos[name] = new Fifo(pathOf(name), host.driver.libc);
      shell = new Shell(connection, started, fifos as Shell['fifos']);
      await shell.begin();
      return shell;
    } catch (error) {
      await connection.child?.end();
      if (shell) shell.release();
      else for (const each of [...Object.values(fifos), connection]) each.close();
      throw printed.trim() ? new NotStarted('its shell never got going', printed.trim()) : error;
    }
  }

  /** Settles with the shell's report, and never if the shell ends first. */
  say(line: string): Promise<void> {
    this.report = undefined;
    this.fifos.commands.send(Buffer.from(line));
    return new Promise((resolve) => {
      this.hear = resolve;
    });
  }

  /** The shell meets the end of its commands, and so runs what a step has left for its exit. Then all that is left is ended. */
  async close(): Promise<void> {
    const { child } = this.started;
    this.fifos.commands.stopSending();
    try {
      // What it started may outlive it, and is best noted while it is still their parent.
      if (this.report?.lastJob) child.look();
      await until(child, () => child.ending(), this.connection.request.limits.wallMs, child.ended);
      await child.end();
    } finally {
      this.release();
    }
  }

  private async begin(): Promise<void> {
    const { child } = this.started;
    const heard = this.say(FIRST_LINE);
    await until(child, () => this.report, LOOKS_TO_START, heard);
    if (!this.report) throw new NotStarted('its shell never got going');
    for (const name of FIFOS) this.fifos[name].hide({ isPrivate: name === 'commands' || name === 'status' });
    this.pid = child.init === undefined ? child.spawned.pid : (child.look().at(-1)?.pid ?? child.init);
    child.terminal?.remember();
  }

  private release(): void {
    const { status, ...others } = this.fifos;
    status.stopSending();
    this.reports.destroy();
    for (const fifo of Object.values(others)) fifo.close();
    this.connection.close();
  }
}

/** Also stops when the shell has ended, or after so many looks. */
export async function until(child: Child, isSo: () => unknown, looks: number, sign?: Promise<unknown>): Promise<void> {
  for (let look = 0; look < looks && !isSo() && !child.ending(); look++) {
    await pause(1, sign);
    child.channel.drain();
  }
}
