// A hook of ours in a program's interpreter speaks through the program's output, so that each word has its place there.
// A word stands between the bytes `\xffnim ` and `\xfe`, which no UTF-8 text holds, and may have a number after it.
import type { Sink } from './capture.ts';

const WORD = /\xffnim ([a-z]{1,6})(?: (\d{1,9}))?\xfe/g;
const BEGUN_WORD = /\xff(?:n|ni|nim|nim [a-z \d]{0,16})?$/;

export class Words {
  private held = '';

  constructor(
    private readonly sink: Sink,
    private readonly hear: (word: string, number: number) => void,
  ) {}

  /** Passes the output on without the words. */
  take(chunk: Buffer): boolean {
    const all = this.held + chunk.toString('latin1');
    this.held = BEGUN_WORD.exec(all.slice(-24))?.[0] ?? '';
    const text = all.slice(0, all.length - this.held.length);
    let from = 0;
    for (const { 0: whole, 1: word = '', 2: number = 0, index } of text.matchAll(WORD)) {
      this.pass(text.slice(from, index));
      this.hear(word, Number(number));
      from = index + whole.length;
    }
    return this.pass(text.slice(from));
  }

  /** No more will come. */
  flush(): void {
    this.pass(this.held);
    this.held = '';
  }

  private pass(text: string): boolean {
    return this.sink(Buffer.from(text, 'latin1'));
  }
}
