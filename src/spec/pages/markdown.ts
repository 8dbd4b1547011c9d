// A Markdown page as steps, and expected text as such a page must have it. markdown-items.ts has its grammar.

import { posix } from 'node:path';
import { shellLine } from '../../base/command.ts';
import { TOOL_LIMITS } from '../../base/limits.ts';
import { isLinesPattern } from '../../compare/pattern.ts';
import type { DialogueCase } from '../types.ts';
import { type Item, itemsIn, showsComplaint } from './markdown-items.ts';
import { type Notation, stepOf } from './notation.ts';

// Expected text that begins so would be read as something else.
const MISREAD = /^(?:\$(?:\s|$)|>(?: |$)|# |\s*(?:```|~~~|\.\.\.\s*$)|\[\d{1,3}\]\s*$)/;

export const markdown: Notation = {
  ending: /\.(?:md|markdown)$/i,
  limits: { ...TOOL_LIMITS, wallMs: TOOL_LIMITS.timeMs },
  whyEmpty: 'It has no line that begins with "$ " in a block marked console.',
  examplesIn: (lines) => itemsIn(lines, []).filter((item) => 'command' in item),
  stepsIn: (lines, file, base, mistakes, unmarked) => stepsOf(itemsIn(lines, mistakes, unmarked), file, base),

  write(text, margin) {
    if (text === '') return margin.trimEnd();
    if (isLinesPattern(text)) return `${margin}...`;
    const first = text.trimStart().charAt(0);
    return margin + (MISREAD.test(text) ? text.replace(first, () => `{{/\\${first}/}}`) : text);
  },
};

function stepsOf(items: Item[], file: string, page: DialogueCase): DialogueCase[] {
  // A pager would wait for keys that the page does not show.
  const base = { ...page, env: { PAGER: 'cat', GIT_PAGER: 'cat' } };
  if (!items.some((item) => 'command' in item)) return [];
  return withFilesInTime(items).map((item, index, all) => {
    const { line } = item;
    if ('before' in item) return { ...base, line, io: 'pipe', run: item.before };
    if ('file' in item) {
      const folder = posix.dirname(item.file);
      const making = folder === '.' ? '' : `command -p mkdir -p -- ${shellLine([folder])} && `;
      return {
        ...base,
        line,
        io: 'pipe',
        run: `${making}command -p cat >${shellLine([item.file])}`,
        pipedInput: item.text,
      };
    }
    // Alone on a line, Ctrl-D stands for a key that leaves no line on a terminal.
    const endsInputAt = item.shown.findIndex(({ text }) => text === '^D');
    const shown = item.shown.filter((_, at) => at !== endsInputAt);
    const next = all[index + 1];
    const mayFail = showsComplaint(item.shown) || (next && 'command' in next && next.command.includes('$?'));
    return {
      ...base,
      ...stepOf({ ...item, shown }, file),
      exit: item.status?.value ?? (mayFail ? 'any' : 0),
      page: { kind: 'markdown', ...(endsInputAt >= 0 && { endsInputAt }) },
    };
  });
}

/** A file is for the commands below it. One that has none is for those above, unless they were shown another by its name. */
function withFilesInTime(items: Item[]): Item[] {
  const end = items.findLastIndex((item) => 'command' in item) + 1;
  const above = items.slice(0, end);
  const isNew = (item: Item) => 'file' in item && !above.some((each) => 'file' in each && each.file === item.file);
  const below = items.slice(end);
  return [...below.filter(isNew), ...above, ...below.filter((item) => 'before' in item)];
}
