import type { Readable, Writable } from 'node:stream';

/** The connection to a running program: a terminal, or pipes. */
export interface Channel {
  /** What the program gets as descriptors 0 to 2. `pipe` asks the launcher for one. */
  readonly stdio: [Descriptor, Descriptor, Descriptor];
  /** By which a terminal can be opened. */
  readonly path?: string;
  /** The program has been launched, with these streams if the launcher made any. */
  attach(streams: Streams): void;
  /** Takes in all the output so far. */
  drain(): void;
  /** Starts to type a line, with its Enter. */
  type(line: string): void;
  /** Types the next piece of a long line, and says whether there was one. */
  typeMore(): boolean;
  /** Part of a long line has yet to be typed. */
  readonly isTyping?: boolean;
  /** Sends these very bytes. Only a terminal has keys. */
  press?(bytes: string): void;
  endInput(): void;
  /** The program gets whole lines, not each key as it is pressed. */
  isLineMode(): boolean;
  /** The program reads a line that must not be shown. */
  isSecret(): boolean;
  /** Makes the window wider than any prompt, or puts it back. */
  setWide?(isWide: boolean): void;
  /** Something typed has not been read yet, as far as can be known. */
  hasUnread(): boolean;
  /** The program is gone: takes in the last of its output. */
  finish(): Promise<void>;
  close(): void;
}

export type Descriptor = number | 'pipe';

export interface Streams {
  stdin: Writable | null;
  stdout: Readable | null;
  stderr: Readable | null;
}

/** Takes a piece of output, and says whether there is room for more. */
export type Sink = (chunk: Buffer) => boolean;
