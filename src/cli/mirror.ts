// Shows a recorded program's output on the person's own terminal, and leaves that as it was found.
import { onExit } from 'signal-exit';
import { print } from './print.ts';

// Our emulator answers the program's questions, and has only the usual keys. If the person's terminal answered too, or
// changed how it reports keys, that would be recorded as typing.
const NOT_FOR_THEM =
  /\x1b\[(?:[?>=]?[\d;]*(?:[nct]|\$p)|[?><=][\d;]*[uqm])|\x1b\][\d;]*\?(?:\x07|\x1b\\)|\x1bP[$+]q[^\x1b]*\x1b\\/g;
const MODE = /\x1b\[\?([\d;]+)([hl])/g;
const ON_BY_DEFAULT = ['7', '25'];

export class Mirror {
  private last = '\n';
  private readonly changed = new Set<string>();
  private hasCodes = false;
  private readonly unhook = onExit(() => this.restore());

  show(output: string): void {
    if (output === '') return;
    for (const [, modes = '', state] of output.matchAll(MODE)) {
      for (const mode of modes.split(';')) {
        if ((state === 'h') === ON_BY_DEFAULT.includes(mode)) this.changed.delete(mode);
        else this.changed.add(mode);
      }
    }
    this.hasCodes ||= output.includes('\x1b');
    const shown = output.replace(NOT_FOR_THEM, '');
    // Their terminal would add a carriage return to a line feed that the program means only as a move down.
    const asMoves = process.stdout.isTTY && this.hasCodes;
    print(asMoves ? shown.replace(/(?<!\r)\n/g, '\x1bD') : shown);
    this.last = output;
  }

  close(): void {
    this.unhook();
    this.restore();
    if (!this.last.endsWith('\n')) print('\n');
  }

  private restore(): void {
    if (!this.hasCodes || !process.stdout.isTTY) return;
    const modes = [...this.changed].map((mode) => `\x1b[?${mode}${ON_BY_DEFAULT.includes(mode) ? 'h' : 'l'}`);
    // No scrolling region, with the cursor kept in its place; then the usual keypad and colours.
    process.stdout.write(`${modes.join('')}\x1b7\x1b[r\x1b8\x1b>\x1b[m`);
  }
}
