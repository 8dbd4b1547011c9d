// One program from its launch to its end: watched, typed to, held to its limits, and ended with all its children.

import type { Connection } from '../connection.ts';
import type { Launcher } from '../launcher.ts';
import type { Capture } from '../terminal/capture.ts';
import type { Channel } from '../terminal/channel.ts';
import { Conversation, type Conversing, QUIET_MS, type Said } from '../terminal/conversation.ts';
import type { Driver } from '../terminal/driver.ts';
import type { Emulator } from '../terminal/emulator.ts';
import { Pipes } from '../terminal/pipes.ts';
import { Terminal } from '../terminal/pty.ts';
import { ScreenConversation } from '../terminal/screen-conversation.ts';
import { askKernel, type Waiting } from '../terminal/waiting.ts';
import type { Ending, Input, Run, RunRequest } from '../types.ts';
import { type Child, pause } from './child.ts';
import { LimitMeter } from './limits.ts';

const MAX_DELAY_MS = 8;
const STARTING_TURNS = 8;
// Most programs answer a line within microseconds, so the first looks after typing wait for no timer.
const EAGER_TURNS = 3;

export class Supervisor {
  private readonly request: RunRequest;
  private readonly driver: Driver;
  private readonly connection: Connection;
  private readonly stdout: Capture;
  private readonly stderr: Capture;
  private conversation: Conversing | undefined;

  constructor(request: RunRequest, driver: Driver, connection: Connection) {
    this.request = request;
    this.driver = driver;
    this.connection = connection;
    this.stdout = connection.stdout;
    this.stderr = connection.stderr;
  }

  /** `folder` has what the program left, until the connection is closed. */
  async run(launcher: Launcher): Promise<{ run: Run; folder: string }> {
    const { input, limits } = this.request;
    const emulator = await emulatorFor(input);
    const { child, folder } = await this.connection.launch(launcher);
    const { channel } = child;
    if (input.io === 'terminal' && emulator && channel instanceof Terminal) {
      this.conversation = new ScreenConversation(input, channel, this.stdout, emulator);
    } else if (input.io === 'terminal') {
      this.conversation = new Conversation(input, channel, this.stdout, channel instanceof Terminal);
    } else if (channel instanceof Pipes) {
      channel.endInput(input.text);
    }
    const meter = new LimitMeter(limits, child.tree);
    const startedAt = performance.now();
    const seen = await this.watch(child, meter).finally(() => child.end());
    const ending = this.trueEnding(seen, child, performance.now() - startedAt);
    this.connection.announcements?.flush();
    return { run: this.runOf(ending, meter, channel), folder };
  }

  private trueEnding(seen: Ending, child: Child, elapsedMs: number): Ending {
    // If a fork turns out to have ended by itself, then the time went on waiting for its server to say so.
    const last = this.connection.isFork && seen.kind === 'timed-out' && seen.clock === 'wall' && child.ending();
    const isItsOwn = last && (last.kind === 'exited' || (last.kind === 'signalled' && last.signal !== 'SIGKILL'));
    const ending = isItsOwn ? last : seen;
    // That is the kernel's backstop. Through a sandbox, a quick `exit(152)` looks the same.
    const isOverTime =
      ending.kind === 'signalled' && ending.signal === 'SIGXCPU' && elapsedMs > this.request.limits.timeMs;
    return isOverTime ? { kind: 'timed-out', clock: 'cpu' } : ending;
  }

