// Where the kernel does not say when a program waits, a start-up hook in its interpreter may. It puts words in the
// output, each between the bytes `\xffnim ` and `\xfe`, which no UTF-8 text holds:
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

const WORD = /\xffnim ([a-z]{1,6})(?: (\d{1,9}))?\xfe/g;
const BEGUN_WORD = /\xff(?:n|ni|nim|nim [a-z \d]{0,16})?$/;
// How long a program must be quiet before a guess is allowed, so that a word which is on its way comes first.
const HEAD_START_MS = { starting: 2000, here: Infinity, lends: 500, unsure: 500, ignored: 0 };

export class Announcements {
  isSecret = false;
  private state: keyof typeof HEAD_START_MS = 'starting';
  /** Undefined unless a read has been announced. */
  private promptBytesDue: number | undefined;
  private held = '';

  constructor(private readonly sink: Sink) {}

  /** Passes the output on without the words. */
  take(chunk: Buffer): boolean {
    const all = this.held + chunk.toString('latin1');
    this.held = BEGUN_WORD.exec(all.slice(-24))?.[0] ?? '';
    const text = all.slice(0, all.length - this.held.length);
    let from = 0;
    for (const { 0: whole, 1: word = '', 2: count = 0, index } of text.matchAll(WORD)) {
      this.pass(text.slice(from, index));
      this.hear(word, Number(count));
      from = index + whole.length;
    }
    return this.pass(text.slice(from));
  }

  /** No more will come. */
  flush(): void {
    this.pass(this.held);
    this.held = '';
  }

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

  private pass(text: string): boolean {
    // A hook speaks before its program prints.
    if (text !== '' && this.state === 'starting') this.state = 'ignored';
    if (this.promptBytesDue) this.promptBytesDue = Math.max(0, this.promptBytesDue - text.replaceAll('\r', '').length);
    return this.sink(Buffer.from(text, 'latin1'));
  }

  private hear(word: string, count: number): void {
    if (word === 'secret') this.isSecret = true;
    if (word === 'again') this.promptBytesDue = 0;
    if (this.state === 'ignored') return;
    if (word === 'reads' || word === 'secret') this.promptBytesDue = count;
    if (this.state !== 'unsure' && (word === 'here' || word === 'lends' || word === 'unsure')) this.state = word;
  }
}
