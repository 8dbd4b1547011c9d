import type { IBufferCell, IBufferLine } from '@xterm/headless';
import { EMPHASES, paletteName, styled } from '../../base/terminal/styles.ts';

// The terminal's own colours. Once it has colour, curses paints every cell with them by name.
const [BLACK, WHITE] = [0, 7];

/** One row of an emulated terminal, less the blanks at its end. A style that cannot be seen is left out. */
export function rowText(row: IBufferLine, hasStyles: boolean): string {
  if (!hasStyles) return row.translateToString(true).replace(/(?<! ) +$/, '');
  const stretches: { text: string; style: string }[] = [];
  let gap = '';
  for (let column = 0; column < row.length; column++) {
    const cell = row.getCell(column);
    // A wide character's second cell has no width.
    if (!cell || cell.getWidth() === 0) continue;
    const text = cell.getChars() || ' ';
    if (text === ' ' && !showsOnBlank(cell)) {
      gap += text;
      continue;
    }
    const style = styleOf(cell);
    const last = stretches.at(-1);
    if (last?.style === style && (gap === '' || !showsOnBlank(cell))) last.text += gap + text;
    else if (last?.style === '') stretches.splice(-1, 1, { text: last.text + gap, style: '' }, { text, style });
    else if (style === '') stretches.push({ text: gap + text, style });
    else stretches.push({ text: gap, style: '' }, { text, style });
    gap = '';
  }
  return stretches.map(({ text, style }) => styled(text, style)).join('');
}

function showsOnBlank(cell: IBufferCell): boolean {
  return Boolean(cell.isInverse() || cell.isUnderline() || cell.isStrikethrough() || hasBackground(cell));
}

function styleOf(cell: IBufferCell): string {
  if (cell.isAttributeDefault()) return '';
  const emphases = {
    bold: cell.isBold(),
    dim: cell.isDim(),
    italic: cell.isItalic(),
    underline: cell.isUnderline(),
    blink: cell.isBlink(),
    inverse: cell.isInverse(),
    hidden: cell.isInvisible(),
    strike: cell.isStrikethrough(),
  };
  return [
    ...EMPHASES.filter((name) => emphases[name]),
    ...(hasForeground(cell) ? [colourName(cell.getFgColor(), cell.isFgRGB())] : []),
    ...(hasBackground(cell) ? [`on-${colourName(cell.getBgColor(), cell.isBgRGB())}`] : []),
  ].join(' ');
}

function hasForeground(cell: IBufferCell): boolean {
  return cell.isFgRGB() || (cell.isFgPalette() && cell.getFgColor() !== WHITE);
}

function hasBackground(cell: IBufferCell): boolean {
  return cell.isBgRGB() || (cell.isBgPalette() && cell.getBgColor() !== BLACK);
}

function colourName(colour: number, isRgb: boolean): string {
  return isRgb ? `#${colour.toString(16).padStart(6, '0')}` : paletteName(colour);
}
