// The expected and the actual screen of a failed case, one above the other, with the rows that differ marked.
import { linesOf } from '../../base/text/transcript.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import type { CaseResult, Difference } from '../../results/types.ts';
import { screenInWords } from '../facts.ts';
import type { Paint } from './style.ts';

export function screenLines(failure: CaseResult, paint: Paint): string[] {
  const { mismatch, expected = '', transcript, terminal = '' } = failure;
  // With its scrollback, the text at the end may be longer than a screen.
  const count = Number(terminal.split('x')[1]);
  const gap = (left: number, which: string) =>
    left > 0 ? [paint('dim', `       ┊ ⟨${plural(left, `${which} row`)}, left out here⟩`)] : [];
  const rowLines = (name: 'expected' | 'actual', around: number, differences: Difference[]) => {
    const lines = linesOf(name === 'expected' ? expected : transcript);
    if (lines.length === 0) return [paint('dim', '       │ ⟨blank screen⟩')];
    const from = Math.max(0, Math.min(around - Math.ceil(count / 2), lines.length - count));
    const shown = lines.slice(from, from + count).map((line, index) => {
      const number = from + index + 1;
      const row = visible(shorten(line, 600));
      const gutter = `${String(number).padStart(5)} │${row === '' ? '' : ' '}`;
      if (!differences.some((each) => each[name]?.line === number)) return paint('dim', ` ${gutter}`) + row;
      return paint(name === 'expected' ? 'green' : 'red', `>${gutter}${row}`);
    });
    return [...gap(from, 'earlier'), ...shown, ...gap(lines.length - from - count, 'later')];
  };
  if (mismatch?.in !== 'transcript') {
    return transcript === '' ? [] : ['The last screen:', ...rowLines('actual', Infinity, [])];
  }
  return [
    `Expected ${screenInWords(failure)}:`,
    ...rowLines('expected', mismatch.expectedLine, mismatch.differences),
    'Actual:',
    ...rowLines('actual', mismatch.agreedLines + 1, mismatch.differences),
  ];
}
