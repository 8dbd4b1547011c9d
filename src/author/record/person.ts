// The person who records: what they type, and what they are shown.
import { UNTYPABLE } from '../../base/text/transcript.ts';
import { Keyboard } from './keyboard.ts';

export class Person {
  /** They typed a key that cannot be part of a line, where a line was read. */
  hasTypedControl = false;
  readonly keyboard = new Keyboard();
  private echo = '';
  /** What follows Ctrl-D is shown only if the program takes that well. */
  private held: string | undefined;

  constructor(private readonly print: (output: string) => void) {}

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
