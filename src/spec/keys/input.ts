// The `input` of a case: lines, and between them keys to press and screens to expect.

import stringWidth from 'string-width';
import * as z from 'zod';
import { bytesOf, END_OF_INPUT, INTERRUPT, isKeyName, KEY_NAMES, splitModifiers } from '../../base/terminal/keys.ts';
import { sizeAsWritten, type TerminalSize } from '../../base/terminal/size.ts';
import { withoutStyles } from '../../base/terminal/styles.ts';
import { linesOf, textOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { nearest, plural } from '../../base/text/words.ts';
import { isLinesPattern, literalText, parseLine } from '../../compare/pattern.ts';
import type { SpecReader } from '../reader.ts';
import { type CaseFields, type Expected, isScreen, type ScriptItem } from '../types.ts';
import { type KeyPlace, key } from './key.ts';
import { oneOrMany, optionalKeys, text } from './values.ts';

const itemSchema = z.union([
  text,
  optionalKeys({
    keys: oneOrMany(text).describe(
      'Keys to press, such as `[Down, Ctrl-C]`. Each is sent when the program waits again.',
    ),
    screen: text.describe(
      'The text that the whole screen must show at this point. Blanks at the end of a row and at the bottom do not count.',
    ),
  }),
]);

const NEEDS_TERMINAL = 'needs an emulated terminal. Add "terminal: 80x24" to the case.';

export const inputKey = key<CaseFields, z.output<typeof itemSchema>[] | string | { exactly: string }>({
  schema: z
    .union([z.array(itemSchema), text, z.strictObject({ exactly: text })])
    .describe(
      'The lines to type, as a list or a block of text. `""` presses Enter alone. A list may also have items with `keys` or a `screen`. For a pipe, `{ exactly: TEXT }` sends just that text, with no newline added.',
    ),
  read(written, base, at) {
    if (typeof written === 'string') {
      const { isBlock, isQuoted } = at.reader.yaml.locate(at.keys);
      return { input: written === '' && isQuoted ? [''] : linesOf(written), inputIsBlock: isBlock };
    }
    if (!Array.isArray(written)) {
      if (base.io !== 'pipe')
        at.reader.report(at.keys, 'A terminal is typed to line by line. Give a list, or add "io: pipe".');
      const input = linesOf(written.exactly);
      return written.exactly === textOf(input) ? { input } : { input, pipedInput: written.exactly };
    }
    const script = written.flatMap((item, index) => readItem(item, base, { ...at, keys: [...at.keys, index] }));
    const input = script.filter((item) => typeof item === 'string');
    return input.length < script.length ? { input, script } : { input };
  },
  write({ input, script, pipedInput, inputFile }, references) {
    if (pipedInput !== undefined) return inputFile ? undefined : { exactly: pipedInput };
    return (script ?? input).map((item) => (isScreen(item) ? { screen: references.expected(item.screen) } : item));
  },
});

function readItem(item: z.output<typeof itemSchema>, base: CaseFields, { keys, reader }: KeyPlace): ScriptItem[] {
  if (typeof item === 'string') return item === '' ? [''] : linesOf(item);
  if (Object.keys(item).length !== 1) {
    reader.report(keys, 'An item of "input" is a line, or has "keys" or "screen". Begin each with its own "- ".');
    return [];
  }
  if (base.io === 'pipe') {
    reader.report(keys, 'A pipe has no keys and no screen. Remove this, or "io: pipe".');
    return [];
  }
  if (item.screen === undefined) {
    for (const [index, name] of (item.keys ?? []).entries()) {
      const mistake = keyMistake(name, base.terminal);
      if (mistake) reader.report([...keys, 'keys', index], mistake);
    }
    return [{ keys: item.keys ?? [] }];
  }
  const screen = reader.expected(item.screen, [...keys, 'screen']);
  if (!base.terminal) reader.report([...keys, 'screen'], `A screen ${NEEDS_TERMINAL}`, 'key');
  // A screen that is about to be recorded again may well be too large for a terminal that was just made smaller.
  if (base.terminal && !reader.updating) refuseTooLarge(screen, base.terminal, reader);
  return [{ screen }];
}

function keyMistake(written: string, terminal: TerminalSize | undefined): string | undefined {
  if (written === '') return 'This is empty. Name a key, or write Enter.';
  if (isKeyName(written) && bytesOf(written) === undefined) {
    const { modifiers, name } = splitModifiers(written);
    if (bytesOf(name) !== undefined) return `A terminal cannot send ${quote(written)}. Choose another key.`;
    const near = nearest(name, KEY_NAMES);
    const fix = near
      ? `Did you mean "${modifiers}${near}"?`
      : `After ${modifiers} comes one character, or a name such as Enter, Up or F1.`;
    return `There is no key ${quote(written)}. ${fix}`;
  }
  const isPlain = [INTERRUPT, END_OF_INPUT].some((each) => bytesOf(each) === bytesOf(written));
  return terminal || isPlain ? undefined : `Only Ctrl-C and Ctrl-D work here: ${quote(written)} ${NEEDS_TERMINAL}`;
}

function refuseTooLarge(screen: Expected, size: TerminalSize, reader: SpecReader): void {
  const lines = screen.text.trimEnd().split('\n');
  const rows = lines.filter((line) => !isLinesPattern(line)).length;
  const wide = lines.findIndex((line) => leastWidth(line) > size.columns);
  const fix = `the terminal is ${sizeAsWritten(size)}. Make "terminal" larger, or the screen smaller.`;
  if (rows > size.rows) reader.report(screen.keys ?? [], `This screen has ${plural(rows, 'row')}, but ${fix}`, 'key');
  if (wide < 0) return;
  const message = `This row of the screen takes ${plural(leastWidth(lines[wide] ?? ''), 'column')}, but ${fix}`;
  reader.reportIn(screen, wide + 1, message);
}

/** A pattern may stand for nothing, and terminals disagree on how wide an emoji is. */
function leastWidth(line: string): number {
  const parts = isLinesPattern(line) ? [] : parseLine(withoutStyles(line).trimEnd());
  return stringWidth(literalText(parts).replace(/\p{Extended_Pictographic}/gu, 'x'));
}
