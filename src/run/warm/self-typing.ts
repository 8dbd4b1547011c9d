// To type a line, we must see the program fall asleep, ask the kernel why, and wake it. That costs more than most programs
// spend on the line. So a warm Python in a light run is given its lines at the start. When `input` is about to wait,
// runner/nim_typing.py says the word `takes`, prints the echo and hands over the line.
//
// It does so only where we would have done the very same. In a light run the program has no other thread or process, and
// leaves the terminal as it was. It must also be far from its limit on memory. Otherwise it waits with lines left, and then
// the run is thrown away. A program that forges the word gains nothing that it could not have by calling `input`.

import type { Typed } from '../../base/text/transcript.ts';
import type { Capture } from '../terminal/capture.ts';
import type { Driver } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';

// Python reads a longer line in pieces.
const MAX_LINE_BYTES = 98;

/** The lines that the program of a light run is to take by itself: all of them, or none. */
export function linesToTake({ input }: RunRequest, driver: Driver): readonly string[] {
  const lines = (driver.name === 'exact' && input.io === 'terminal' && input.typist.lines) || [];
  return lines.every((line) => Buffer.byteLength(line) <= MAX_LINE_BYTES) ? lines : [];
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
