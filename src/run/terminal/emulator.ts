// A whole terminal, by xterm.js, for cases with `terminal`. Import it only when one runs: it is slow to load.
import unicode from '@xterm/addon-unicode11';
import xterm, { type IBufferLine, type Terminal } from '@xterm/headless';
import type { TerminalSize } from '../../base/terminal/size.ts';
import { type Place, textOf } from '../../base/text/transcript.ts';
import { rowText } from './row-text.ts';

const SCROLLBACK_ROWS = 10_000;
const SLICE_CHARACTERS = 512;
// A few bytes can ask for much drawing, and a submission may be made of nothing else.
const MAX_DRAWING_MS = 5000;
const MAX_COUNT = 1000;
const COUNTED_CODES = ['b', 'I', 'L', 'M', 'S', 'T', 'Z'];
const MAX_REPEATED_CHARACTERS = 32;
const MAX_REPLY_CHARACTERS = 1000;

export class Emulator {
  private readonly terminal: Terminal;
  private readonly hasStyles: boolean;
  private drawingMs = 0;
  private replies = '';

  constructor({ size, hasStyles }: { size: TerminalSize; hasStyles: boolean }) {
    this.hasStyles = hasStyles;
    this.terminal = new xterm.Terminal({
      cols: size.columns,
      rows: size.rows,
      scrollback: SCROLLBACK_ROWS,
      allowProposedApi: true,
      logLevel: 'off',
    });
    // Its own table of widths is older than emoji.
    this.terminal.loadAddon(new unicode.Unicode11Addon());
    this.terminal.unicode.activeVersion = '11';
    this.terminal.onData((reply) => {
      if (this.replies.length + reply.length <= MAX_REPLY_CHARACTERS) this.replies += reply;
    });
    for (const final of COUNTED_CODES) {
      this.terminal.parser.registerCsiHandler({ final }, ([count]) => this.isAbsurd(final, Number(count)));
    }
  }

  /** It has stopped drawing. */
  get isOverworked(): boolean {
    return this.drawingMs > MAX_DRAWING_MS;
  }

  get isApplicationMode(): boolean {
    return this.terminal.modes.applicationCursorKeysMode;
  }

  /** In `text`. Undefined on the alternate screen, which will be gone by the end. */
  get place(): Place | undefined {
    const { type, baseY, cursorY, cursorX } = this.terminal.buffer.active;
    const before = this.terminal.buffer.active.getLine(baseY + cursorY)?.translateToString(false, 0, cursorX);
    return type === 'normal' ? { line: baseY + cursorY + 1, column: before?.length ?? 0 } : undefined;
  }

  /** Gives what the terminal has to say to the program's questions, such as where the cursor is. */
  write(output: string): string {
    this.replies = '';
    // The public `write` draws later, on a timer. Ours is a pinned copy, so this cannot go from under us.
    const { _core: core } = this.terminal as unknown as { _core: { writeSync(text: string): void } };
    for (let from = 0; from < output.length && !this.isOverworked; from += SLICE_CHARACTERS) {
      const before = process.cpuUsage();
      core.writeSync(output.slice(from, from + SLICE_CHARACTERS));
      const { user, system } = process.cpuUsage(before);
      this.drawingMs += (user + system) / 1000;
    }
    return this.replies;
  }

  screen(): string {
    return this.textOfRows(this.screenRows());
  }

  /** The scrollback, and then the screen. */
  text(): string {
    const { normal } = this.terminal.buffer;
    const scrollback = Array.from({ length: normal.baseY }, (_, row) => normal.getLine(row));
    return this.textOfRows([...scrollback, ...this.screenRows()]);
  }

  private screenRows(): (IBufferLine | undefined)[] {
    const { active } = this.terminal.buffer;
    return Array.from({ length: this.terminal.rows }, (_, row) => active.getLine(active.baseY + row));
  }

  private textOfRows(rows: (IBufferLine | undefined)[]): string {
    const lines = rows.map((row) => (row ? rowText(row, this.hasStyles) : ''));
    return textOf(lines.slice(0, lines.findLastIndex((line) => line !== '') + 1));
  }

  /** xterm.js would do such a thing as many times as it is asked, up to billions. */
  private isAbsurd(code: string, count: number): boolean {
    if (count > MAX_COUNT) return true;
    if (code !== 'b') return false;
    const { active } = this.terminal.buffer;
    const row = active.getLine(active.baseY + active.cursorY);
    const repeated = row?.translateToString(false, Math.max(0, active.cursorX - 2), active.cursorX) ?? '';
    return repeated.length > MAX_REPEATED_CHARACTERS;
  }
}
