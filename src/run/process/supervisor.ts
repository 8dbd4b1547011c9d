// One program from its launch to its end: watched, typed to, held to its limits, and ended with all its children.

import { type Setting, STARTED } from '../command/environment.ts';
import { Capture } from '../terminal/capture.ts';
import type { Channel, Sink } from '../terminal/channel.ts';
import { Conversation, QUIET_MS } from '../terminal/conversation.ts';
import type { Driver } from '../terminal/driver.ts';
import { Pipes } from '../terminal/pipes.ts';
import { Terminal } from '../terminal/pty.ts';
import { askKernel, type Waiting } from '../terminal/waiting.ts';
import type { Ending, Run, RunRequest } from '../types.ts';
import { isAlive, killTree } from './kill.ts';
import { LimitMeter } from './limits.ts';
import { ProcReader } from './proc.ts';
import { type Launched, launch } from './spawn.ts';
import { type Process, type ProcessTree, procTree, psTree } from './tree.ts';

const MAX_DELAY_MS = 8;
const STARTING_TURNS = 8;
// Most programs answer a line within microseconds, so the first looks after typing wait for no timer.
const EAGER_TURNS = 3;
const DEATH_WAIT_MS = 2000;

export class Supervisor {
  private readonly request: RunRequest;
  private readonly setting: Setting;
  private readonly driver: Driver;
  private readonly stdout: Capture;
  private readonly stderr: Capture;
  private readonly channel: Channel;
  private readonly conversation: Conversation | undefined;
  private readonly proc = new ProcReader();
  private program: (Launched & { tree: ProcessTree }) | undefined;
  private processes: Process[] = [];
  /** Undefined once the program has started. */
  private complaint: string | undefined;

  constructor(request: RunRequest, setting: Setting, driver: Driver) {
    this.request = request;
    this.setting = setting;
    this.driver = driver;
    this.complaint = setting.announces ? '' : undefined;
    const { input } = request;
    const options = { maxBytes: request.limits.outputBytes, stabilise: setting.stabilise };
    this.stdout = new Capture({ ...options, watch: input.io === 'terminal' ? input.typist.watch : undefined });
    this.stderr = input.io === 'pipe' ? new Capture(options) : this.stdout;
    const toStdout: Sink = (chunk) => this.receive(chunk);
    const toStderr: Sink = (chunk) => {
      this.stderr.add(chunk);
      return true;
    };
    const hasTerminal = input.io === 'terminal' && driver.name !== 'no-terminal';
    this.channel =
      hasTerminal && driver.libc
        ? new Terminal(driver.libc, toStdout, setting.uid)
        : new Pipes(driver.libc, toStdout, toStderr);
    this.conversation =
      input.io === 'terminal' ? new Conversation(input, this.channel, this.stdout, hasTerminal) : undefined;
  }

  async run(): Promise<Run> {
    try {
      const launched = await launch(
        this.setting,
        this.channel,
        this.channel instanceof Terminal ? this.channel.path : undefined,
        this.driver.libc?.spawner,
      );
      const tree = this.driver.pageBytes
        ? procTree(launched.pid, this.proc, this.driver.pageBytes)
        : psTree(launched.pid);
      this.program = { ...launched, tree };
      if (this.request.input.io === 'pipe' && this.channel instanceof Pipes) {
        this.channel.endInput(this.request.input.text);
      }
      const meter = new LimitMeter(this.request.limits, tree);
      const ending = await this.watch(this.program, meter).finally(() => this.end());
      await this.channel.finish();
      return this.outcome(ending, meter);
    } finally {
      this.channel.close();
      this.proc.close();
    }
  }

  /** Synchronous, so that it can be done while this process exits. */
  kill(): void {
    if (!this.program) return;
    const { pid, tree } = this.program;
    const isOver = this.program.ending() !== undefined;
    if (!isOver) this.processes = [...this.processes, ...tree.read()];
    killTree(
      pid,
      this.processes.map((each) => each.pid).filter((each) => each !== pid || !isOver),
    );
    this.setting.sweep?.(pid);
  }

  private async end(): Promise<void> {
    this.kill();
    while (this.program && !this.program.ending()) await pause(1);
    const deadline = performance.now() + DEATH_WAIT_MS;
    const descendants = this.processes.filter(({ pid }) => pid !== this.program?.pid);
    while (descendants.some(({ pid }) => isAlive(pid)) && performance.now() < deadline) await pause(1);
    this.program = undefined;
  }

