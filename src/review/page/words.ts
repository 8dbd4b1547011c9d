import { visible, visibleLines } from '../../base/text/visible.ts';
import { ITEMS, type Row, SOURCES } from '../../results/decisions/entries.ts';
import { isBase } from '../decide/rows.ts';

export function itemInWords(item: string): string {
  const words: Record<string, string> = { [ITEMS.total]: 'Total', [ITEMS.due]: 'Deadline', [ITEMS.file]: 'File' };
  return Object.hasOwn(words, item) ? `${words[item]}` : visible(item);
}

export function rowsInWords(rows: readonly Row[]): string {
  const okInWords = (source?: string) => (source === SOURCES.member ? 'apart from the team' : 'let stand');
  const inWords = ({ value, credit, line, comment, source, shown }: Row) =>
    [
      value === 'ok' ? okInWords(source) : (value ?? credit),
      line && `line ${line}`,
      comment && `“${comment}”`,
      shown === 'yes' && '(shown)',
    ]
      .filter(Boolean)
      .join(' ');
  const said = rows.filter((row) => !isBase(row)).map(inWords);
  return visibleLines(said.join(', ')) || 'nothing';
}
