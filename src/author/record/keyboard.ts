// Our own stdin, for `nim record`. A terminal is put in the mode that the recorded program's is in: it edits and echoes
// a line, or hands over each key as it is pressed.

import { execaSync } from 'execa';
import { onExit } from 'signal-exit';
import { once } from '../../base/once.ts';
import { bytesOf, INTERRUPT, pressesIn } from '../../base/terminal/keys.ts';

// A program that has not come back for a key by then is stuck, and Ctrl-C is meant for us.
const UNREAD_INTERRUPT_MS = 2000;

export class Keyboard {
  /** It shows a line as it is typed, and can give single keys. */
  readonly isTerminal = process.stdin.isTTY === true;
  private all = '';
  private unread = '';
  private presses: string[] = [];
  private hasEnded = false;
  private wake = () => {};

  /** Undefined after Ctrl-D. A secret is not shown as it is typed. */
  async readLine(isSecret: boolean): Promise<string | undefined> {
    this.setRaw(false);
    // Keys that came with others turn out to belong to a line.
    this.unread = this.presses.map((key) => bytesOf(key)).join('') + this.unread;
    this.presses = [];
    return isSecret && this.isTerminal ? unseen(() => this.nextLine()) : this.nextLine();
  }

  async readPress(withinMs: number): Promise<{ key: string } | 'none' | 'end'> {
    this.setRaw(true);
    if (this.presses.length === 0 && this.unread === '' && !this.hasEnded) await this.more(withinMs);
    // What was typed ahead, or piped, has a newline for Enter.
    if (this.presses.length === 0) this.presses = pressesIn(this.take(this.unread.length).replace(/\r?\n/g, '\r'));
    const key = this.presses.shift();
    if (key !== undefined) return { key };
    return this.hasEnded ? 'end' : 'none';
  }

  /** Gives all that has been read once more. */
  rewind(): void {
    this.unread = this.all;
    this.presses = [];
  }

  /** Ends this process, as Ctrl-C does. */
  interrupt(): Promise<never> {
    process.kill(process.pid, 'SIGINT');
    return new Promise(() => setTimeout(() => process.exit(130), UNREAD_INTERRUPT_MS));
  }

  close(): void {
    this.setRaw(false);
    this.unread = '';
    this.presses = [];
    process.stdin.destroy();
  }

  private async nextLine(): Promise<string | undefined> {
    for (;;) {
      // In a pipe, a carriage return at the very end may be half of a line end.
      const end = (this.hasEnded || this.isTerminal ? /\r\n?|\n/ : /\r\n|\n|\r(?=.)/s).exec(this.unread);
      if (end) return this.take(end.index + end[0].length).slice(0, end.index);
      if (this.hasEnded) return this.take(this.unread.length) || undefined;
      await this.more();
    }
  }

  private take(count: number): string {
    const taken = this.unread.slice(0, count);
    this.unread = this.unread.slice(count);
    return taken;
  }

  private more(withinMs?: number): Promise<void> {
    this.start();
    return new Promise((resolve) => {
      const timer = withinMs === undefined ? undefined : setTimeout(resolve, withinMs);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private readonly start = once(() => {
    process.stdin.setEncoding('utf8');
    process.stdin.on('data', (text: string) => {
      this.all += text;
      this.unread += text;
      if (process.stdin.isRaw && text === bytesOf(INTERRUPT)) {
        setTimeout(() => this.unread.includes(text) && this.interrupt(), UNREAD_INTERRUPT_MS).unref();
      }
      this.wake();
    });
    process.stdin.on('end', () => {
      this.hasEnded = true;
      this.wake();
    });
  });

  private setRaw(isRaw: boolean): void {
    if (this.isTerminal && !this.hasEnded && process.stdin.isRaw !== isRaw) process.stdin.setRawMode(isRaw);
  }
}

/** The terminal still edits the line, but shows none of it. Node's own raw mode would turn both off. */
async function unseen<Value>(read: () => Promise<Value>): Promise<Value> {
  const stty = (setting: string) => execaSync('stty', [setting], { stdin: 'inherit', reject: false });
  const unhook = onExit(() => void stty('echo'));
  stty('-echo');
  try {
    return await read();
  } finally {
    stty('echo');
    unhook();
  }
}
