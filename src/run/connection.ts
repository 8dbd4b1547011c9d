// Launches one program, and joins its terminal or pipes to what captures its output.
import type { Host } from './host.ts';
import { type Launched, type Launcher, NotStarted } from './launcher.ts';
import { Child, type WatchPlan } from './process/child.ts';
import { killTree } from './process/kill.ts';
import { type LaunchPlan, spawn } from './process/spawn.ts';
import { Announcements } from './terminal/announcements.ts';
import { Capture, type Sink } from './terminal/capture.ts';
import { type Channel, hasTerminal } from './terminal/driver.ts';
import { Pipes } from './terminal/pipes.ts';
import { Terminal } from './terminal/pty.ts';
import { Words } from './terminal/words.ts';
import type { RunRequest } from './types.ts';
import { SelfTyping } from './warm/self-typing.ts';
import type { Fork, ForkJob } from './warm/server.ts';

export class Connection {
  readonly stdout: Capture;
  /** The same as `stdout`, except with `io: pipe`. */
  readonly stderr: Capture;
  readonly announcements: Announcements | undefined;
  selfTyping: SelfTyping | undefined;
  /** Of either of those. */
  words: Words | undefined;
  /** A fork prints nothing of its own, and its program may print before we hear that it has started. */
  isFork = false;
  isLight = false;
  /** What the launcher has taken for the run, and is given back on closing. */
  readonly releases = new Set<() => void>();
  readonly sinks: { stdout: Sink; stderr: Sink };
  child: Child | undefined;
  private channel: Channel | undefined;
  private launched: Launched | undefined;
  /** What was printed before the program ran, which is the launcher's and not the program's. */
  private launcherOutput = '';

  constructor(
    readonly request: RunRequest,
    readonly host: Host,
    /** Takes all the output, where that is a shell's and belongs to its steps. */
    diverted?: Sink,
  ) {
    const { input, limits } = request;
    const stabilise = (output: string) => this.launched?.stabilise?.(output) ?? output;
    const options = { maxBytes: limits.outputBytes, stabilise, keepsBytes: input.io === 'pipe' };
    this.stdout = new Capture({ ...options, watch: input.io === 'terminal' ? input.typist.watch : undefined });
    this.stderr = input.io === 'pipe' ? new Capture(options) : this.stdout;
    const toStdout = diverted ?? this.sinkFor(this.stdout);
    const announcements = request.hook === undefined || diverted ? undefined : new Announcements(toStdout);
    this.announcements = announcements;
    this.words = announcements?.words;
    this.sinks = {
      stdout: (chunk) => this.words?.take(chunk) ?? toStdout(chunk),
      stderr: diverted ?? this.sinkFor(this.stderr),
    };
    host.live.add(this);
  }

  close(): void {
    this.host.live.delete(this);
    this.channel?.close();
    for (const release of this.releases) release();
  }

  async launch<Result extends Launched>(launcher: Launcher<Result>): Promise<Result> {
    try {
      const launched = await launcher(this.request, this);
      this.launched = launched;
      return launched;
    } catch (error) {
      await this.child?.end();
      if (error instanceof NotStarted) error.printed ??= this.launcherOutput.trim() || undefined;
      throw error;
    }
  }

  /** Starts the run's one process, on its terminal or pipes. The launcher need not end it, whatever happens. */
  async spawn(plan: LaunchPlan): Promise<Child> {
    const channel = this.openChannel(plan.uid);
    this.feed(channel);
    this.child = new Child(await spawn(plan, channel), plan, channel, this.host.driver);
    return this.child;
  }

  /** The same for a server's fork. */
  adopt(fork: Fork, plan: WatchPlan, { lines = [], isLight = false }: Pick<ForkJob, 'lines' | 'isLight'> = {}): Child {
    this.isFork = true;
    this.isLight = isLight;
    if (lines.length > 0) {
      this.selfTyping = new SelfTyping(lines, this.stdout);
      this.words = new Words(this.sinkFor(this.stdout), (word) => this.selfTyping?.hear(word));
    }
    try {
      // A fork gives its terminal to the right user by itself, once it has opened it.
      const channel = this.openChannel(undefined, fork);
      if (channel instanceof Pipes) channel.attachThroughProc(fork.pid);
      this.feed(channel);
      this.child = new Child(fork, plan, channel, this.host.driver);
      return this.child;
    } catch (error) {
      killTree(fork.pid, [fork.pid]);
      fork.close();
      throw error;
    }
  }

  private openChannel(owner: number | undefined, fork?: Fork): Channel {
    const { announcements, request, sinks } = this;
    const { driver } = this.host;
    const { input } = request;
    const size = input.io === 'terminal' ? input.emulated?.size : undefined;
    this.channel =
      driver.libc && hasTerminal(request, driver)
        ? new Terminal(driver.libc, sinks.stdout, { owner, size, root: fork?.root })
        : new Pipes(fork ? undefined : driver.libc, sinks.stdout, sinks.stderr, announcements);
    return this.channel;
  }

  /** A program may ask at once whether it has any input, so that is in the pipe before it starts. */
  private feed(channel: Channel): void {
    const { input } = this.request;
    if (input.io === 'pipe') channel.endInput(input.text);
  }

  private sinkFor(capture: Capture): Sink {
    return (chunk) => {
      if (this.launched || this.isFork) capture.add(chunk);
      else this.launcherOutput += chunk.toString();
      return !capture.overflowed;
    };
  }
}
