// Where the kernel does not say when a program waits, a start-up hook in its interpreter may, in these words:
//
//   here      I will announce every read.
//   reads N   I read once N more bytes of prompt have come, not counting carriage returns. N may be left out.
//   secret    I read a line that a terminal would not show.
//   again     I read, though the input has ended.
//   lends     Something else may read, until my next word.
//   unsure    Something else may read, from now on.
//
// A program that forges them changes only the moments at which it is itself typed to.
import type { Sink } from './capture.ts';
import type { Waiting } from './waiting.ts';
import { Words } from './words.ts';

// How long a program must be quiet before a guess is allowed, so that a word which is on its way comes first.
const HEAD_START_MS = { starting: 2000, here: Infinity, lends: 500, unsure: 500, ignored: 0 };

export class Announcements {
  isSecret = false;
  private state: keyof typeof HEAD_START_MS = 'starting';
  /** Undefined unless a read has been announced. */
  private promptBytesDue: number | undefined;
  readonly words = new Words(
    (chunk) => this.pass(chunk),
    (word, count) => this.hear(word, count),
  );

  constructor(private readonly sink: Sink) {}

  /** `seen` is all that could be told without the hook. */
  waiting(seen: Waiting, quietMs: number): Waiting {
    if (this.promptBytesDue === 0) return { answer: 'yes' };
    // A prompt that went elsewhere never comes.
    const state = this.promptBytesDue === undefined ? this.state : 'unsure';
    return quietMs < HEAD_START_MS[state] ? { answer: 'no' } : seen;
  }

  /** After a guess, an announcement might be for the line that has been typed already. */
  answered(wasGuess: boolean): void {
    this.promptBytesDue = undefined;
    this.isSecret = false;
    if (wasGuess) this.state = 'ignored';
  }

  private pass(chunk: Buffer): boolean {
    const text = chunk.toString('latin1');
    // A hook speaks before its program prints.
    if (text !== '' && this.state === 'starting') this.state = 'ignored';
    if (this.promptBytesDue) this.promptBytesDue = Math.max(0, this.promptBytesDue - text.replaceAll('\r', '').length);
    return this.sink(chunk);
  }

  private hear(word: string, count: number): void {
    if (word === 'secret') this.isSecret = true;
    if (word === 'again') this.promptBytesDue = 0;
    if (this.state === 'ignored') return;
    if (word === 'reads' || word === 'secret') this.promptBytesDue = count;
    if (this.state !== 'unsure' && (word === 'here' || word === 'lends' || word === 'unsure')) this.state = word;
  }
}
