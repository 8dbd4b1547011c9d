import type { Typed } from '../../base/text/transcript.ts';
import type { Capture } from '../terminal/capture.ts';
import type { Driver } from '../terminal/driver.ts';
import { needsTerminal, type RunRequest } from '../types.ts';

// Python reads a longer line in pieces, and the terminal acts on a control character.
const MAX_LINE_BYTES = 98;
const CONTROL = /[\0-\x1f\x7f]/;
// These mostly read in another way, or start threads. To try them would only waste a run.
const UNLIKELY = /\b(?:stdin|fileinput|getpass|readline|cmd|threading|numpy|pandas|matplotlib)\b/;

/** The run must be made again, with `isTypedTo`. */
export class NeedsTyping extends Error {}

/** The lines that the Python which runs `source` is to take by itself: all of them, or none. */
export function linesToTake(request: RunRequest, driver: Driver, source: string | undefined): readonly string[] {
  const { input, isTypedTo } = request;
  if (isTypedTo || driver.name !== 'exact' || input.io !== 'terminal' || needsTerminal(input)) return [];
  const { lines = [] } = input.typist;
  if (lines.some((line) => CONTROL.test(line) || Buffer.byteLength(line) > MAX_LINE_BYTES)) return [];
  return source === undefined || UNLIKELY.test(source) ? [] : lines;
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
