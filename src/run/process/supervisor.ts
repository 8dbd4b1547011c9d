// One program from its launch to its end: watched, typed to, held to its limits, and ended with all its children.

import type { Connection } from '../connection.ts';
import type { Launcher } from '../launcher.ts';
import { Conversation, QUIET_MS, type Said } from '../terminal/conversation.ts';
import type { Terminal } from '../terminal/pty.ts';
import { ScreenConversation } from '../terminal/screen-conversation.ts';
import { askKernel, type Waiting } from '../terminal/waiting.ts';
import type { Ending, Run } from '../types.ts';
import { NOT_LIGHT } from '../warm/light.ts';
import type { Running } from './child.ts';
import { LimitMeter } from './limits.ts';
import { pause } from './pause.ts';

const MAX_DELAY_MS = 8;
const STARTING_TURNS = 8;
// A fork that needs nothing of us is mostly over by then, and cannot yet have used much.
const UNWATCHED_MS = 20;
const MOST_BYTES_PER_MS = 8 * 2 ** 20;
// Most programs answer a line within microseconds, so the first looks after typing wait for no timer.
const EAGER_TURNS = 3;

export class Supervisor {
  private conversation: Conversation | ScreenConversation | undefined;

  constructor(private readonly connection: Connection) {}

  /** `folder` gives the place of what the program left, which lasts until the connection is closed. */
  async run(launcher: Launcher): Promise<{ run: Run; folder: () => string }> {
    const { request, stdout } = this.connection;
    const { input, limits } = request;
    const emulated = input.io === 'terminal' && input.emulated;
    const emulator = emulated && new (await import('../terminal/emulator.ts')).Emulator(emulated);
    const { child, folder, stillFolder } = await this.connection.launch(launcher);
    const { channel, terminal } = child;
    if (input.io === 'pipe') channel.endInput(input.text);
    else if (emulator && terminal) this.conversation = new ScreenConversation(input, terminal, stdout, emulator);
    else this.conversation = new Conversation(input, child, stdout, this.connection.selfTyping?.typed);
    const meter = new LimitMeter(limits);
    const startedAt = performance.now();
    const seen = await this.watch(child, meter).finally(() => child.end());
    const ending = this.trueEnding(seen, child, performance.now() - startedAt);
    this.connection.words?.flush();
    return { run: this.runOf(ending, meter, child), folder: stillFolder ?? (() => folder) };
  }

  private trueEnding(seen: Ending, child: Running, elapsedMs: number): Ending {
    // We may have taken its silence for something else, before we heard that the filter had ended it.
    if (child.ending() === NOT_LIGHT) return NOT_LIGHT;
    // If a fork turns out to have ended by itself, then the time went on waiting for its server to say so.
    const last = this.connection.isFork && seen.kind === 'timed-out' && seen.clock === 'wall' && child.ending();
    const isItsOwn = last && (last.kind === 'exited' || (last.kind === 'signalled' && last.signal !== 'SIGKILL'));
    const ending = isItsOwn ? last : seen;
    // That is the kernel's backstop. Through a sandbox, a quick `exit(152)` looks the same.
    const { timeMs } = this.connection.request.limits;
    const isOverTime = ending.kind === 'signalled' && ending.signal === 'SIGXCPU' && elapsedMs > timeMs;
    return isOverTime ? { kind: 'timed-out', clock: 'cpu' } : ending;
  }

