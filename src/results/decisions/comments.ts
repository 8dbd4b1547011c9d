import { linesOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import type { LineComment, Source } from '../types.ts';
import { type Entry, savedCell } from './entries.ts';

/** A comment follows its line to the nearest place where a later version has it. */
export function commentsOf({ key: [, file = ''], rows }: Entry, sources: readonly Source[]): LineComment[] {
  const lines = linesOf(sources.find((source) => source.file === file)?.text ?? '');
  return rows.map(({ line: number, comment: text = '', code = '' }) => {
    const was = Number(number);
    const there = lines[was - 1];
    if (there !== undefined && (code === '' || quotedLine(there) === code)) return { file, line: was, code, text };
    const places = lines.flatMap((line, index) => (code && quotedLine(line) === code ? index + 1 : []));
    const [line = null] = places.sort((a, b) => Math.abs(a - was) - Math.abs(b - was));
    return { file, line, code, text };
  });
}

/** What a comment remembers of its line, to find it again in a later version. */
export function quotedLine(line: string): string {
  return savedCell(visible(line.trim().replace(/\s+/g, ' ').slice(0, 120)));
}
