// To type a line, we must see the program fall asleep, ask the kernel why, and wake it. That costs more than most programs
// spend on the line. So a warm Python in a sandbox is given its lines at the start. When `input` is about to wait,
// runner/nim_typing.py says the word `takes`, prints the echo and hands over the line.
//
// It does so only where we would have done the very same: the program has no other thread or process, is far from its limit
// on memory, and has left the terminal as it was. Otherwise it waits with lines left, and then the run is thrown away and
// made again, with us typing. So is one that runs out its clock, since we take the silence before each prompt off that.
// A program that forges the word gains nothing that it could not have by calling `input`.

import type { Typed } from '../../base/text/transcript.ts';
import type { Capture } from '../terminal/capture.ts';
import type { Driver } from '../terminal/driver.ts';
import { needsTerminal, type RunRequest } from '../types.ts';

// Python reads a longer line in pieces, and the terminal acts on a control character.
const MAX_LINE_BYTES = 98;
const CONTROL = /[\0-\x1f\x7f]/;

/** The run must be made again, with `isTypedTo`. */
export class NeedsTyping extends Error {}

/** The lines that the program is to take by itself: all of them, or none. */
export function linesToTake({ input, isTypedTo }: RunRequest, driver: Driver): readonly string[] {
  if (isTypedTo || driver.name !== 'exact' || input.io !== 'terminal' || needsTerminal(input)) return [];
  const { lines = [] } = input.typist;
  const isFit = (line: string) => !CONTROL.test(line) && Buffer.byteLength(line) <= MAX_LINE_BYTES;
  return lines.every(isFit) ? lines : [];
}

export class SelfTyping {
  readonly typed: Typed[] = [];

  constructor(
    private readonly lines: readonly string[],
    private readonly capture: Capture,
  ) {}

  get hasLinesLeft(): boolean {
    return this.typed.length < this.lines.length;
  }

  hear(word: string): void {
    const text = this.lines[this.typed.length];
    if (word !== 'takes' || text === undefined || this.capture.overflowed) return;
    const { line, column } = this.capture.screen().place;
    this.typed.push({ line, column, text });
  }
}
