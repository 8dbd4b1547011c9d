import stringWidth from 'string-width';
import { visible } from '../../base/text/visible.ts';
import { firstFew } from '../../base/text/words.ts';
import type { Paint } from './style.ts';

const MAX_LISTED = 15;

/** Fills a text out to a number of a terminal's cells, of which some characters take two and some none. */
export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - stringWidth(text)));
}

export function table(header: string[], rows: string[][], paint: Paint): string[] {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => stringWidth(row[column] ?? ''))));
  const line = (row: string[]) =>
    row
      .map((cell, column) => padded(cell, widths[column] ?? 0))
      .join('  ')
      .trimEnd();
  const painted = (row: string[]) =>
    line(row).replace(/✓+|✗+/g, (signs) => paint(signs[0] === '✓' ? 'green' : 'red', signs));
  return [paint('bold', line(header)), ...rows.map(painted)];
}

export function listed(title: string, items: string[]): string[] {
  const shown = firstFew(items, MAX_LISTED, (count) => `and ${count} more, in the reports`);
  return items.length > 0 ? [title, ...shown.map((item) => `  ${visible(item)}`)] : [];
}

/** With a blank line between those that have any lines. */
export function paragraphs(all: readonly string[][]): string[] {
  return all.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}
