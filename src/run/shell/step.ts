// One step in a shared shell, as a supervisor sees a program of its own.

import { attempt } from '../../base/attempt.ts';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import { fittedCommand, settingsOf } from '../command/environment.ts';
import type { Connection } from '../connection.ts';
import type { Child, Running } from '../process/child.ts';
import { endingOf } from '../process/ending.ts';
import type { Process } from '../process/tree.ts';
import type { Sink } from '../terminal/capture.ts';
import type { Streams } from '../terminal/driver.ts';
import { type Ending, needsTerminal, type RunRequest } from '../types.ts';
import { GIVE_UP, stepScript } from './script.ts';
import { DISCARD, type Shell, until } from './shell.ts';

const LOOKS_TO_GIVE_UP = 1000;

export class Step implements Running {
  readonly terminal: Running['terminal'];
  readonly channel: Streams;
  readonly proc: Running['proc'];
  readonly uid: number | undefined;
  readonly ended: Promise<void>;
  processes: Process[] = [];
  /** Known once it has been ended. */
  endsShell = false;
  private readonly child: Child;
  /** What earlier steps left running. It uses this step's time and memory, but is never what waits for input. */
  private readonly background: Set<number>;
  private sinks: { stdout: Sink; stderr: Sink };
  private hasInput = false;
  private inputHasEnded = false;
  private cpuMsBefore: number | undefined;

  constructor(
    private readonly shell: Shell,
    request: RunRequest,
    connection: Connection,
  ) {
    const { input, asScript } = request;
    const { child } = shell.started;
    const { status = 0, lastJob = 0 } = shell.report ?? {};
    this.child = child;
    this.proc = child.proc;
    this.uid = child.uid;
    this.terminal = input.io === 'terminal' ? child.terminal : undefined;
    this.channel = this.terminal ?? this.pipes(connection);
    this.background = new Set(lastJob ? child.look().map(({ pid }) => pid) : []);
    // In a sandbox, the shell's numbers for processes are not ours.
    if (child.init === undefined) this.background.add(lastJob);
    this.sinks = connection.sinks;
    shell.onTerminal = this.terminal ? this.sinks.stdout : DISCARD;
    this.terminal?.reset(input.io === 'terminal' ? input.emulated?.size : undefined);

    // Ctrl-C would reach all that shares the shell's process group, and so an earlier step's server too.
    if (this.terminal) this.terminal.interrupt = lastJob ? () => this.signalOwn('SIGINT') : undefined;

    const [earlier, settings] = [shell.settings, new Map(Object.entries(settingsOf(request)))];
    shell.settings = settings;
    const piped = input.io === 'terminal' || asScript ? 'joined' : 'pipes';
    const streams = this.terminal ? 'terminal' : piped;
    // With no writer, the step would meet the end of its input before that is sent.
    if (!this.terminal && (input.io === 'terminal' || input.text !== '')) shell.fifos.in.send();
    this.ended = shell.say(
      stepScript({
        ...{ command: fittedCommand(request), streams, settings, earlier },
        lastStatus: asScript ? 0 : status,
        hasHook: request.hook !== undefined,
        mayGetKeys: needsTerminal(input),
        isTerminalLost: this.terminal?.hasChangedHands() ?? false,
        linesBefore: asScript?.linesBefore ?? 0,
      }),
    );
  }

  ending(): Ending | undefined {
    const { report } = this.shell;
    const own = report ? endingOf(report.status, null, true) : this.child.ending();
    return own?.kind === 'exited' ? endingOf(own.status, null, true) : own;
  }

  look(): Process[] {
    const { fifos, pid } = this.shell;
    fifos.commands.send();
    // What is not this step's is thrown away, so that nothing in the background is kept waiting to print.
    if (this.terminal) this.drainPipes(DISCARD, DISCARD);
    else this.child.channel.drain();
    // Whoever opens /dev/stdin waits for a writer, so one comes by at each look.
    if (!this.terminal && fifos.in.send() && this.inputHasEnded) fifos.in.stopSending();
    const all = this.child.look();
    const own = new Set(this.ownAmong(all));
    this.cpuMsBefore ??= all.reduce((sum, each) => sum + each.cpuMs, 0);
    this.processes = all.map((each) => ({
      ...each,
      ...(each.pid === pid && { cpuMs: each.cpuMs - (this.cpuMsBefore ?? 0) }),
      ...(!own.has(each.pid) && { busy: false, tasks: [] }),
    }));
    return this.processes;
  }

  exactBytes(): number | undefined {
    return this.child.exactBytes();
  }

  /** Takes in the last of its output, and stops what has not ended. The shell lives on if it can. */
  async end(): Promise<void> {
    const { shell, child } = this;
    this.endsShell = !shell.report && child.ending() !== undefined;
    if (this.endsShell) await child.end();
    this.channel.drain();
    shell.onTerminal = DISCARD;
    this.sinks = { stdout: DISCARD, stderr: DISCARD };
    if (!this.ending()) await this.stop();
    if (this.terminal) return;
    shell.fifos.in.stopSending();
    if (this.hasInput) shell.fifos.in.drain(DISCARD);
  }

  private async stop(): Promise<void> {
    const { shell, child } = this;
    attempt(() => process.kill(shell.pid, GIVE_UP));
    // A program that has taken the terminal for itself, as another shell does, gives it back if it is hung up on.
    const isTaken = () => this.terminal?.hasChangedHands();
    if (isTaken()) {
      this.signalOwn('SIGHUP', { withShell: false });
      await until(child, () => !isTaken(), LOOKS_TO_GIVE_UP);
    }
    const isOver = () => {
      if (!shell.report) this.signalOwn('SIGKILL', { withShell: false });
      this.channel.drain();
      return shell.report;
    };
    await until(child, isOver, LOOKS_TO_GIVE_UP, this.ended);
    this.channel.drain();
    if (!shell.report || isTaken()) await child.end();
  }

  private signalOwn(signal: NodeJS.Signals, { withShell = true } = {}): void {
    for (const pid of this.ownAmong(this.child.look()).slice(withShell ? 0 : 1))
      attempt(() => process.kill(pid, signal));
  }

  /** The shell, and what it has started in this step. Parents come before their children. */
  private ownAmong(all: readonly Process[]): number[] {
    const own = new Set([this.shell.pid]);
    for (const { pid, parent = 0 } of all) if (own.has(parent) && !this.background.has(pid)) own.add(pid);
    return [...own];
  }

  private pipes({ announcements, sinks }: Connection): Streams {
    const send = (bytes: Uint8Array) => {
      this.hasInput ||= bytes.length > 0;
      return this.shell.fifos.in.send(bytes);
    };
    const isSecret = () => announcements?.isSecret ?? false;
    return {
      isSecret,
      drain: () => this.drainPipes(this.sinks.stdout, this.sinks.stderr),
      type(line) {
        if (!isSecret()) sinks.stdout(Buffer.from(`${line}\n`));
        send(Buffer.from(`${line}\n`));
      },
      endInput: (text = '') => {
        this.inputHasEnded = true;
        if ((text === '' && !this.hasInput) || send(fromVerbatim(text))) this.shell.fifos.in.stopSending();
      },
    };
  }

  private drainPipes(stdout: Sink, stderr: Sink): void {
    this.shell.fifos.out.drain(stdout);
    this.shell.fifos.errors.drain(stderr);
  }
}