  private async watch(program: Launched & { tree: ProcessTree }, meter: LimitMeter): Promise<Ending> {
    const { tree } = program;
    let seenBytes = 0;
    let eager = 0;
    // No interpreter is ready in its first milliseconds.
    let idleTurns = STARTING_TURNS;
    for (;;) {
      const isEager = eager-- > 0;
      await pause(isEager ? 0 : Math.min(1 + (idleTurns++ >> 1), MAX_DELAY_MS));
      const hasUnread = this.conversation !== undefined && this.channel.hasUnread();
      if (isEager && hasUnread) continue;
      const exit = program.ending();
      if (exit) return exit;
      const waiting = this.scan(tree, hasUnread);
      const bytes = this.stdout.bytes + this.stderr.bytes;
      const overLimit = meter.sample(this.processes, bytes > seenBytes);
      if (bytes > seenBytes) idleTurns = 0;
      seenBytes = bytes;
      if (this.stdout.overflowed || this.stderr.overflowed) return { kind: 'too-much-output' };
      if (overLimit) return overLimit;
      this.setting.observe?.(this.processes);

      const neededMs = this.conversation?.quietNeededMs(waiting, meter) ?? Infinity;
      if (meter.quietMs >= neededMs) {
        const ending = await this.conversation?.answer(neededMs > 0);
        if (ending) return ending;
        meter.answered();
        eager = EAGER_TURNS;
        idleTurns = 0;
      } else if (meter.isLate(neededMs === Infinity ? 0 : QUIET_MS.patient + QUIET_MS.usual)) {
        return { kind: 'timed-out', clock: 'wall' };
      }
    }
  }

  /**
   * Takes in the output so far, reads the processes, and says whether the program waits. `hasUnread` must be known
   * first: once nothing is unread, a task seen blocked on the terminal is there for the next input.
   */
  private scan(tree: ProcessTree, hasUnread: boolean): Waiting {
    const { channel, driver } = this;
    const ready = this.conversation !== undefined && this.complaint === undefined && !hasUnread;
    const exact = ready && driver.name === 'exact' && channel instanceof Terminal;
    // A task may wake one that was already looked at and go to sleep itself. It cannot do so without using the CPU.
    const stamp = () => this.processes.map(({ pid }) => `${pid}:${driver.libc?.cpuNs(pid)}`).join();
    const before = exact ? stamp() : '';
    this.processes = tree.read(this.setting.innerRoot?.());
    let waiting: Waiting = { answer: 'no' };
    if (ready && !this.processes.some((each) => each.busy)) {
      waiting = exact ? this.ask(channel.device) : { answer: 'unknown' };
      if (exact && waiting.answer !== 'no' && stamp() !== before) waiting = { answer: 'no' };
    }
    // Output is taken last, so that all that was printed before the program blocked stands before the input.
    const bytes = this.stdout.bytes;
    channel.drain();
    // Draining may have set free another task, which was blocked on a full terminal.
    const severalTasks = this.processes.length > 1 || (this.processes[0]?.tasks.length ?? 0) > 1;
    return severalTasks && this.stdout.bytes - bytes > 2048 ? { answer: 'no' } : waiting;
  }

  private ask(device: number): Waiting {
    const ask = () => askKernel(this.processes, device, this.proc);
    const waiting = ask();
    const { uid } = this.setting;
    return (waiting.answer === 'unknown' && uid !== undefined && this.driver.libc?.asUser(uid, ask)) || waiting;
  }

  private receive(chunk: Buffer): boolean {
    if (this.complaint === undefined) this.stdout.add(chunk);
    else if (!chunk.includes(STARTED)) this.complaint += chunk.toString();
    else {
      this.complaint = undefined;
      this.stdout.add(chunk.subarray(chunk.indexOf(STARTED) + 1));
    }
    return !this.stdout.overflowed;
  }

  private outcome(seen: Ending, meter: LimitMeter): Run {
    const { conversation } = this;
    const transcript = this.stdout.finish();
    const stderr = this.stderr.finish();
    let ending = this.stdout.overflowed || this.stderr.overflowed ? { kind: 'too-much-output' as const } : seen;
    if (this.complaint !== undefined) {
      ending = {
        kind: 'error',
        reason: `The program could not be started: ${(this.complaint + stderr).trim() || 'its sandbox never got going'}`,
      };
    }
    // A guess may send ^D to a program that was only pausing before its end.
    const unread = this.channel.hasUnread();
    return {
      transcript,
      typed: conversation?.typed ?? [],
      ending,
      ...(this.stderr !== this.stdout && { stderr }),
      endOfInput: unread ? undefined : conversation?.endOfInput,
      lastUnread:
        unread &&
        !conversation?.endOfInput &&
        conversation !== undefined &&
        conversation.typed.length > 0 &&
        conversation.guessed,
      guessed: conversation?.guessed ?? false,
      echoedByUs: conversation !== undefined && this.channel instanceof Pipes,
      heldUp: meter.heldUp,
      wallMs: meter.wallMs,
      keyByKey: conversation?.keyByKey,
    };
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => (ms > 0 ? setTimeout(resolve, ms) : setImmediate(resolve)));
}
