// The examples and files of a Markdown page. Only fences and comments are told apart: no other Markdown can hide or make a block.
//
//   ```console        "$ " begins a command. "> " continues it, and so does a line that follows a backslash.
//   ```console skip   Is not run.
//   ```ANY file=NAME  Is a file.
//   <!-- before: COMMAND -->   Is run, though the reader does not see it.
//
// Below a command is what the terminal shows, with "..." for any lines, and last of all "[N]" for an exit status.

import { textOf } from '../../base/text/transcript.ts';
import { isBlank } from '../../compare/options.ts';
import { isLinesPattern, patternMistakes, withoutPatterns } from '../../compare/pattern.ts';
import { localName } from '../keys/values.ts';
import type { Mistake } from '../yaml.ts';
import type { Example } from './notation.ts';

export type Item = Example | { file: string; text: string; line: number } | { before: string; line: number };

type Line = { line: number; text: string };

const FENCE = /^((?:[ \t]*>)*[ \t]*)((?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)$/;
const STATUS = /^\[(\d{1,3})\]$/;
const COMPLAINT =
  /error|exception|fatal|fail|invalid|unknown|usage:|wrong|sorry|abort|denied|missing|must |cannot|can't|could not|no such|not (?:a|found)\b|\^C/i;

/** `unmarked` is given the lines that look like commands, in a block that says neither to run them nor to skip them. */
export function itemsIn(lines: readonly string[], mistakes: Mistake[], unmarked: number[] = []): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index] ?? '';
    const [, indent = '', bullet = '', fence, info = ''] = FENCE.exec(text) ?? [];
    const isLast = (each: string) => (fence ? closes(fence, each) : each.includes('-->'));
    if (/^(?: {4}|\t)\s*\$ \S/.test(text)) unmarked.push(index + 1);
    if (!fence && !/^\s*<!--/.test(text)) continue;
    let end = fence ? index + 1 : index;
    while (end < lines.length && !isLast(lines[end] ?? '')) end++;
    if (fence) {
      // The commands of a block may all be indented further than its fence.
      const outer = indent + ' '.repeat(bullet.length);
      const [further = ''] = info.includes('file=')
        ? []
        : (/^[ \t]+(?=\$\s)/.exec(less(outer, lines[index + 1] ?? '')) ?? []);
      const margin = outer + further;
      const body = lines.slice(index + 1, end).map((each, at) => ({ line: index + at + 2, text: less(margin, each) }));
      items.push(...itemsOfBlock(info, body, { line: index + 1, margin }, mistakes));
      if (!/\b(?:console|skip|file=|markdown|md)/i.test(info)) {
        unmarked.push(...body.flatMap(({ line, text }) => (/^\$ \S/.test(text) ? line : [])));
      }
    } else {
      const [, before] = /^\s*<!-- *before: (.*?)-->/s.exec(lines.slice(index, end + 1).join('\n')) ?? [];
      if (before) items.push({ before: before.trim(), line: index + 1 });
    }
    index = end;
  }
  return items;
}

function closes(fence: string, text: string): boolean {
  const mark = text.replace(/^[\s>]*/, '').trimEnd();
  return mark.startsWith(fence) && /^(?:`+|~+)$/.test(mark);
}

/** A blank line may lack the end of its margin. */
function less(margin: string, text: string): string {
  let length = 0;
  while (length < margin.length && text[length] === margin[length]) length++;
  return text.slice(length);
}

function itemsOfBlock(
  info: string,
  body: Line[],
  { line, margin }: Pick<Example, 'line' | 'margin'>,
  mistakes: Mistake[],
): Item[] {
  const [, quoted, bare] = /(?:^|\s)file=(?:"([^"]*)"|(\S*))/.exec(info) ?? [];
  const file = quoted ?? bare;
  const [language, ...words] = info.trim().split(/[\s,]+/);
  if (file !== undefined) {
    const [issue] = localName.safeParse(file).error?.issues ?? [];
    if (issue) mistakes.push({ line, column: 1, message: `file=${file}: ${issue.message}` });
    return [{ file, text: textOf(body.map(({ text }) => text)), line }];
  }
  if (language?.toLowerCase() !== 'console' || words.includes('skip')) return [];
  const examples: Example[] = [];
  for (const { line, text } of body) {
    const last = examples.at(-1);
    const isNext = last?.lastLine === line - 1;
    if (last && isNext && (/^>(?: |$)/.test(text) || /(?<!\\)(?:\\\\)*\\$/.test(last.command))) {
      last.command += `\n${text.replace(/^>(?: |$)/, '')}`;
      last.lastLine = line;
    } else if (/^\$(?:\s|$)/.test(text)) {
      if (last) dropRemark(last.shown);
      examples.push({ command: text.slice(2), line, lastLine: line, margin, shown: [] });
    } else {
      last?.shown.push({ line, text: text.trim() === '...' ? '{{lines}}' : text });
      mistakes.push(...patternMistakes(text).map((each) => ({ ...each, line, column: each.column + margin.length })));
    }
  }
  return examples.filter(({ command }) => !isBlank(command)).map(withStatus);
}

/** Comments that a blank line sets apart from the output above are about the next command. */
function dropRemark(shown: Line[]): void {
  const start = shown.findLastIndex(({ text }) => !text.startsWith('# '));
  if (shown[start]?.text.trim() === '') shown.splice(start);
}

function withStatus(example: Example): Example {
  const shown = example.shown.slice(0, example.shown.findLastIndex(({ text }) => !isBlank(text)) + 1);
  const last = shown.at(-1);
  const value = Number(STATUS.exec(last?.text.trimEnd() ?? '')?.[1]);
  // No command ends with a higher status. A 0 is output, unless without it a failure would be forgiven.
  const isStatus = value > 0 ? value < 256 : value === 0 && showsComplaint(shown.slice(0, -1));
  if (!last || !isStatus) return { ...example, shown };
  return { ...example, shown: shown.slice(0, -1), status: { line: last.line, value } };
}

/** Few pages give a status beside an error that they show. So such a command may fail, if its output is shown to the end. */
export function showsComplaint(shown: readonly Line[]): boolean {
  const last = shown.at(-1)?.text ?? '';
  const isEndShown = !isLinesPattern(last) && withoutPatterns(last).trim() !== '';
  return isEndShown && shown.some(({ text }) => COMPLAINT.test(text));
}