  private async watch(child: Child, meter: LimitMeter): Promise<Ending> {
    let seenBytes = 0;
    let eager = 0;
    // No interpreter is ready in its first milliseconds.
    let idleTurns = STARTING_TURNS;
    for (;;) {
      const isEager = eager-- > 0;
      if (!isEager) await pause(Math.min(1 + (idleTurns++ >> 1), MAX_DELAY_MS));
      const lookedAt = performance.now();
      // What is in a pipe reaches us only in a turn of the event loop.
      if (isEager || (this.conversation && child.channel instanceof Pipes)) await pause(0);
      const hasUnread = this.conversation !== undefined && child.channel.hasUnread();
      if (isEager && hasUnread) continue;
      const exit = child.ending();
      if (exit) return exit;
      const seen = this.scan(child, hasUnread);
      this.stdout.completeAt = lookedAt;
      const bytes = this.stdout.bytes + this.stderr.bytes;
      const overLimit = meter.sample(child.processes, bytes > seenBytes);
      if (bytes > seenBytes) idleTurns = 0;
      seenBytes = bytes;
      if (this.stdout.overflowed || this.stderr.overflowed) return { kind: 'too-much-output' };
      if (overLimit) return overLimit;

      const waiting = hasUnread ? seen : (this.connection.announcements?.waiting(seen, meter.quietMs) ?? seen);
      const neededMs = this.conversation?.quietNeededMs(waiting, meter) ?? Infinity;
      if (meter.quietMs >= neededMs) {
        const ending = await this.conversation?.answer(neededMs > 0);
        if (ending) return ending;
        if (neededMs > 0 || !child.channel.isTyping) this.connection.announcements?.answered(neededMs > 0);
        meter.answered();
        eager = EAGER_TURNS;
        idleTurns = 0;
      } else if (meter.isLate(neededMs === Infinity ? 0 : QUIET_MS.patient + QUIET_MS.usual)) {
        return { kind: 'timed-out', clock: 'wall', ...(process.platform === 'win32' && { cpuUnknown: true }) };
      }
    }
  }

  /**
   * Takes in the output so far, reads the processes, and says whether the program waits. `hasUnread` must be known
   * first: once nothing is unread, a task seen blocked on the terminal is there for the next input.
   */
  private scan(child: Child, hasUnread: boolean): Waiting {
    const { driver } = this;
    const { channel } = child;
    const ready = this.conversation !== undefined && !hasUnread;
    const exact = ready && driver.name === 'exact' && channel instanceof Terminal;
    // A task may wake one that was already looked at and go to sleep itself. It cannot do so without using the CPU.
    const stamp = () =>
      child.processes.map(({ pid, tasks }) => tasks.length > 0 && `${pid}:${driver.libc?.cpuNs(pid)}`).join();
    const before = exact ? stamp() : '';
    const processes = child.look();
    let waiting: Waiting = { answer: 'no' };
    if (ready && !processes.some((each) => each.busy)) {
      waiting = exact ? this.askKernel(child, channel.device) : { answer: 'unknown' };
      if (exact && (waiting.answer !== 'no' || waiting.napMs !== undefined) && stamp() !== before) {
        waiting = { answer: 'no' };
      }
    }
    // Output is taken last, so that all that was printed before the program blocked stands before the input.
    const bytes = this.stdout.bytes;
    channel.drain();
    // Draining may have set free another task, which was blocked on a full terminal.
    const severalTasks = processes.length > 1 || (processes[0]?.tasks.length ?? 0) > 1;
    return severalTasks && this.stdout.bytes - bytes > 2048 ? { answer: 'no' } : waiting;
  }

  private askKernel({ processes, proc, uid }: Child, device: number): Waiting {
    const ask = () => askKernel(processes, device, proc);
    const waiting = ask();
    if (waiting.answer !== 'unknown' || uid === undefined) return waiting;
    return this.driver.libc?.asUser(uid, ask) ?? waiting;
  }

  private runOf(seen: Ending, meter: LimitMeter, channel: Channel): Run {
    const said: Said = this.conversation?.finish() ?? { transcript: this.stdout.finish(), typed: [], guessed: false };
    const { typed, endOfInput, guessed } = said;
    // A guess may send ^D to a program that was only pausing before its end.
    const hasUnread = channel.hasUnread();
    return {
      ...said,
      ending: this.stdout.overflowed || this.stderr.overflowed ? { kind: 'too-much-output' } : (said.ending ?? seen),
      ...(this.stderr !== this.stdout && {
        stderr: this.stderr.finish(),
        verbatim: { stdout: this.stdout.verbatim(), stderr: this.stderr.verbatim() },
      }),
      endOfInput: hasUnread ? undefined : endOfInput,
      lastUnread: hasUnread && guessed && !endOfInput && typed.length > 0,
      echoedByUs: this.conversation !== undefined && channel instanceof Pipes,
      heldUp: meter.heldUp,
      wallMs: meter.wallMs,
    };
  }
}

async function emulatorFor(input: Input): Promise<Emulator | undefined> {
  if (input.io !== 'terminal' || !input.emulated) return undefined;
  const loaded = await import('../terminal/emulator.ts');
  return new loaded.Emulator(input.emulated.size, input.emulated.hasStyles);
}
