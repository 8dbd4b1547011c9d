// The person who records: what they type, and what they are shown.
import { UNTYPABLE } from '../../base/text/transcript.ts';

export interface Keyboard {
  /** It shows a line as it is typed, and can give single keys. */
  readonly isTerminal: boolean;
  /** Undefined after Ctrl-D. A secret must not be shown as it is typed. */
  readLine(isSecret: boolean): Promise<string | undefined>;
  readPress(withinMs: number): Promise<{ key: string } | 'none' | 'end'>;
  /** Gives all that has been read once more. */
  rewind(): void;
  /** Ends this process, as Ctrl-C does. */
  interrupt(): Promise<never>;
}

export class Person {
  /** They typed a key that cannot be part of a line, where a line was read. */
  hasTypedControl = false;
  readonly keyboard: Keyboard;
  private readonly print: (output: string) => void;
  private echo = '';
  /** What follows Ctrl-D is shown only if the program takes that well. */
  private held: string | undefined;

  constructor(keyboard: Keyboard, print: (output: string) => void) {
    this.keyboard = keyboard;
    this.print = print;
  }

  /** Undefined if there will be no more. */
  async readLine(isSecret: boolean): Promise<string | undefined> {
    const line = await this.keyboard.readLine(isSecret);
    this.hasTypedControl = line !== undefined && UNTYPABLE.test(line);
    if (line === undefined || this.hasTypedControl) {
      this.hold();
      return undefined;
    }
    this.echo = this.keyboard.isTerminal && !isSecret ? `${line}\n` : '';
    return line;
  }

  /** Less the echo of a line that their own terminal has shown already. */
  show(output: string): void {
    let at = 0;
    for (; this.echo !== '' && at < output.length; at++) {
      if (output[at] === this.echo[0]) this.echo = this.echo.slice(1);
      else if (output[at] !== '\r') break;
    }
    if (at < output.length) this.echo = '';
    if (this.held === undefined) this.print(output.slice(at));
    else this.held += output;
  }

  hold(): void {
    this.held ??= '';
  }

  showHeld(): void {
    this.print(this.held ?? '');
  }

  startAgain(): void {
    this.keyboard.rewind();
    this.hasTypedControl = false;
    this.held = undefined;
  }
}
