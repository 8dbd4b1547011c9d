// A Markdown page or a cram file, as a spec with one case whose steps are its commands.

import { basename, dirname, posix } from 'node:path';
import { shellLine } from '../../base/command.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { TOOL_LIMITS } from '../../base/limits.ts';
import { linesOf, textOf } from '../../base/text/transcript.ts';
import { BYTE_FOR_BYTE } from '../../compare/options.ts';
import { isLinesPattern, withoutPatterns } from '../../compare/pattern.ts';
import { BLANK_CASE } from '../keys/case.ts';
import type { DialogueCase, Expected, PageKind, Spec } from '../types.ts';
import type { Mistake } from '../yaml.ts';
import { CRAM_ENV, cram } from './cram.ts';
import { type Item, markdown } from './markdown.ts';
import type { Example } from './notation.ts';

// A page cannot set limits, and its commands may build or install. cram has none at all.
const LIMITS = {
  markdown: { ...TOOL_LIMITS, wallMs: TOOL_LIMITS.timeMs },
  cram: { timeMs: 600_000, wallMs: 600_000, memoryBytes: 2 ** 40, outputBytes: 2 ** 26 },
};

export const NO_EXAMPLES = 'It has no line that begins with "$ " in a block marked console.';

export function pageKindOf(file: string): PageKind | undefined {
  if (/\.(?:md|markdown)$/i.test(file)) return 'markdown';
  return /\.t$/i.test(file) ? 'cram' : undefined;
}

export function parsePage(source: string, file: string, kind: PageKind, mistakes: Mistake[]): Spec {
  const name = basename(file);
  const base: DialogueCase = { ...BLANK_CASE, name, limits: LIMITS[kind], page: { kind } };
  const lines = linesOf(source);
  const steps =
    kind === 'cram' ? cramSteps(lines, file, base) : markdownSteps(markdown.read(lines, mistakes), file, base);
  const skip = kind === 'cram' ? source === '' && 'The file is empty.' : steps.length === 0 && NO_EXAMPLES;
  const cases = [{ ...base, kind: 'steps' as const, steps, skip: skip || undefined }];
  return { name, file, label: displayPath(file), answers: {}, defaults: BLANK_CASE, cases, checks: [] };
}

function cramSteps(lines: string[], file: string, base: DialogueCase): DialogueCase[] {
  const env = { ...CRAM_ENV, TESTDIR: dirname(file), TESTFILE: basename(file) };
  // cram's script has a line of its own before each command, and the shell's messages count those.
  let read = 0;
  return cram.read(lines, []).map((example, index, all) => {
    const linesBefore = index === 0 ? 0 : read + 1;
    if (index > 0) read = linesBefore + example.command.split('\n').length;
    return {
      ...base,
      ...stepOf(example, file),
      ...{ io: 'pipe', env, compare: BYTE_FOR_BYTE },
      page: { kind: 'cram', linesBefore, isLast: index === all.length - 1 },
    };
  });
}

function markdownSteps(items: Item[], file: string, page: DialogueCase): DialogueCase[] {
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
    // A page that shows how a command ends has shown its complaint. Otherwise a failure would go unseen.
    const next = all[index + 1];
    const last = item.shown.at(-1);
    const isEndShown =
      (last && !isLinesPattern(last.text) && withoutPatterns(last.text).trim() !== '') ||
      (next && 'command' in next && next.command.includes('$?'));
    return {
      ...base,
      ...stepOf({ ...item, shown }, file),
      exit: item.status?.value ?? (isEndShown ? 'any' : 0),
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

function stepOf({ command, line, lastLine, shown }: Example, file: string) {
  const transcript: Expected = {
    text: textOf(shown.map(({ text }) => text)),
    file,
    firstLine: shown[0]?.line ?? line,
    lines: shown.map((each) => each.line),
    keys: [lastLine],
  };
  return { line, run: command, transcript };
}
