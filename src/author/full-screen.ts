// Tells a program that is not line-based, whose transcript would be garbage, from one that is fit to record.

import { linesOf, splitTyped, typedByLine } from '../base/text/transcript.ts';
import type { Run } from '../run/types.ts';

export const NOT_LINE_BASED =
  'This program uses single keys or the full screen, so its lines would be garbage. Give the case "terminal: 80x24".';

// The alternate screen, or a cursor sent up or to a place. Going to the top, as in clearing the screen, is harmless.
const FULL_SCREEN = /\x1b\[(?:\?(?:1049|1047|47)h|\d*[AF]|(?!1;1H)\d+;\d+H)/;
const MOSTLY_BLANK_ROW = ' '.repeat(60);
const MIN_PAINTED_ROWS = 10;

/** For output as it comes, with its escape codes. */
export function movesOverScreen(output: string): boolean {
  return FULL_SCREEN.test(output);
}

/** For a finished run on a terminal. */
export function needsScreen(run: Run): boolean {
  // With `TERM=dumb` there are no codes to move by, so nano and vi fill the screen with one long line that wraps.
  const isPaintedScreen = (line: string) =>
    line.split(MOSTLY_BLANK_ROW, MIN_PAINTED_ROWS + 1).length > MIN_PAINTED_ROWS;
  return readsKeys(run) || linesOf(run.transcript).some(isPaintedScreen);
}

/** A line editor also takes the keys one by one, but it shows what is typed. */
function readsKeys({ transcript, typed, keyByKey = [] }: Run): boolean {
  const lines = transcript.split('\n');
  const byLine = typedByLine(typed);
  return keyByKey.some((index) => {
    const each = typed[index];
    if (!each?.text) return false;
    return byLine.get(each.line) !== each || splitTyped(lines[each.line - 1] ?? '', each).input === '';
  });
}
