import { closeSync, constants, fchownSync, fstatSync, openSync, writeSync } from 'node:fs';
import { type TerminalSize, USUAL_SIZE } from '../../base/terminal/size.ts';
import { codeOf } from '../../base/user-error.ts';
import type { Libc } from '../process/libc.ts';
import type { Sink } from './capture.ts';
import { drain } from './drain.ts';

// A terminal cuts a line at 4,095 bytes on Linux and at 1,023 on macOS.
const PIECE_BYTES = process.platform === 'linux' ? 4000 : 1000;
const [CONTROL_C, CONTROL_D] = ['\x03', '\x04'];
// macOS shows ^D and steps back over it, so a program that then prints `7` would leave `7D`. Linux shows nothing.
const ECHO_OF_END = Buffer.from('^D\b\b');

interface TerminalOptions {
  /** The user that the program runs as, who must be able to open the terminal again. */
  owner?: number | undefined;
  size?: TerminalSize | undefined;
  /** A sandbox whose own terminal it is to be. */
  root?: string | undefined;
}

/** A pseudo-terminal. The kernel echoes what is typed, just as it does for a person. */
export class Terminal {
  readonly stdio: [number, number, number];
  readonly path: string;
  readonly device: number;
  /** Sends the signal of Ctrl-C in the kernel's place. */
  interrupt: (() => void) | undefined;
  private readonly master: number;
  private readonly slave: number;
  private untyped = Buffer.alloc(0);
  private echoesOfEndDue = 0;
  private remembered: { settings: Buffer; group: number } | undefined;

  constructor(
    readonly libc: Libc,
    private readonly sink: Sink,
    { owner, size = USUAL_SIZE, root = '' }: TerminalOptions = {},
  ) {
    this.master = openSync(`${root}/dev/ptmx`, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);
    try {
      this.path = libc.unlockTerminal(this.master);
      this.slave = openSync(root + this.path, constants.O_RDWR | constants.O_NOCTTY);
    } catch (error) {
      closeSync(this.master);
      throw error;
    }
    libc.setWindowSize(this.slave, size.rows, size.columns);
    if (owner !== undefined) fchownSync(this.slave, owner, owner);
    this.device = fstatSync(this.slave).rdev;
    this.stdio = [this.slave, this.slave, this.slave];
  }

  drain(): void {
    drain(this.master, (output) => this.sink(this.withoutEchoOfEnd(output)), this.libc);
  }

  /** Starts to type a line, with its Enter. */
  type(line: string): void {
    this.untyped = Buffer.from(`${line}\r`);
    this.typeMore();
  }

  get isTyping(): boolean {
    return this.untyped.length > 0;
  }

  /** Types the next piece of a long line, and says whether there was one. */
  typeMore(): boolean {
    if (this.untyped.length === 0) return false;
    this.untyped = this.untyped.subarray(this.write(this.untyped.subarray(0, PIECE_BYTES)));
    // In the middle of a line, ^D hands over what is there and is itself dropped.
    if (this.untyped.length > 0 && this.isLineMode()) this.press(CONTROL_D);
    return true;
  }

  press(bytes: string): void {
    if (bytes === CONTROL_C && this.interrupt && this.libc.makesSignals(this.slave) && !this.hasChangedHands()) {
      if (this.isLineMode() && !this.isSecret()) this.sink(Buffer.from('^C'));
      this.interrupt();
      return;
    }
    if (bytes === CONTROL_D) this.echoesOfEndDue++;
    this.write(Buffer.from(bytes));
  }

  endInput(): void {
    this.press(CONTROL_D);
  }

  isLineMode(): boolean {
    return this.libc.isLineMode(this.slave);
  }

  isSecret(): boolean {
    return this.libc.isSecret(this.slave);
  }

  /** Makes the window wider than any prompt, or puts it back. */
  setWide(isWide: boolean): void {
    this.libc.setWindowSize(this.slave, USUAL_SIZE.rows, isWide ? 1000 : USUAL_SIZE.columns);
  }

  /** Notes how it is set up, and whose it is, before a shell's first step. */
  remember(): void {
    this.remembered = { settings: this.libc.settingsOf(this.slave), group: this.libc.foregroundOf(this.master) };
  }

  /** Each step finds it as the first did, with nothing typed. */
  reset({ rows, columns } = USUAL_SIZE): void {
    this.untyped = Buffer.alloc(0);
    if (this.remembered) this.libc.resetTerminal(this.slave, this.remembered.settings);
    this.libc.setWindowSize(this.slave, rows, columns);
  }

  hasChangedHands(): boolean {
    return this.libc.foregroundOf(this.master) !== this.remembered?.group;
  }

  hasUnread(): boolean {
    return this.libc.isReadable(this.slave, { unlessRevoked: true });
  }

  async finish(): Promise<void> {
    this.drain();
  }

  close(): void {
    closeSync(this.slave);
    closeSync(this.master);
  }

  /** Gives how many are dealt with. Once the program has ended, macOS takes none. */
  private write(bytes: Buffer): number {
    try {
      return writeSync(this.master, bytes);
    } catch (error) {
      if (codeOf(error) === 'EIO') return bytes.length;
      throw error;
    }
  }

  private withoutEchoOfEnd(output: Buffer): Buffer {
    const at = this.echoesOfEndDue > 0 ? output.indexOf(ECHO_OF_END) : -1;
    if (at < 0) return output;
    this.echoesOfEndDue--;
    return Buffer.concat([output.subarray(0, at), this.withoutEchoOfEnd(output.subarray(at + ECHO_OF_END.length))]);
  }
}
