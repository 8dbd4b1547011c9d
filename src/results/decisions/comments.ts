import { linesOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { cellPlace, notebookIn } from '../../languages/python/notebook/cells.ts';
import type { LineComment, Source } from '../types.ts';
import { type Entry, savedCell } from './entries.ts';

/** A comment follows its line to the nearest place where a later version has it. */
export function commentsOf({ key: [, file = ''], rows }: Entry, sources: readonly Source[]): LineComment[] {
  const source = sources.find((each) => each.file === file)?.text ?? '';
  const [lines, notebook] = [linesOf(source), notebookIn(source)];
  const at = (line: number | null) => ({ file, line, ...(notebook && { cell: cellPlace(notebook, line) }) });
  return rows.map(({ line: number, comment: text = '', code = '' }) => {
    const was = Number(number);
    const there = lines[was - 1];
    if (there !== undefined && (code === '' || quotedLine(there) === code)) return { ...at(was), code, text };
    const places = lines.flatMap((line, index) => (code && quotedLine(line) === code ? index + 1 : []));
    const [line = null] = places.sort((a, b) => Math.abs(a - was) - Math.abs(b - was));
    return { ...at(line), code, text };
  });
}

/** What a comment remembers of its line, to find it again in a later version. */
export function quotedLine(line: string): string {
  return savedCell(visible(line.trim().replace(/\s+/g, ' ').slice(0, 120)));
}