  private async watch(child: Running, meter: LimitMeter): Promise<Ending> {
    const { stdout, stderr, announcements, selfTyping, isFork, request } = this.connection;
    let seenBytes = 0;
    let eager = 0;
    // No interpreter is ready in its first milliseconds.
    let idleTurns = STARTING_TURNS;
    const unwatchedMs = Math.min(UNWATCHED_MS, request.limits.memoryBytes / MOST_BYTES_PER_MS);
    let firstDelayMs = isFork && (selfTyping || !this.conversation) ? unwatchedMs : undefined;
    for (;;) {
      const isEager = eager-- > 0;
      if (!isEager) await pause(firstDelayMs ?? Math.min(1 + (idleTurns++ >> 1), MAX_DELAY_MS), child.ended);
      firstDelayMs = undefined;
      const lookedAt = performance.now();
      // What is in a pipe reaches us only in a turn of the event loop.
      if (isEager || (this.conversation && !child.terminal)) await pause(0);
      const hasUnread = this.conversation !== undefined && child.terminal?.hasUnread() === true;
      if (isEager && hasUnread) continue;
      const exit = child.ending();
      if (exit) return exit;
      const seen = this.scan(child, hasUnread);
      stdout.completeAt = lookedAt;
      const bytes = stdout.bytes + stderr.bytes;
      const overLimit = meter.sample(child, bytes > seenBytes);
      if (bytes > seenBytes && !selfTyping?.hasLinesLeft) idleTurns = 0;
      seenBytes = bytes;
      if (stdout.overflowed || stderr.overflowed) return { kind: 'too-much-output' };
      if (overLimit) return overLimit;

      const waiting = hasUnread ? seen : (announcements?.waiting(seen, meter.quietMs) ?? seen);
      const neededMs = this.conversation?.quietNeededMs(waiting, meter) ?? Infinity;
      if (meter.quietMs >= neededMs) {
        if (selfTyping?.hasLinesLeft) return NOT_LIGHT;
        const ending = await this.conversation?.answer(neededMs > 0);
        if (ending) return ending;
        if (neededMs > 0 || !child.terminal?.isTyping) announcements?.answered(neededMs > 0);
        meter.answered();
        eager = EAGER_TURNS;
        idleTurns = 0;
      } else if (meter.isLate(neededMs === Infinity ? 0 : QUIET_MS.patient + QUIET_MS.usual)) {
        // Where we type, the silence before each prompt is taken off the clock.
        if (selfTyping) return NOT_LIGHT;
        return { kind: 'timed-out', clock: 'wall', ...(process.platform === 'win32' && { cpuUnknown: true }) };
      }
    }
  }

  /**
   * Takes in the output so far, reads the processes, and says whether the program waits. `hasUnread` must be known
   * first: once nothing is unread, a task seen blocked on the terminal is there for the next input.
   */
  private scan(child: Running, hasUnread: boolean): Waiting {
    const { stdout, host } = this.connection;
    const { terminal } = child;
    const ready = this.conversation !== undefined && !hasUnread;
    const exact = ready && host.driver.name === 'exact' && terminal;
    // A task may wake one that was already looked at and go to sleep itself. It cannot do so without using the CPU.
    const stamp = () =>
      child.processes.map(({ pid, tasks }) => tasks.length > 0 && `${pid}:${terminal?.libc.cpuNs(pid)}`).join();
    const before = exact ? stamp() : '';
    const processes = child.look();
    let waiting: Waiting = { answer: 'no' };
    if (ready && !processes.some((each) => each.busy)) {
      waiting = exact ? askAsAnyone(child, terminal) : { answer: 'unknown' };
      if (exact && (waiting.answer !== 'no' || waiting.napMs !== undefined) && stamp() !== before) {
        waiting = { answer: 'no' };
      }
    }
    // Output is taken last, so that all that was printed before the program blocked stands before the input.
    const { bytes } = stdout;
    child.channel.drain();
    // Draining may have set free another task, which was blocked on a full terminal.
    const severalTasks = processes.length > 1 || (processes[0]?.tasks.length ?? 0) > 1;
    return severalTasks && stdout.bytes - bytes > 2048 ? { answer: 'no' } : waiting;
  }

  private runOf(seen: Ending, meter: LimitMeter, { terminal, endsShell }: Running): Run {
    const { stdout, stderr } = this.connection;
    const said: Said = this.conversation?.finish() ?? { transcript: stdout.finish(), typed: [], guessed: false };
    const { typed, endOfInput, guessed } = said;
    // A guess may send ^D to a program that was only pausing before its end.
    const hasUnread = terminal?.hasUnread() ?? false;
    return {
      ...said,
      ending: stdout.overflowed || stderr.overflowed ? { kind: 'too-much-output' } : (said.ending ?? seen),
      ...(stderr !== stdout && {
        stderr: stderr.finish(),
        verbatim: { stdout: stdout.verbatim(), stderr: stderr.verbatim() },
      }),
      endOfInput: hasUnread ? undefined : endOfInput,
      lastUnread: hasUnread && guessed && !endOfInput && typed.length > 0,
      echoedByUs: this.conversation !== undefined && !terminal,
      ...(endsShell && { endsShell }),
      heldUp: meter.heldUp,
      wallMs: meter.wallMs,
    };
  }
}

/** Where the kernel will not tell us, it may tell the program's own user. */
function askAsAnyone({ processes, proc, uid }: Running, { device, libc }: Terminal): Waiting {
  const ask = () => askKernel(processes, device, proc);
  const waiting = ask();
  return waiting.answer === 'unknown' && uid !== undefined ? libc.asUser(uid, ask) : waiting;
}
