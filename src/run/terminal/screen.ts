// Output as a terminal shows it, one line at a time. Carriage return, backspace and the codes that move or erase
// within a line take effect. Other escape codes and control characters show nothing. Lines do not wrap, and nothing
// goes back to an earlier line: full-screen programs need emulator.ts.
import type { Place } from '../../base/text/transcript.ts';

const CONTROL =
  /\r?\n|\x1b\[([0-?]{0,64})[ -/]{0,4}([@-~])|\x1b[\]P_^][^\x07\x1b\n]{0,4096}(?:\x07|\x1b\\)|\x1b[ -/]{0,4}[0-~]|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
const COLUMNS = 80;

export class Screen {
  private finished = '';
  private lineCount = 0;
  /** The current line. It is split into cells only once the cursor leaves its end. */
  private line: string | string[] = '';
  private cursor = 0;
  private echoed: string | undefined;

  write(text: string): void {
    let from = 0;
    for (const found of text.matchAll(CONTROL)) {
      this.print(text.slice(from, found.index));
      from = found.index + found[0].length;
      if (found[0].endsWith('\n')) this.newLine();
      else if (found[0] === '\r') this.moveTo(() => 0);
      else if (found[0] === '\b') this.moveTo((cursor) => cursor - 1);
      else if (found[2]) this.applyCode(found[2], Number(found[1]) || 0);
    }
    this.print(text.slice(from));
  }

  /**
   * The program is about to echo this itself. On a dumb terminal, readline scrolls a long line sideways and leaves only
   * its end, after a `<`. The line is then put back as it was typed.
   */
  expectEcho(text: string): void {
    this.echoed = this.prompt + text;
  }

  get text(): string {
    return this.finished + this.currentLine();
  }

  /** The current line up to the cursor. */
  get prompt(): string {
    return typeof this.line === 'string' ? this.line : this.line.slice(0, this.cursor).join('');
  }

  get place(): Place {
    return { line: this.lineCount + 1, column: this.prompt.length };
  }

  private currentLine(): string {
    return typeof this.line === 'string' ? this.line : this.line.join('');
  }

  private print(text: string): void {
    if (typeof this.line === 'string') this.line += text;
    else for (const character of text) this.line[this.cursor++] = character;
  }

  private newLine(): void {
    const shown = this.currentLine();
    const { echoed = shown } = this;
    const hasScrolled =
      shown.startsWith('<') && !shown.startsWith(echoed) && shown.includes(echoed.trimEnd().slice(-4));
    this.finished += `${hasScrolled ? echoed : shown}\n`;
    this.echoed = undefined;
    this.lineCount++;
    this.line = '';
  }

  private moveTo(column: (cursor: number) => number): string[] {
    if (typeof this.line === 'string') {
      this.line = [...this.line];
      this.cursor = this.line.length;
    }
    const cells = this.line;
    this.cursor = Math.max(0, Math.min(column(this.cursor), Math.max(cells.length, COLUMNS - 1)));
    while (cells.length < this.cursor) cells.push(' ');
    return cells;
  }

  private applyCode(code: string, parameter: number): void {
    const count = Math.max(parameter, 1);
    if (code === 'G') this.moveTo(() => count - 1);
    if (code === 'C') this.moveTo((cursor) => cursor + count);
    if (code === 'D') this.moveTo((cursor) => cursor - count);
    if (code === 'K' || (code === 'J' && parameter === 0)) {
      const cells = this.moveTo((cursor) => cursor);
      if (parameter !== 1) cells.length = this.cursor;
      // A real row ends after 80 cells, which also bounds the work that one code can cause.
      if (parameter !== 0) cells.fill(' ', Math.max(0, this.cursor - COLUMNS), this.cursor + 1);
    }
  }
}
