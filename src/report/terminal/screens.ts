// The expected and the actual screen of a failed case, one above the other, with the rows that differ marked.
import { linesOf } from '../../base/text/transcript.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import type { CaseResult } from '../../results/types.ts';
import { screenInWords } from '../facts.ts';
import type { Paint } from './style.ts';

export function screenLines(failure: CaseResult, paint: Paint): string[] {
  const { mismatch, expected = '', transcript, terminal = '' } = failure;
  // With its scrollback, the text at the end may be longer than a screen.
  const rows = Number(terminal.split('x')[1]);
  if (mismatch?.in !== 'transcript') {
    return transcript === ''
      ? []
      : ['The last screen:', ...rowLines(transcript, [], Infinity, rows, (text) => text, paint)];
  }
  const side = (name: 'expected' | 'actual', text: string, colour: 'green' | 'red') => {
    const differing = mismatch.differences.flatMap((each) => each[name]?.line ?? []);
    const first = name === 'expected' ? mismatch.expectedLine : mismatch.agreedLines + 1;
    return rowLines(text, differing, first, rows, (row) => paint(colour, row), paint);
  };
  return [
    `Expected ${screenInWords(failure)}:`,
    ...side('expected', expected, 'green'),
    'Actual:',
    ...side('actual', transcript, 'red'),
  ];
}

function rowLines(
  text: string,
  differing: number[],
  around: number,
  count: number,
  mark: (row: string) => string,
  paint: Paint,
): string[] {
  const lines = linesOf(text);
  if (lines.length === 0) return [paint('dim', '       │ ⟨blank screen⟩')];
  const from = Math.max(0, Math.min(around - Math.ceil(count / 2), lines.length - count));
  const gap = (left: number, which: string) =>
    left > 0 ? [paint('dim', `       ┊ ⟨${plural(left, `${which} row`)}, left out here⟩`)] : [];
  const shown = lines.slice(from, from + count).map((line, index) => {
    const number = from + index + 1;
    const row = visible(shorten(line, 600));
    const gutter = `${String(number).padStart(5)} │${row === '' ? '' : ' '}`;
    return differing.includes(number) ? mark(`>${gutter}${row}`) : paint('dim', ` ${gutter}`) + row;
  });
  return [...gap(from, 'earlier'), ...shown, ...gap(lines.length - from - count, 'later')];
}
